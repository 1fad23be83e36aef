// Why two words score as they do: how high the score stands, its themes, and the concepts that carry it.

import { conceptLink, leadsTo } from "./concept.js";
import { bar, card, chips, element, figure, foldedCard, note, percent, shortList } from "./dom.js";

const MOST_MEMBERS = 5;

export function standing({ percentile, strength, weak }) {
  if (percentile === null) return null;
  const higherThan = Math.min(Math.floor(10 * percentile) / 10, 99.9);
  const word = element("strong", { class: weak ? "strength weak" : "strength" }, strength);
  return element("p", { class: "standing" }, word, ` Higher than ${higherThan}% of pairs of common words.`);
}

const amount = (share) => element("span", { class: "amount" }, percent(share));

export function themeCard({ themes }) {
  const rows = themes.map(({ name, share, concepts }) => {
    const oneForEachWord = [...Map.groupBy(concepts, ({ word }) => word).values()].map(([largest]) => largest);
    const members = element("div", { class: "members" }, shortList(chips(), oneForEachWord, MOST_MEMBERS, conceptLink));
    return element("li", {}, element("strong", {}, name), bar(share), amount(share), members);
  });
  return (
    rows.length > 0 && card("Themes, and their share of the score", element("ol", { class: "shares themes" }, rows))
  );
}

export function shareCard({ shares, concepts, other_terms: terms }) {
  const rows = shares.map(({ concept, share }) => {
    const name = element("a", leadsTo(concept), concept.word);
    const definition = element("span", { class: "definition" }, ` ${concept.definition}`);
    return element("li", {}, element("span", {}, name, definition), bar(share / shares[0].share), amount(share));
  });
  const others = Object.entries(terms).map(([name, value]) => note(`${name}: ${figure(value)}`));
  const count = concepts > shares.length ? `: ${shares.length} of ${concepts.toLocaleString("en")}` : "";
  const title = rows.length ? `Concepts that carry the score${count}` : "The parts of the score";
  return rows.length + others.length > 0 && foldedCard(title, {}, element("ol", { class: "shares" }, rows), others);
}
