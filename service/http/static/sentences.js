// Two sentences: the alignment drawn between them, and the fuzzy words on their scales.

import { ask } from "./api.js";
import { card, element, scoreCard, shape, signed } from "./dom.js";

export const question = "How close are two sentences, and where do they differ?";
export const examples = [
  { s: "A huge dog chased the cat across the garden.", t: "A fairly small puppy ran after a kitten in the yard." },
  { s: "The shop is open.", t: "The store is not open." },
  { s: "The soup is very hot.", t: "The broth is lukewarm." },
];

const SIDES = ["first", "second"];
const TONES = { same: "same", degree: "degree", opposite: "against" };

export async function draw({ s, t }) {
  const [alignment, { scales }] = await Promise.all([ask("align", { s, t }), ask("scales")]);
  const { score, unknown, fuzzy } = alignment;
  const caption = [element("strong", {}, "align"), " (0 to 1)", element("br"), "What the matched words add, less what the contrasts cost"];
  const notes = unknown.length ? [`Unknown words, which match only by spelling: ${unknown.join(", ")}`] : [];
  const legend = Object.entries({ same: "same", related: "related", degree: "on one scale", against: "opposite, or in contrast" });
  return element(
    "div",
    { class: "stack" },
    scoreCard(score, caption, true, notes),
    card("Alignment", linked(alignment), element("p", { class: "legend" }, legend.map(([tone, name]) => element("span", { class: tone }, name)))),
    element("div", { class: fuzzy.length ? "halves" : "" }, fuzzy.length && scaleCard(fuzzy, scales), tableCard(alignment)),
  );
}

/** A sentence as pieces: its matched spans, with those that overlap joined, and the text between them. */
function pieces(text, spans) {
  const characters = [...text]; // Spans count code points, and JavaScript's strings do not.
  const joined = [];
  for (const { start, end } of spans.filter(Boolean).sort((a, b) => a.start - b.start)) {
    if (joined.length && start < joined.at(-1).end) joined.at(-1).end = Math.max(end, joined.at(-1).end);
    else joined.push({ start, end });
  }
  const between = (start, end) => characters.slice(start, end).join("").trim();
  const plain = (start, end) => between(start, end) && element("span", { class: "between" }, between(start, end));
  const nodes = joined.flatMap((piece, at) => {
    piece.node = element("span", { class: "token" }, between(piece.start, piece.end));
    return [plain(joined[at - 1]?.end ?? 0, piece.start), piece.node];
  });
  const find = (span) => joined.find(({ start, end }) => start <= span.start && span.start < end).node;
  return { nodes: [...nodes, plain(joined.at(-1)?.end ?? 0)], find };
}

function linked(alignment) {
  const { matches, contrasts } = alignment;
  const sides = SIDES.map((side) => pieces(alignment[side], [...matches, ...contrasts].map((part) => part[side])));
  const rows = sides.map(({ nodes }, at) => element("p", { class: `tokens ${SIDES[at]}` }, nodes));
  const links = matches.filter(({ first, second }) => first && second);
  const ends = links.map((match) => SIDES.map((side, at) => sides[at].find(match[side])));
  for (const node of ends.flat()) node.classList.add("matched");
  for (const contrast of contrasts) SIDES.forEach((side, at) => contrast[side] && sides[at].find(contrast[side]).classList.add("contrast"));
  const largest = Math.max(...links.map(({ added }) => added)) || 1;
  const lines = shape("svg", { "aria-hidden": "true" });
  const box = element("div", { class: "alignment" }, rows[0], lines, rows[1]);

  function layOut() {
    // The sentences lie one above the other if they fit, and else stand side by side.
    box.classList.remove("upright");
    const upright = box.classList.toggle("upright", rows.some((row) => row.scrollWidth > box.clientWidth));
    const origin = lines.getBoundingClientRect();
    const curves = links.map(({ kind, similarity, added }, at) => {
      const [a, b] = ends[at].map((node) => node.getBoundingClientRect());
      const [x1, y1, x2, y2] = upright
        ? [a.right, a.top + a.height / 2, b.left, b.top + b.height / 2]
        : [a.left + a.width / 2, a.bottom, b.left + b.width / 2, b.top];
      const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
      const bends = upright ? `${x} ${y1} ${x} ${y2}` : `${x1} ${y} ${x2} ${y}`;
      const d = `M ${x1} ${y1} C ${bends} ${x2} ${y2}`;
      const title = shape("title", {}, `${kind}, ${similarity.toFixed(2)}`);
      return shape("path", { d, class: TONES[kind] ?? "related", "stroke-width": 1.25 + (4 * added) / largest, opacity: 0.4 + 0.6 * similarity }, title);
    });
    lines.replaceChildren(shape("g", { transform: `translate(${-origin.left} ${-origin.top})` }, curves));
  }

  let width;
  new ResizeObserver(() => {
    if (width !== (width = box.clientWidth)) requestAnimationFrame(layOut);
  }).observe(box);
  return box;
}

function scaleCard(fuzzy, scales) {
  const categories = [...new Set(fuzzy.map(({ category }) => category))];
  return card(
    "Fuzzy words",
    categories.map((category) => {
      const marks = SIDES.map((side, sentence) => {
        const own = fuzzy.filter((each) => each.category === category && each.sentence === sentence);
        return [...new Map(own.map((each) => [each.span.text, each])).values()].map(({ span, value }) => {
          const label = element("span", {}, `${span.text} `, element("small", {}, signed(value, 2)));
          return element("div", { class: `mark ${side}`, style: `--at: ${50 * (value + 1)}%` }, label);
        });
      });
      const classes = element("div", { class: "classes" }, (scales[category] ?? []).map((name) => element("span", {}, name)));
      return element("div", { class: "scale" }, element("h3", {}, category), marks[0], classes, marks[1]);
    }),
  );
}

function tableCard({ matches, contrasts, score }) {
  const cells = (tag, ...texts) => texts.map((text) => element(tag, {}, text));
  const row = ({ first, second }, kind, ...rest) =>
    element("tr", { class: kind }, cells("td", first?.text ?? "–", second?.text ?? "–", ...rest));
  return card(
    "What each part adds",
    element(
      "table",
      {},
      element("thead", {}, element("tr", {}, cells("th", "First", "Second", "How", "Alike", "Adds"))),
      element(
        "tbody",
        {},
        matches.map((each) => row(each, "", each.kind, each.similarity.toFixed(2), signed(each.added, 3))),
        contrasts.map((each) => row(each, "against", `contrast: ${each.kind}`, "", signed(-each.cost, 3))),
      ),
      element("tfoot", {}, element("tr", {}, cells("td", "Score", "", "", "", score.toFixed(3)))),
    ),
  );
}
