// A pasted list of texts, one to a line: search it, or see its duplicates.

import { fitsInLink, link } from "./address.js";
import { ask } from "./api.js";
import { LEAST_SHOWN, bar, card, counted, element, figure, note, shortList, stack } from "./dom.js";
import { prose } from "./messages.js";

const [MOST_HITS, MOST_GROUPS, MOST_MEMBERS, MOST_NOTICES] = [20, 30, 8, 3];
const QUESTIONS = [
  "How do I reset my password?",
  "Where is my parcel?",
  "Delivery takes two weeks.",
  "Can I pay by card?",
  "Where's my package?",
  "How do I cancel my subscription?",
  "Delivery takes 14 days.",
  "Delivery takes 14 hours.",
  "Can I get a refund?",
].join("\n");

export const question = "Which texts of a list fit a query, and which say the same?";
export const examples = [
  { texts: QUESTIONS, query: "I forgot my password" },
  { texts: QUESTIONS, show: "duplicates" },
];

export const title = ({ query = "", show }) =>
  show === "duplicates" ? "Duplicates in a list" : `Search for “${query}”`;

export async function draw(state, signal) {
  const searches = state.show !== "duplicates";
  if (searches && !state.query?.trim()) return card("", note("Type what to search for, or choose Find duplicates."));
  // Blank lines are sent too, so that a position is a line's number.
  const texts = state.texts.trimEnd().split(/\r?\n/);
  const { heading, content, notices } = await (searches
    ? search(texts, state.query, signal)
    : duplicates(texts, signal));
  const skipped = notices.filter(({ row }) => texts[row]?.trim());
  return stack(
    card(heading, content),
    skipped.length &&
      card(
        "Notes",
        shortList(element("div"), skipped, MOST_NOTICES, ({ row, message }) =>
          note(`Line ${row + 1}: `, prose(message)),
        ),
      ),
    !fitsInLink(state.texts) && note("This list is too long for a link. It stays in this tab."),
  );
}

/** A line of the list. It links to its comparison with `other`. */
function line(texts, at, other, ...more) {
  const text = other
    ? element("a", { href: link("sentences", { s: other, t: texts[at] }) }, texts[at])
    : element("strong", {}, texts[at]);
  return element("li", {}, element("span", { class: "amount" }, `line ${at + 1}`), text, more);
}

async function search(texts, query, signal) {
  const { hits, notices } = await ask("rank", { query, texts, k: MOST_HITS }, signal);
  const rows = hits
    .filter(({ score }) => score >= LEAST_SHOWN)
    .map(({ position, score }) =>
      line(texts, position, query, bar(score), element("span", { class: "amount" }, figure(score))),
    );
  return {
    heading: `Closest to “${query}”`,
    content: rows.length ? element("ol", { class: "lines hits" }, rows) : note("No line matches."),
    notices,
  };
}

async function duplicates(texts, signal) {
  const { texts: members, notices } = await ask("dedupe", { texts }, signal);
  const repeats = [...members.keys()].filter((at) => members[at].representative !== at && texts[at].trim());
  const groups = [...Map.groupBy(repeats, (at) => members[at].representative)].sort(([a], [b]) => a - b);
  const group = ([kept, others]) => {
    const draw = (at) => line(texts, at, at !== kept && texts[kept]);
    return element(
      "div",
      { class: "group" },
      shortList(element("ol", { class: "lines" }), [kept, ...others], MOST_MEMBERS, draw),
    );
  };
  const total = counted(texts.filter((text) => text.trim()).length, "text");
  return {
    heading: `${repeats.length ? counted(repeats.length, "duplicate") : "No duplicates"} among ${total}`,
    content: groups.length ? shortList(element("div"), groups, MOST_GROUPS, group) : note("No two lines say the same."),
    notices,
  };
}
