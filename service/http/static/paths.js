// The paths between two words: as sentences, and drawn.

import { cypherCard } from "./clipboard.js";
import { card, counted, element, foldedCard } from "./dom.js";
import { pathGraph } from "./graph.js";

const MOST_CLIMBED = 2;

/** A path as a sentence, with the definitions and examples that it passes. */
function told({ steps, sentence, concepts: [first] }) {
  const text = steps.length || first.is_word ? sentence : `Both can mean: ${first.definition}`;
  const quotes = [...new Set(steps.map(({ quote }) => quote))].filter(Boolean);
  return element(
    "span",
    { class: "sentence" },
    text,
    quotes.map((quote) => element("q", {}, quote)),
  );
}

/** A weak pair's path is not drawn, since any two words have one. */
export const faintLink = (path) => foldedCard("What link there is", {}, told(path));

/** A path for drawing, in which a long climb up or down the taxonomy is one step. */
function shortened({ steps, concepts }) {
  const runs = [];
  for (const [at, step] of steps.entries()) {
    if (!(step.relation === "HYPERNYM" && step.reads === steps[at - 1]?.reads)) runs.push([]);
    runs.at(-1).push({ ...step, to: concepts[at + 1] });
  }
  const asOne = (run) => ({ ...run.at(-1), reads: `${run[0].reads} (${run.length} hops)` });
  const kept = runs.flatMap((run) => (run.length > MOST_CLIMBED ? asOne(run) : run));
  return { steps: kept, concepts: [concepts[0], ...kept.map(({ to }) => to)] };
}

export function pathCards(a, b, paths) {
  const graph = pathGraph(a, b, paths.map(shortened));
  let cypher = cypherCard(paths[0].cypher);
  const choose = (at) => {
    graph.chosen = at;
    graph.repaint();
    cypher.replaceWith((cypher = Object.assign(cypherCard(paths[at].cypher), { open: cypher.open })));
  };
  const choices = paths.map((path, at) =>
    element(
      "label",
      { class: "choice" },
      element("input", { type: "radio", name: "path", checked: !at, change: () => choose(at) }),
      told(path),
      element("span", { class: "amount" }, counted(path.steps.length, "hop")),
    ),
  );
  return [
    card("How they connect", element("div", { role: "radiogroup", "aria-label": "Paths" }, choices), graph),
    cypher,
  ];
}
