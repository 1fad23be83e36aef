// The service words its messages for programmers. This puts them in the page's terms, with links for suggestions.

import { address, goWith, link, linkWith } from "./address.js";
import { card, chip, chips, element, note, quietButton } from "./dom.js";
import { measures } from "./measures.js";

const SENSE_NAME = /[^\s,']+#[nvar](#\d+)?/g;
const [LACKS_EXTRA, FIRST_SERVER_FAULT] = [424, 500];

const LABELS = { s: "The first sentence", t: "The second sentence", query: "The query" };
const REWORDINGS = [
  [
    /^texts\[(\d+)\] has more than the limit of (\S+) characters.*/,
    (_, at, most) => `Line ${+at + 1} is longer than ${most} characters. Shorten it.`,
  ],
  [/^texts has more than the limit of (\S+) items.*/, "The list has more than $1 lines. Paste a part of it."],
  [
    /^(\w+) has more than the limit of (\S+) characters.*/,
    (_, name, most) => `${LABELS[name] ?? "A word"} is longer than ${most} characters. Shorten it.`,
  ],
  [/^A (request|body) has at most .*/, "That is too much text to compare at once. Use less of it."],
  [/^(There is no measure .*?\.) Choose from .*/, "$1 Choose one from the list."],
  [/^(\S+ is a \w+ measure\.) Use it with .*/, "$1 Choose one from the list."],
  [/^Only (.*) search all words\. .*/, "Only $1 can find neighbours. Choose one of them."],
  [
    /^This needs the "hybrid" extra.*run: (.*)/,
    "The service was installed without what this measure needs. To add it, run `$1` in a clone of lexwalk.",
  ],
  [/^The paths need the database.*/, "This service has no database, so it shows no paths."],
  [/^The value is blank\./, "The text is blank."],
  [/ `senses [^`]*` lists the word's\.| \/openapi\.json says what each call takes\./, ""],
  [/`add`/, "`lexwalk add`"],
  [/ Did you mean .*\?$/, ""],
];

/** A message as nodes. What it has in backticks becomes a link if the page can do it, and else code. */
export function prose(message) {
  const reworded = REWORDINGS.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), message);
  // Backticks in single quotes are in the user's own text.
  return reworded
    .split(/((?<!\w)'.*?'(?!\w)|`[^`]+`)/)
    .map((part, at) => (at % 2 && part.startsWith("`") ? term(part.slice(1, -1)) : part));
}

function term(text) {
  const { a, b, word } = address().state;
  if (measures.has(text)) return element("a", { href: linkWith({ measure: text }) }, text);
  if (text === "compare") return element("a", { href: link("sentences", { s: a ?? word, t: b }) }, "Two sentences");
  return element("code", {}, text);
}

export const messageNote = (message) => note(prose(message));

/** Links that put each of these words in one `field` of the address. */
export function didYouMean(words, field) {
  return (
    words.length > 0 &&
    chips(
      "Did you mean",
      words.map((word) => chip(word, linkWith({ [field]: word }))),
    )
  );
}

/** An error, and ways on from it. `field` names the part of the address that a suggested word would replace. */
export function problem({ message, suggestions = [], status }, field) {
  const named = message.match(/, only .*|\. Write .*/)?.[0].match(SENSE_NAME) ?? [];
  return [
    element("p", { class: "problem", role: "alert" }, prose(message)),
    field && didYouMean([...suggestions, ...named], field),
    status === LACKS_EXTRA && chips(chip("Use the default measure", linkWith({ measure: "" }))),
    (status === LACKS_EXTRA || status >= FIRST_SERVER_FAULT) && chips(quietButton("Try again", () => goWith({}))),
  ];
}

export const problemCard = (error, field) => card("", problem(error, field));
