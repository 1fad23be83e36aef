// The choice among a word's senses. Here as everywhere on the page, a sense goes by its word and its definition.

import { address, go } from "./address.js";
import { opens } from "./concept.js";
import { PARTS_OF_SPEECH, element, foldedCard, isNarrow, percent } from "./dom.js";

/** A chosen sense lasts as long as its word. */
export function keptSenses(before, typed) {
  return Object.fromEntries(
    ["a", "b"].filter((key) => before[key] === typed[key]).map((key) => [`sense_${key}`, before[`sense_${key}`]]),
  );
}

/** Whatever is in the form goes with the choice, so that nothing typed is lost. */
function choose(key, word, synset) {
  const { state } = address();
  const typed = {
    ...state,
    ...Object.fromEntries([...new FormData(document.getElementById("words"))].filter(([, value]) => value)),
  };
  const senses = { ...keptSenses(state, typed), ...(typed[key] === word && { [`sense_${key}`]: synset }) };
  go("words", { a: typed.a, b: typed.b, measure: typed.measure, ...senses });
}

/** `key` is "a" or "b", and `chosen` one of `senses`, or nothing for all of them. */
export function senseCard(key, word, senses, chosen) {
  function choice(sense, ...children) {
    const synset = sense?.synset ?? "";
    const change = () => choose(key, word, synset);
    const radio = element("input", {
      type: "radio",
      id: `sense-${key}-${synset}`,
      name: `sense_${key}`,
      checked: sense === chosen,
      change,
    });
    return element("label", { class: "choice" }, radio, children);
  }
  const choices = senses.map((sense) =>
    choice(
      sense,
      element(
        "span",
        {},
        element("em", {}, PARTS_OF_SPEECH[sense.synset.split(".").at(-2)?.replace("s", "a")]),
        ` ${sense.definition}`,
      ),
      element("span", { class: "amount" }, percent(sense.share)),
    ),
  );
  const title = `Senses of ${word}`;
  const all = senses.length > 1 ? `All ${senses.length} senses` : senses[0].definition;
  const likeliest = chosen ?? senses.reduce((one, other) => (other.share > one.share ? other : one));
  const summary = [title, element("span", { class: "definition" }, chosen?.definition ?? all)];
  return foldedCard(
    summary,
    // On a narrow screen one list is open at a time, so that it stays near the score.
    { class: key === "a" ? "first" : "second", open: senses.length > 1 && !isNarrow(), name: isNarrow() && "senses" },
    element(
      "div",
      { class: "senses", role: "radiogroup", "aria-label": title },
      choice(undefined, element("span", {}, "All senses")),
      choices,
    ),
    element(
      "a",
      { ...opens(likeliest.synset), class: "onward" },
      chosen ? "Open this sense" : "Open the likeliest sense",
    ),
  );
}

/** Once the cards are on the page, bring each chosen sense into sight, and give the focus back to `radio`. */
export function showChosenSenses(radio) {
  if (radio) radio.closest("details").open = true;
  for (const list of document.querySelectorAll(".senses"))
    list.scrollTop = list.querySelector(":checked").parentElement.offsetTop - 60;
  if (!radio) return;
  radio.focus({ preventScroll: true });
  for (const node of [document.getElementById("score")?.closest(".card"), radio])
    node?.scrollIntoView({ block: "nearest" });
}
