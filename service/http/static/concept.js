// One concept, opened over the view: its words, definition, examples and relations.

import { address, goWith, inThisTab, link } from "./address.js";
import { ask } from "./api.js";
import { PARTS_OF_SPEECH, chip, chips, element, fill, quietButton, shortList } from "./dom.js";
import { problem } from "./messages.js";

const MOST_RELATED = 12;
const dialog = document.getElementById("concept");
let asking;

/** The attributes of a link that opens a concept. */
export function opens(name) {
  return { href: link("words", { concept: name }), click: inThisTab(() => goWith({ concept: name })) };
}

/** The same for a node of an explanation. One that is a word with no sense leads to its neighbours. */
export const leadsTo = ({ name, word, is_word }) => (is_word ? { href: link("neighbors", { word }) } : opens(name));

export const conceptLink = (concept) =>
  element("a", { ...leadsTo(concept), class: "chip", title: concept.definition }, concept.word);

/** Open the concept of this name, or close the open one if there is no name. */
export async function showConcept(name) {
  asking?.abort();
  if (!name) return dialog.close();
  const { signal } = (asking = new AbortController());
  const [title, ...content] = await ask("concept", { word: name }, signal).then(entry, (error) => [
    name,
    problem(error, "concept"),
  ]);
  if (signal.aborted) return;
  const heading = element("h2", { id: "concept-title", tabindex: -1 }, title);
  fill(dialog, element("div", {}, element("div", { class: "heading" }, heading, quietButton("Close", close)), content));
  if (!dialog.open) dialog.showModal();
  heading.focus();
}

function entry({ name, pos, words, definition, examples, relations }) {
  const section = (title, ...children) => element("section", {}, element("h3", {}, title), children);
  return [
    words.join(", ") || name,
    element("p", { class: "definition" }, `${PARTS_OF_SPEECH[pos]} · `, element("code", {}, name)),
    element("p", {}, definition),
    examples.map((example) => element("p", { class: "example" }, `“${example}”`)),
    relations.map(({ reads, concepts }) => section(reads, shortList(chips(), concepts, MOST_RELATED, conceptLink))),
    section(
      "Go on to the neighbours of",
      chips(
        chip("this concept", link("neighbors", { word: name })),
        words.map((word) => chip(`“${word}”`, link("neighbors", { word }))),
      ),
    ),
    section("Compare it", chips(comparisons(name, words[0] ?? name))),
  ];
}

/** Links that put the concept beside each word of the view. */
function comparisons(name, word) {
  const { state } = address();
  const own = { a: word, sense_a: name, measure: state.a && state.measure };
  const others = [[state.a, state.sense_a], [state.b, state.sense_b], [state.word]].filter(
    ([other]) => other && other !== word && other !== name,
  );
  return [
    ...others.map(([b, sense_b]) => chip(`with ${b}`, link("words", { ...own, b, sense_b }))),
    chip("with another word", link("words", own)),
  ];
}

const close = () => goWith({ concept: "" });
dialog.addEventListener("close", () => !dialog.open && address().state.concept && close());
dialog.addEventListener("click", (event) => event.target === dialog && close()); // on the backdrop
