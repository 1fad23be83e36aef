// Builds the page from text nodes alone, so that markup in any word or definition stays text.

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** Replace a node's children. Lists are flattened, and empty or false values left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", r: "adverb" };

/** Less than this is printed as 0.000. */
export const LEAST_SHOWN = 0.0005;

export const figure = (value) => (value && Math.abs(value) < 0.001 ? value.toExponential(1) : value.toFixed(3));
export const percent = (share) => `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
export const signed = (value, digits) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Whether the results stand in one column, as results.css has it. */
export const isNarrow = () => !matchMedia("(min-width: 900px)").matches;

export const stack = (...children) => element("div", { class: "stack" }, children);
export const note = (...children) => element("p", { class: "note" }, children);
export const chips = (...children) => element("p", { class: "chips" }, children);
export const chip = (text, href) => element("a", { class: "chip", href }, text);
export const quietButton = (text, click) => element("button", { type: "button", class: "quiet", click }, text);

export function card(title, ...children) {
  return element("section", { class: "card" }, title && element("h2", {}, title), children);
}

/** A card that opens on demand. */
export function foldedCard(title, attributes, ...children) {
  return element(
    "details",
    { ...attributes, class: `card ${attributes.class ?? ""}` },
    element("summary", {}, title),
    children,
  );
}

export function bar(share) {
  return element(
    "span",
    { class: "bar" },
    element("span", { style: `width: ${100 * Math.max(0, Math.min(share, 1))}%` }),
  );
}

/** Fill `list` with the first `most` items, each made by `draw`, and a button that shows the rest. */
export function shortList(list, items, most, draw) {
  if (items.length <= most + 2) return fill(list, items.map(draw));
  const more = quietButton(`Show all ${items.length.toLocaleString("en")}`, () => {
    more.remove();
    const firstNew = fill(list, items.map(draw)).children[most];
    (firstNew.querySelector("a") ?? firstNew).focus({ preventScroll: true });
  });
  return [fill(list, items.slice(0, most).map(draw)), more];
}
