// Shows the view that the address names. A view is a form of index.html, and a module that draws its answer.

import { address, go, inThisTab, link } from "./address.js";
import { ask, askOnce, token } from "./api.js";
import { copyText } from "./clipboard.js";
import { complete } from "./completion.js";
import { showConcept } from "./concept.js";
import { chip, chips, element, fill, note } from "./dom.js";
import * as list from "./list.js";
import { loadMeasures, setValue } from "./measures.js";
import { problemCard } from "./messages.js";
import * as neighbors from "./neighbors.js";
import * as sentences from "./sentences.js";
import * as words from "./words.js";

const views = new Map(Object.entries({ words, neighbors, sentences, list }));
const [result, status, share, spec] = ["result", "status", "share", "spec"].map((id) => document.getElementById(id));
const tabs = document.querySelectorAll("nav a");
const askInfo = askOnce("info");
const lastStates = new Map([...views.keys()].map((name) => [name, {}]));
let drawing, shownConcept, shownTitle;

function follow() {
  const { view, state: whole } = address();
  const { concept, ...state } = whole;
  const name = views.has(view) ? view : "words";
  // Opening or closing a concept leaves the view under it as it is.
  const isDrawn = result.dataset.view === name && link(name, state) === link(name, lastStates.get(name));
  if (!isDrawn || concept === shownConcept) showView(name, state);
  showConcept((shownConcept = concept));
  showFooter().catch(() => {}); // The next view tries again, and its own call shows what is wrong.
}

async function showView(name, state) {
  drawing?.abort();
  const { signal } = (drawing = new AbortController());
  const view = views.get(name);
  const form = showForm(name, state);
  const given = [...form.querySelectorAll("[required]")].map((field) => state[field.name]);
  const isAsked = given.every(Boolean);
  const title = isAsked ? `${view.title?.(state) ?? given.join(" / ")} · lexwalk` : "lexwalk";
  if (title !== shownTitle) scrollTo(0, 0); // It is a new question, and not just another sense or measure.
  document.title = shownTitle = title;
  if (result.dataset.view !== name) fill(result);
  result.dataset.view = name;
  result.ariaBusy = "true";
  const content = await loadMeasures()
    .then(() => (isAsked ? view.draw(state, signal) : welcome(name, view)))
    .catch(problemCard);
  if (signal.aborted) return;
  const focused = result.contains(document.activeElement) && document.activeElement.id;
  fill(result, content).ariaBusy = "false";
  view.settle?.(focused && document.getElementById(focused));
  status.textContent = result.querySelector(".score, h2")?.innerText ?? "";
}

function showForm(name, state) {
  lastStates.set(name, state);
  for (const tab of tabs) {
    const { view } = tab.dataset;
    document.getElementById(view).hidden = view !== name;
    tab.ariaCurrent = view === name ? "page" : null;
    tab.href = link(view, lastStates.get(view));
  }
  const form = document.getElementById(name);
  form.reset();
  for (const field of form.querySelectorAll("input, select, textarea"))
    if (state[field.name]) setValue(field, state[field.name]);
  return form;
}

function welcome(name, view) {
  const examples = view.examples.map((each) =>
    chip(view.title?.(each) ?? Object.values(each).join(" / "), link(name, each)),
  );
  return element(
    "div",
    { class: "welcome" },
    element("h2", {}, view.question),
    note("Try one of these:"),
    chips(examples),
  );
}

async function showFooter() {
  const { lexwalk, graph, identity } = await askInfo();
  document.getElementById("source").textContent = `lexwalk ${lexwalk} · ${graph} · snapshot ${identity}`;
  if (token() && !spec.download) {
    // A link cannot send the token, so the page fetches the file and the link saves it.
    const file = new Blob([JSON.stringify(await ask("openapi.json"), null, 2)], { type: "application/json" });
    Object.assign(spec, { href: URL.createObjectURL(file), download: "openapi.json" });
  }
  spec.hidden = false;
}

for (const [name, view] of views) {
  const form = document.getElementById(name);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = Object.fromEntries(new FormData(form, event.submitter));
    go(name, { ...typed, ...view.kept?.(address().state, typed) });
  });
  form.addEventListener("change", (event) => {
    if (event.target.matches("select") && form.checkValidity()) form.requestSubmit();
  });
  form.addEventListener("keydown", (event) => {
    if (event.target.matches("[data-enter-sends]") && event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
}
// A tab's link cannot hold a long list, so a click takes the whole of the view's last state.
for (const tab of tabs) tab.onclick = inThisTab(() => go(tab.dataset.view, lastStates.get(tab.dataset.view)));
document.querySelectorAll("[data-complete]").forEach(complete);
share.addEventListener("click", () => copyText(location.href, share));
addEventListener("popstate", follow);
follow();
