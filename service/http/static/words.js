// Two words: the score, the senses to choose from, and why.

import { ask } from "./api.js";
import { opens } from "./concept.js";
import { bar, card, element, figure, fill, note, percent, stack } from "./dom.js";
import { scoreLine } from "./measures.js";
import { didYouMean, messageNote, problem, problemCard } from "./messages.js";
import { pathCards } from "./paths.js";
import { senseCard } from "./senses.js";

export { keptSenses as kept, showChosenSenses as settle } from "./senses.js";
export const question = "How related are two words, and why?";
export const examples = [
  { a: "bee", b: "honey" },
  { a: "violin", b: "orchestra" },
  { a: "bake", b: "oven" },
  { a: "bank", b: "river" },
  { a: "hot", b: "cold" },
];

export async function draw(state, signal) {
  const sides = await Promise.all(["a", "b"].map((key) => readSide(key, state, signal)));
  const [a, b] = sides.map(({ word, chosen }) => chosen?.synset ?? word);
  const measure = state.measure || "related";
  const senses = stack(
    sides.map(({ key, word, senses, chosen }) => senses.length && senseCard(key, word, senses, chosen)),
  );
  const layout = (top, rest) => element("div", { class: "pair" }, top, senses, rest);
  let scored;
  try {
    scored = await ask("explain", { a, b, measure, paths: false }, signal);
  } catch (error) {
    const unread = sides.filter((side) => side.error?.status < 500 && side.error.status === error.status);
    return layout(unread.length ? stack(unread.map((side) => problemCard(side.error, side.key))) : problemCard(error));
  }

  // The score needs only the snapshot, so it is shown while the database names the paths.
  const notes = element("div", {}, scored.notes.map(messageNote));
  const paths = element(
    "div",
    { class: "stack", "aria-busy": "true" },
    card("How they connect", note("Finding the paths …")),
  );
  ask("explain", { a, b, measure, top: 0 }, signal)
    .then((explained) => {
      fill(notes, [...new Set([...scored.notes, ...explained.notes])].map(messageNote));
      return explained.paths.length && pathCards(state.a, state.b, explained.paths);
    })
    .catch((error) => card("How they connect", problem(error)))
    .then((cards) => (fill(paths, cards).ariaBusy = "false"));
  const strays = sides.map(
    ({ word, stray }) => stray && note(`The link names a sense that ${word} does not have, so all its senses count.`),
  );
  const spellings = sides.map(({ key, error }) => error && didYouMean(error.suggestions, key));
  return layout(card("", scoreLine(scored.score, measure), strays, notes, spellings), stack(paths, shareCard(scored)));
}

/** A word with its senses, and the one that the address chooses. Some measures score a word that has none. */
async function readSide(key, state, signal) {
  const [word, wanted] = [state[key], state[`sense_${key}`]];
  const { senses = [], error } = await ask("senses", { word }, signal).catch((error) => ({ error }));
  const chosen = senses.find((sense) => [sense.synset, sense.name, sense.id].includes(wanted || null));
  return { key, word, senses, error, chosen, stray: Boolean(wanted) && !chosen };
}

function shareCard({ shares, concepts, other_terms: terms }) {
  const rows = shares.map(({ concept, share }) =>
    element(
      "li",
      {},
      element(
        "span",
        {},
        element("a", opens(concept.name), concept.word),
        " ",
        element("span", { class: "definition" }, concept.definition),
      ),
      bar(share / shares[0].share),
      element("span", { class: "amount" }, percent(share)),
    ),
  );
  const others = Object.entries(terms).map(([name, value]) => note(`${name}: ${figure(value)}`));
  const title = `Concepts that carry the score${concepts > shares.length ? `: ${shares.length} of ${concepts.toLocaleString("en")}` : ""}`;
  return rows.length + others.length > 0 && card(title, element("ol", { class: "shares" }, rows), others);
}
