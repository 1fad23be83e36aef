// Two words: the score, the senses to choose from, and why.

import { ask } from "./api.js";
import { card, element, fill, note, stack } from "./dom.js";
import { scoreLine } from "./measures.js";
import { didYouMean, messageNote, problem, problemCard } from "./messages.js";
import { faintLink, pathCards } from "./paths.js";
import { shareCard, standing, themeCard } from "./reasons.js";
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

  const notes = element("div", {}, scored.notes.map(messageNote));
  const paths = stack(!scored.weak && card("How they connect", note("Finding the paths …")));
  // All else needs only the snapshot, so it is shown while the database names the paths.
  ask("explain", { a, b, measure, top: 0 }, signal)
    .then((explained) => {
      fill(notes, [...new Set([...scored.notes, ...explained.notes])].map(messageNote));
      fill(
        paths,
        explained.paths.length &&
          (scored.weak ? faintLink(explained.paths[0]) : pathCards(state.a, state.b, explained.paths)),
      );
    })
    .catch((error) => fill(paths, card("How they connect", problem(error))));
  const strays = sides.map(
    ({ word, stray }) => stray && note(`The link names a sense that ${word} does not have, so all its senses count.`),
  );
  const spellings = sides.map(({ key, error }) => error && didYouMean(error.suggestions, key));
  const headline = element("p", { class: "headline" }, sides.reduce(withWordForSense, scored.headline));
  return layout(
    card("", scoreLine(scored.score, measure), standing(scored), headline, strays, notes, spellings),
    stack(themeCard(scored), paths, !scored.weak && shareCard(scored)),
  );
}

/** The service calls a chosen sense by the name that it was sent, such as frank.n.02. The page calls it by its word. */
function withWordForSense(text, { word, chosen }) {
  if (!chosen) return text;
  const capitalised = (name) => name[0].toUpperCase() + name.slice(1);
  return text.split(chosen.synset).join(word).split(capitalised(chosen.synset)).join(capitalised(word));
}

/** A word with its senses, and the one that the address chooses. Some measures score a word that has none. */
async function readSide(key, state, signal) {
  const [word, wanted] = [state[key], state[`sense_${key}`]];
  const { senses = [], error } = await ask("senses", { word }, signal).catch((error) => ({ error }));
  const chosen = senses.find((sense) => [sense.synset, sense.name, sense.id].includes(wanted || null));
  return { key, word, senses, error, chosen, stray: Boolean(wanted) && !chosen };
}
