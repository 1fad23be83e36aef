// Two sentences: the verdict and its differences, then the score and what it is made of.

import { ask } from "./api.js";
import { card, note, stack } from "./dom.js";
import { matchCard } from "./matches.js";
import { scoreLine } from "./measures.js";
import { messageNote, problemCard } from "./messages.js";
import { scaleCard } from "./scales.js";
import { verdictCard } from "./verdict.js";

export const question = "Do two sentences say the same, and where do they differ?";
export const examples = [
  { s: "It takes two weeks.", t: "It takes 14 days." },
  { s: "The shop is open.", t: "The store isn't open." },
  { s: "The soup is very hot.", t: "The broth is lukewarm." },
  { s: "A huge dog chased the cat across the garden.", t: "A fairly small puppy ran after a kitten in the yard." },
];

export async function draw({ s, t, measure = "align" }, signal) {
  // The verdict does not depend on the measure, so it stands even if the measure fails.
  const [verdict, scored] = await Promise.all([
    ask("verdict", { s, t }, signal),
    scoreCards({ s, t, measure }, signal).catch(problemCard),
  ]);
  return stack(verdictCard(verdict, [s, t]), scored);
}

async function scoreCards(asked, signal) {
  if (!asked.measure.startsWith("align")) {
    const { score, notices } = await ask("compare", asked, signal);
    return card(
      "",
      scoreLine(score, asked.measure),
      notices.map(({ message }) => messageNote(message)),
    );
  }
  const alignment = await ask("align", asked, signal);
  const { score, unknown, fuzzy } = alignment;
  return [
    card(
      "",
      scoreLine(score, asked.measure),
      unknown.length && note(`Unknown words, which match only by spelling: ${unknown.join(", ")}`),
    ),
    matchCard(alignment),
    fuzzy.length && (await scaleCard(fuzzy, signal)),
  ];
}
