// The paths between two words: as sentences, and drawn.

import { cypherCard } from "./clipboard.js";
import { card, counted, element } from "./dom.js";
import { pathGraph } from "./graph.js";

export const told = ({ steps, sentence, concepts }) =>
  steps.length ? sentence : `Both can mean: ${concepts[0].definition}`;

export function pathCards(a, b, paths) {
  const graph = pathGraph(a, b, paths);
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
      element("span", { class: "sentence" }, told(path)),
      element("span", { class: "amount" }, counted(path.steps.length, "hop")),
    ),
  );
  return [
    card("How they connect", element("div", { role: "radiogroup", "aria-label": "Paths" }, choices), graph),
    cypher,
  ];
}
