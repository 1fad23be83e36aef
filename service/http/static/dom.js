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
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const figure = (value) => (value && Math.abs(value) < 0.001 ? value.toExponential(1) : value.toFixed(3));
export const percent = (share) => `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
export const signed = (value, digits) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;
export const told = ({ steps, sentence, concepts }) => (steps.length ? sentence : `Both can mean: ${concepts[0].definition}`);

export function link(view, values) {
  const query = String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)));
  return `#${view}${query && `?${query}`}`;
}

export function card(title, ...children) {
  return element("section", { class: "card" }, title && element("h2", {}, title), children);
}

export function bar(share) {
  return element("span", { class: "bar" }, element("span", { style: `width: ${100 * Math.min(share, 1)}%` }));
}

export function note(text) {
  return element("p", { class: "note" }, text);
}

export function scoreCard(score, caption, bounded, notes) {
  const number = element("output", { id: "score" }, figure(score));
  return card("", element("div", { class: "score" }, number, element("p", {}, caption)), bounded && bar(score), notes.map(note));
}

/** An error's message. `retry(word)` gives the link for a close spelling. */
export function problemCard({ message, suggestions = [] }, retry) {
  const links = retry ? suggestions.map((word) => element("a", { class: "chip", href: retry(word) }, word)) : [];
  return card("", element("p", { class: "problem", role: "alert" }, message), links.length && element("p", { class: "chips" }, links));
}

export function cypherCard(cypher) {
  const copy = element("button", { type: "button", class: "quiet", click: () => copyText(cypher, copy) }, "Copy");
  const code = element("pre", { class: "cypher", tabindex: 0, role: "region", "aria-label": "Cypher" }, cypher);
  return card("", element("div", { class: "heading" }, element("h2", {}, "Cypher"), copy), code);
}

export async function copyText(text, button) {
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = button.dataset.label), 1500);
  } catch {
    prompt("Copy this:", text); // Browsers keep the clipboard from plain HTTP on other machines.
  }
}
