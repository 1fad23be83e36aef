// The address holds the state of a view. Controls only change the address, and the page follows it.

const LONGEST_IN_LINK = 20_000;

export const fitsInLink = (value) => value.length <= LONGEST_IN_LINK;

export function address() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { view, state: { ...history.state, ...Object.fromEntries(new URLSearchParams(query)) } };
}

export function link(view, state) {
  const query = String(new URLSearchParams(Object.entries(state).filter(([, value]) => value && fitsInLink(value))));
  return `#${view}${query && `?${query}`}`;
}

/** The link to this view with some of its state changed. */
export function linkWith(changes) {
  const { view, state } = address();
  return link(view, { ...state, ...changes });
}

/** Change the address without drawing it. What is too long for a link stays in the tab's history. */
export function record(view, state, { replace = false } = {}) {
  const long = Object.fromEntries(Object.entries(state).filter(([, value]) => value && !fitsInLink(value)));
  history[replace ? "replaceState" : "pushState"](long, "", link(view, state));
}

export function go(view, state) {
  const isSame =
    link(view, state) === location.hash && Object.values(state).every((value) => !value || fitsInLink(value));
  record(view, state, { replace: isSame });
  dispatchEvent(new PopStateEvent("popstate"));
}

export function goWith(changes) {
  const { view, state } = address();
  go(view, { ...state, ...changes });
}

/** A link's click handler. It leaves a click that asks for a new tab to the browser. */
export const inThisTab = (action) => (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  action();
};
