// Which word met which, and what that added to the score: as a table, and drawn if the sentences are short.

import { LEAST_SHOWN, element, foldedCard, shape, signed } from "./dom.js";
import { pieces } from "./spans.js";
import { SIDES } from "./verdict.js";

const TONES = { same: "same", degree: "degree", opposite: "against" };
const LEGEND = { same: "same", related: "related", degree: "on one scale", against: "opposite, or in contrast" };
const MOST_DRAWN = 16;

export function matchCard(alignment) {
  const matches = alignment.matches.filter(({ added }) => Math.abs(added) >= LEAST_SHOWN);
  const contrasts = alignment.contrasts.map((each) => ({ ...each, added: -each.cost }));
  const isShort = SIDES.every((side) => alignment[side].split(/\s+/).length <= MOST_DRAWN);
  const legend = element(
    "p",
    { class: "legend" },
    Object.entries(LEGEND).map(([tone, name]) => element("span", { class: tone }, name)),
  );
  const costly = contrasts.filter(({ added }) => -added >= LEAST_SHOWN);
  return foldedCard(
    "Matches, and what each adds to the score",
    { id: "matches" },
    isShort && [drawn(alignment, matches, contrasts), legend],
    table(matches, costly, alignment.score),
  );
}

function table(matches, contrasts, score) {
  const row = (tag, attributes, ...texts) =>
    element(
      "tr",
      attributes,
      texts.map((text) => element(tag, {}, text)),
    );
  const words = (part) => SIDES.map((side) => part[side]?.text ?? "–");
  const largestFirst = (parts) => parts.toSorted((one, other) => Math.abs(other.added) - Math.abs(one.added));
  return element(
    "table",
    {},
    element("thead", {}, row("th", {}, "First", "Second", "How", "Alike", "Adds")),
    element(
      "tbody",
      {},
      largestFirst(contrasts).map((each) =>
        row("td", { class: "against" }, ...words(each), each.kind, "", signed(each.added, 3)),
      ),
      largestFirst(matches).map((each) =>
        row("td", {}, ...words(each), each.kind, each.similarity.toFixed(2), signed(each.added, 3)),
      ),
    ),
    element("tfoot", {}, row("td", {}, "Score", "", "", "", score.toFixed(3))),
  );
}

function drawn(alignment, matches, contrasts) {
  const links = matches.filter(({ first, second }) => first && second);
  const nodeOf = new Map();
  const rows = SIDES.map((side) => {
    const contrasted = contrasts.map((each) => each[side]).filter(Boolean);
    const nodes = pieces(alignment[side], [...links.map((each) => each[side]), ...contrasted]).map(
      ({ text, spans }) => {
        const kind = !spans.length
          ? "between"
          : spans.some((span) => contrasted.includes(span))
            ? "token contrast"
            : "token";
        const node = element("span", { class: kind }, text);
        for (const span of spans) nodeOf.set(span, node);
        return text.trim() && node;
      },
    );
    return element("p", { class: `tokens ${side}` }, nodes);
  });
  const largest = Math.max(...links.map(({ added }) => added));
  const lines = shape("svg", { "aria-hidden": "true" });
  const box = element("div", { class: "alignment" }, rows[0], lines, rows[1]);

  function layOut() {
    // The sentences lie one above the other if they fit, and else stand side by side.
    box.classList.remove("upright");
    const upright = box.classList.toggle(
      "upright",
      rows.some((row) => row.scrollWidth > box.clientWidth),
    );
    const origin = lines.getBoundingClientRect();
    const curves = links.map(({ first, second, kind, similarity, added }) => {
      const [a, b] = [first, second].map((span) => nodeOf.get(span).getBoundingClientRect());
      const [x1, y1, x2, y2] = upright
        ? [a.right, a.top + a.height / 2, b.left, b.top + b.height / 2]
        : [a.left + a.width / 2, a.bottom, b.left + b.width / 2, b.top];
      const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
      const bends = upright ? `${x} ${y1} ${x} ${y2}` : `${x1} ${y} ${x2} ${y}`;
      const d = `M ${x1} ${y1} C ${bends} ${x2} ${y2}`;
      const title = shape("title", {}, `${kind}, ${similarity.toFixed(2)}`);
      return shape(
        "path",
        {
          d,
          class: TONES[kind] ?? "related",
          "stroke-width": 1.25 + (4 * added) / largest,
          opacity: 0.4 + 0.6 * similarity,
        },
        title,
      );
    });
    lines.replaceChildren(shape("g", { transform: `translate(${-origin.left} ${-origin.top})` }, curves));
  }

  let width;
  new ResizeObserver(() => {
    if (width !== (width = box.clientWidth)) requestAnimationFrame(layOut);
  }).observe(box);
  return box;
}
