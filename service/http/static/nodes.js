// The boxes and labels of a drawing. Each box has a size, and `draw(x, y)` gives its SVG around that centre.

import { leadsTo } from "./concept.js";
import { shape } from "./dom.js";

const PADDING = 12;
const MOST_LINES = 8;
const STYLES = {
  title: ["600 16px system-ui, sans-serif", 20],
  small: ["13px system-ui, sans-serif", 17],
  medium: ["15px system-ui, sans-serif", 19],
  large: ["18px system-ui, sans-serif", 22],
};
const ruler = document.createElement("canvas").getContext("2d");

/** SVG does not wrap text, so it is measured and cut into lines here. */
function wrapped(text, style, most) {
  const [font, height] = STYLES[style];
  const lines = [];
  ruler.font = font;
  const fits = (line) => ruler.measureText(line).width <= most;
  for (const word of text.match(/\S+/gu) ?? []) {
    if (lines.length && fits(`${lines.at(-1)} ${word}`)) lines.push(`${lines.pop()} ${word}`);
    else
      [...word].forEach((letter, at) => lines.push(at && fits(lines.at(-1) + letter) ? lines.pop() + letter : letter));
  }
  if (lines.length > MOST_LINES) lines.splice(MOST_LINES - 1, Infinity, `${lines[MOST_LINES - 1].slice(0, -2)}…`);
  return lines.map((line) => ({ line, style, font, height, width: ruler.measureText(line).width }));
}

const heightOf = (lines) => lines.reduce((sum, each) => sum + each.height, 0);

function written(lines, x, middle) {
  let y = middle - heightOf(lines) / 2;
  return lines.map(({ line, style, font, height }) =>
    shape("text", { class: style, style: `font: ${font}`, x, y: (y += height) - height / 2 }, `${line} `),
  );
}

const outline = (x, y, width, height, rx) => shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx });

/** A link that opens the concept. */
export function conceptBox(concept, chosen, width) {
  const [word, definition] = [concept.word, concept.is_word ? "the word, as it is used" : concept.definition];
  const inner = width - 2 * PADDING;
  const lines = [...wrapped(word, "title", inner), ...wrapped(definition, "small", inner)];
  const height = heightOf(lines) + 2 * PADDING - 3;
  const attributes = { class: `concept${chosen ? " chosen" : ""}`, ...leadsTo(concept) };
  const draw = (x, y) => shape("a", attributes, outline(x, y, width, height, 10), written(lines, x - inner / 2, y));
  return { width, height, draw };
}

/** Centred text in a rounded box that fits it. */
export function pill(text, style, most, attributes) {
  const lines = wrapped(text, style, most);
  const padding = style === "large" ? 18 : 10;
  const [width, height] = [Math.max(0, ...lines.map((each) => each.width)) + 2 * padding, heightOf(lines) + padding];
  const draw = (x, y) =>
    shape(
      "g",
      { ...attributes, "text-anchor": "middle" },
      outline(x, y, width, height, 0.6 * padding + 8),
      written(lines, x, y),
    );
  return { width, height, draw };
}
