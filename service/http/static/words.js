// Two words: the score, the senses to choose from, and the paths.

import { ask } from "./api.js";
import { bar, card, cypherCard, element, figure, link, note, percent, problemCard, scoreCard, told } from "./dom.js";
import { pathGraph } from "./graph.js";

export const question = "How related are two words, and why?";
export const examples = [
  { a: "bee", b: "honey" },
  { a: "violin", b: "orchestra" },
  { a: "bake", b: "oven" },
  { a: "bank", b: "river" },
  { a: "hot", b: "cold" },
];

const offered = new Map();

export function offer(measures) {
  for (const measure of measures) if (measure.kind === "word") offered.set(measure.name, measure);
  const options = [...offered.values()].map(({ name, summary }) => element("option", { title: summary }, name));
  document.getElementById("word-measure").replaceChildren(...options);
}

/** A chosen sense lasts as long as its word. */
export function kept(before, after) {
  return Object.fromEntries(["a", "b"].filter((key) => before[key] === after[key]).map((key) => [`sense_${key}`, before[`sense_${key}`]]));
}

export async function draw(state) {
  const pair = { a: state.sense_a || state.a, b: state.sense_b || state.b };
  const measure = state.measure || "related";
  const [scored, ...senses] = await Promise.allSettled([
    ask("explain", { ...pair, measure, paths: false }),
    ...[state.a, state.b].map((word) => ask("senses", { word })),
  ]);
  const side = element("div", { class: "stack" }, senses.map(({ value }, at) => value && senseCard(state, "ab"[at], value.senses)));
  if (scored.reason) {
    const field = ["a", "b"].find((_, at) => senses[at].reason?.message === scored.reason.message);
    const problem = problemCard(scored.reason, field && ((word) => link("words", { ...state, [field]: word })));
    return element("div", { class: "columns" }, problem, side);
  }
  const { score, notes } = scored.value, { summary, range } = offered.get(measure);
  const caption = [element("strong", {}, measure), ` (${range})`, element("br"), summary.replaceAll("`", "")];
  const paths = element("div", { class: "stack", "aria-busy": "true" }, card("How they connect", note("Finding the paths …")));
  fillPaths(paths, state, pair, measure);
  const top = scoreCard(score, caption, range.endsWith(" to 1"), notes);
  return element("div", { class: "columns" }, element("div", { class: "stack" }, top, paths, shareCard(scored.value)), side);
}

async function fillPaths(place, state, pair, measure) {
  const [explained, shortest] = await Promise.allSettled([ask("explain", { ...pair, measure, top: 0 }), ask("paths", pair)]);
  const found = [explained, shortest].flatMap(({ value }) => value?.paths ?? []);
  const paths = [...new Map(found.map((path) => [path.cypher, path])).values()];
  const why = shortest.reason?.message ?? `There is no path within ${shortest.value.max_hops} hops.`;
  place.replaceChildren(...(paths.length ? pathCards(state.a, state.b, paths) : [card("How they connect", note(why))]));
  place.ariaBusy = "false";
}

function pathCards(a, b, paths) {
  const graph = pathGraph(a, b, paths);
  let cypher = cypherCard(paths[0].cypher);
  const choose = (at) => {
    graph.chosen = at;
    graph.repaint();
    cypher.replaceWith((cypher = cypherCard(paths[at].cypher)));
  };
  const choices = paths.map((path, at) =>
    element(
      "label",
      { class: "choice" },
      element("input", { type: "radio", name: "path", checked: !at, change: () => choose(at) }),
      element("span", { class: "sentence" }, told(path)),
      element("span", { class: "amount" }, `${path.steps.length} hop${path.steps.length === 1 ? "" : "s"}`),
      element("span", { class: "definition" }, path.concepts.map(({ name }) => name).join(" → ")),
      element("span", { class: "unseen" }, path.concepts.map(({ word, definition }) => ` ${word}: ${definition}.`)),
    ),
  );
  return [card("How they connect", graph, element("div", { role: "radiogroup", "aria-label": "Paths" }, choices)), cypher];
}

function senseCard(state, key, senses) {
  const field = `sense_${key}`;
  const choice = (synset, title, amount, definition) =>
    element(
      "label",
      { class: "choice" },
      element("input", {
        type: "radio",
        id: `${field}-${synset}`,
        name: field,
        checked: synset === (state[field] ?? ""),
        change: () => (location.hash = link("words", { ...state, [field]: synset })),
      }),
      element("strong", {}, title),
      element("span", { class: "amount" }, amount),
      definition && element("span", { class: "definition" }, definition),
    );
  const choices = senses.map((sense) => choice(sense.synset, sense.name, percent(sense.share), sense.definition));
  const title = `Senses of ${state[key]}`;
  const group = element("div", { class: "senses", role: "radiogroup", "aria-label": title }, choice("", "All senses"), choices);
  const made = card(title, group);
  made.classList.add(key === "a" ? "first" : "second");
  return made;
}

function shareCard({ shares, concepts, other_terms: terms }) {
  const rows = shares.map(({ concept, share }) =>
    element(
      "li",
      {},
      element("span", {}, element("strong", {}, concept.word), " ", element("span", { class: "definition" }, concept.definition)),
      bar(share / shares[0].share),
      element("span", { class: "amount" }, percent(share)),
    ),
  );
  const others = Object.entries(terms).map(([name, value]) => note(`${name}: ${figure(value)}`));
  const title = `Concepts that carry the score${concepts > shares.length ? `: ${shares.length} of ${concepts.toLocaleString("en")}` : ""}`;
  return rows.length + others.length > 0 && card(title, element("ol", { class: "shares" }, rows), others);
}
