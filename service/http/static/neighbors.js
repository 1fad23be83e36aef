// A word's neighbours, and why the chosen one is near.

import { link, record } from "./address.js";
import { ask } from "./api.js";
import { cypherCard } from "./clipboard.js";
import { conceptLink } from "./concept.js";
import { bar, card, chips, element, figure, fill, note, stack } from "./dom.js";
import { starGraph } from "./graph.js";
import { messageNote, problem, problemCard } from "./messages.js";

export const question = "Which words are closest to a word?";
export const examples = [{ word: "oven" }, { word: "violin" }, { word: "lead singer" }, { word: "swim" }];

export async function draw(state, signal) {
  const { word, pos, measure = "related" } = state;
  const asked = { word, k: 20, pos: pos || null, measure };
  const { neighbors, notices, error } = await ask("neighbors", asked, signal).catch((error) => ({ error }));
  if (error) return problemCard(error, "word");
  const title = `Neighbours of ${word}`;
  const notes = notices.map(({ message }) => messageNote(message));
  if (!neighbors.length) return card(title, notes, note("There are none."));

  const [why, cypher] = [element("div", { class: "why" }), stack()];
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
  const list = element("div", { role: "radiogroup", "aria-label": title }, rows);

  async function choose(at) {
    if (signal.aborted) return; // The address has moved on, and this list is about to go.
    state.near = neighbors[at].word; // in place, so that the view's tab returns to it
    record("neighbors", state, { replace: true });
    await explain(at);
    if (graph.chosen === at) for (const node of [why, rows[at]]) node.scrollIntoView({ block: "nearest" });
  }

  /** The reason stands right under its row, so that it is in sight on any screen. */
  async function explain(at) {
    const near = neighbors[at].word;
    const pair = { a: word, b: near, measure };
    graph.chosen = at;
    graph.repaint();
    const found = await ask("explain", { ...pair, top: 0 }, signal).catch((error) => ({ error }));
    if (graph.chosen !== at) return;
    const onward = (text, href) => element("a", { class: "onward", href }, text);
    fill(
      why,
      element("h3", {}, `Why ${near}?`),
      found.error
        ? problem(found.error)
        : [element("p", { class: "sentence" }, found.headline), chips(found.paths[0]?.concepts.map(conceptLink))],
      onward("Explain in full", link("words", pair)),
      onward(`Neighbours of ${near}`, link("neighbors", { word: near, pos, measure })),
    );
    rows[at].after(why);
    fill(cypher, found.cypher && cypherCard(found.cypher));
  }

  const first = Math.max(
    0,
    neighbors.findIndex((each) => each.word === state.near),
  );
  rows[first].querySelector("input").checked = true;
  explain(first);
  return element("div", { class: "columns" }, card(title, notes, list), stack(card("", graph), cypher));
}
