// The fuzzy words of two sentences, each at its place on its scale.

import { ask } from "./api.js";
import { element, foldedCard, signed } from "./dom.js";
import { SIDES } from "./verdict.js";

const MOST_SHOWN_UNASKED = 4;

export async function scaleCard(fuzzy, signal) {
  const { scales } = await ask("scales", undefined, signal);
  const categories = [...new Set(fuzzy.map(({ category }) => category))];
  return foldedCard(
    "Fuzzy words",
    { open: fuzzy.length <= MOST_SHOWN_UNASKED },
    categories.map((category) => {
      const marks = SIDES.map((side, sentence) => {
        const own = fuzzy.filter((each) => each.category === category && each.sentence === sentence);
        return [...new Map(own.map((each) => [each.span.text, each])).values()].map(({ span, value }) => {
          const label = element("span", {}, `${span.text} `, element("small", {}, signed(value, 2)));
          return element("div", { class: `mark ${side}`, style: `--at: ${50 * (value + 1)}%` }, label);
        });
      });
      const classes = element(
        "div",
        { class: "classes" },
        (scales[category] ?? []).map((name) => element("span", {}, name)),
      );
      return element("div", { class: "scale" }, element("h3", {}, category), marks[0], classes, marks[1]);
    }),
  );
}
