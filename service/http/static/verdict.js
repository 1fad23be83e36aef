// The verdict on two texts, and the texts with their differences marked.

import { card, counted, element, shortList } from "./dom.js";
import { pieces } from "./spans.js";

export const SIDES = ["first", "second"];

const LABELS = {
  same: ["They say the same", "Either can stand for the other."],
  says_more: ["The first says more", "It implies the second, and adds to it."],
  says_less: ["The first says less", "The second implies it, and adds to it."],
  contradicts: ["They contradict each other", "They cannot both hold of one thing."],
  differs: ["They differ", "Neither is sure to follow from the other."],
};
const WORDING = ["word", "addition", "plural"];
const OF_WHOLE_SENTENCE = ["mood", "not English"];
const MOST_LISTED = 6;

/** A difference of wording is common between any two texts. The other kinds change what is claimed. */
const isWording = ({ kind }) => WORDING.includes(kind);
const overlap = (one, other) => one.start < other.end && other.start < one.end;
const toneOf = (differences) => (differences.every(isWording) ? "wording" : "against");

export function verdictCard({ label, differences }, texts) {
  const [title, meaning] = LABELS[label];
  const marks = new Map(differences.map((each) => [each, []]));

  const paragraphs = SIDES.map((side, at) => {
    const owners = new Map(differences.map((each) => [each[side], each]));
    const all = [...owners.keys()].filter(Boolean);
    // A mark on a whole sentence would hide those on its words.
    const hides = (span) =>
      OF_WHOLE_SENTENCE.includes(owners.get(span).kind) && all.some((other) => other !== span && overlap(span, other));
    const nodes = pieces(
      texts[at],
      all.filter((span) => !hides(span)),
    ).map(({ text, spans }) => {
      if (!spans.length) return text;
      const own = spans.map((span) => owners.get(span));
      const mark = element(
        "mark",
        { class: toneOf(own), title: own.map(({ kind }) => kind).join(", "), click: () => point(own) },
        text,
      );
      for (const each of own) marks.get(each).push(mark);
      return mark;
    });
    return element("p", { class: `text ${side}` }, nodes);
  });

  /** Pick out these differences in both texts. */
  function point(chosen) {
    const pointed = chosen.flatMap((each) => marks.get(each));
    for (const mark of [...marks.values()].flat()) mark.classList.toggle("pointed", pointed.includes(mark));
    return pointed;
  }

  function row(difference) {
    const sides = SIDES.map((side) => element("span", { class: side }, difference[side]?.text ?? "–"));
    const click = () => point([difference])[0]?.scrollIntoView({ block: "nearest" });
    const kind = element("span", { class: toneOf([difference]) }, difference.kind);
    return element("button", { type: "button", class: "difference", click }, kind, sides);
  }

  const ordered = differences.toSorted((one, other) => isWording(one) - isWording(other));
  const list = element("div", {
    class: "differences",
    role: "group",
    "aria-label": counted(ordered.length, "difference"),
  });
  return card(
    "",
    element("h2", { class: `verdict ${label}` }, title),
    element("p", { class: "meaning" }, meaning),
    ordered.length && shortList(list, ordered, MOST_LISTED, row),
    element("div", { class: "halves" }, paragraphs),
  );
}
