// A word's neighbours, and why the chosen one is near.

import { ask } from "./api.js";
import { bar, card, cypherCard, element, figure, link, note, problemCard, told } from "./dom.js";
import { starGraph } from "./graph.js";

export const question = "Which words are closest to a word?";
export const examples = [{ word: "oven" }, { word: "violin" }, { word: "lead singer" }, { word: "swim" }];

export async function draw(state) {
  const { word, pos, measure = "related" } = state;
  const [{ value, reason }] = await Promise.allSettled([ask("neighbors", { word, k: 20, pos: pos || null, measure })]);
  if (reason) return problemCard(reason, (better) => link("neighbors", { ...state, word: better }));
  const { neighbors, notices } = value;
  const title = `Neighbours of ${word}`, notes = notices.map(({ message }) => note(message));
  if (!neighbors.length) return card(title, notes, note("There are none."));

  const why = element("div", { class: "stack" });
  const graph = starGraph(word, neighbors, (at) => rows[at].querySelector("input").click());
  const rows = neighbors.map((each, at) =>
    element(
      "label",
      { class: "choice ranked" },
      element("input", { type: "radio", name: "neighbor", change: () => choose(at) }),
      element("span", { class: "word" }, each.word),
      bar(each.score),
      element("span", { class: "amount" }, figure(each.score)),
    ),
  );

  async function choose(at) {
    const near = neighbors[at].word, pair = { a: word, b: near, measure };
    graph.chosen = at;
    if (graph.isConnected) {
      graph.repaint();
      history.replaceState(null, "", link("neighbors", { ...state, near }));
    }
    const { paths, notes, cypher } = await ask("explain", { ...pair, top: 0 }).catch((error) => ({ paths: [], notes: [error.message] }));
    if (graph.chosen !== at) return;
    const onward = element(
      "p",
      { class: "chips" },
      element("a", { class: "chip", href: link("words", pair) }, "Explain in full"),
      element("a", { class: "chip", href: link("neighbors", { word: near, pos, measure }) }, `Neighbours of ${near}`),
    );
    const reasons = paths.length ? paths.map((path) => element("p", { class: "sentence" }, told(path))) : notes.map(note);
    why.replaceChildren(card(`Why ${near}?`, reasons, onward), ...(cypher ? [cypherCard(cypher)] : []));
  }

  const first = Math.max(0, neighbors.findIndex((each) => each.word === state.near));
  rows[first].querySelector("input").checked = true;
  choose(first);
  const list = card("Closest first", element("div", { role: "radiogroup", "aria-label": title }, rows));
  return element("div", { class: "columns" }, element("div", { class: "stack" }, card(title, notes, graph), why), list);
}
