// The measures that the service offers: the choice of one, and its score.

import { askOnce } from "./api.js";
import { bar, element, figure, fill } from "./dom.js";

const GROUPS = [
  ["Start here", /^(related|similar|hybrid|align|search)/],
  ["Hughes and Ramage's walks", /^(link|gloss|joined)-(?!vectors)/],
  ["Classic measures", /./],
];
const askMeasures = askOnce("measures");

/** Each measure by its name, once `loadMeasures` has run. */
export const measures = new Map();

/** Fill each `<select data-measures>`, which names a kind of measure or lists some. */
export async function loadMeasures() {
  const answer = await askMeasures();
  if (measures.size) return;
  for (const each of answer.measures) measures.set(each.name, { ...each, summary: each.summary.replaceAll("`", "") });
  for (const select of document.querySelectorAll("[data-measures]")) {
    const [wanted, chosen] = [select.dataset.measures.split(" "), select.value];
    fill(
      select,
      optionGroups([...measures.values()].filter(({ name, kind }) => wanted.includes(kind) || wanted.includes(name))),
    );
    if (chosen) setValue(select, chosen);
  }
}

function optionGroups(offered) {
  const groupOf = (name) => GROUPS.find(([, names]) => names.test(name))[0];
  const option = ({ name, summary }) => element("option", { value: name }, `${name} · ${summary}`);
  return GROUPS.map(([label]) => {
    const members = offered.filter(({ name }) => groupOf(name) === label);
    return members.length && element("optgroup", { label }, members.map(option));
  });
}

/** A select gains the option if it lacks it, so that it always shows what the address asks for. */
export function setValue(field, value) {
  if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value));
  field.value = value;
}

export function scoreLine(score, measure) {
  const { summary, range } = measures.get(measure);
  const caption = element("p", {}, "Measure: ", element("strong", {}, measure), ` (${range})`, element("br"), summary);
  return [
    element("div", { class: "score" }, element("output", { id: "score" }, figure(score)), caption),
    range.endsWith(" to 1") && bar(score),
  ];
}
