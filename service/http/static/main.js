// The address holds the whole state of a view. Forms only change the address, and the page follows it.

import { ask } from "./api.js";
import { complete } from "./completion.js";
import { copyText, element, link, problemCard } from "./dom.js";
import * as neighbors from "./neighbors.js";
import * as sentences from "./sentences.js";
import * as words from "./words.js";

const views = new Map(Object.entries({ words, neighbors, sentences }));
const [result, status, share] = ["result", "status", "share"].map((id) => document.getElementById(id));
let turn = 0;

function address() {
  const [, wanted, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { name: views.has(wanted) ? wanted : "words", state: Object.fromEntries(new URLSearchParams(query)) };
}

async function show() {
  const { name, state } = address();
  const [view, form, mine] = [views.get(name), document.getElementById(name), ++turn];
  for (const tab of document.querySelectorAll("nav a")) {
    const current = tab.dataset.view === name;
    document.getElementById(tab.dataset.view).hidden = !current;
    tab.ariaCurrent = current ? "page" : null;
    if (current) tab.href = link(name, state);
  }
  form.reset();
  for (const field of form.elements) if (field.name && state[field.name]) field.value = state[field.name];
  const given = [...form.querySelectorAll("[required]")].map((field) => state[field.name]);
  document.title = given.every(Boolean) ? `${given.join(" / ")} · lexwalk` : "lexwalk";
  result.ariaBusy = "true";
  const content = given.every(Boolean) ? await view.draw(state).catch((error) => problemCard(error)) : welcome(name, view);
  if (mine !== turn) return;
  const focused = result.contains(document.activeElement) && document.activeElement.id;
  result.replaceChildren(content);
  result.ariaBusy = "false";
  if (focused) document.getElementById(focused)?.focus();
  status.textContent = result.querySelector(".score, h2")?.innerText ?? "";
}

function welcome(name, view) {
  const examples = view.examples.map((each) => element("a", { class: "chip", href: link(name, each) }, Object.values(each).join(" / ")));
  return element("div", { class: "welcome" }, element("h2", {}, view.question), element("p", {}, "Try one of these:"), element("p", { class: "chips" }, examples));
}

for (const [name, view] of views) {
  const form = document.getElementById(name);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const before = location.hash, typed = Object.fromEntries(new FormData(form));
    location.hash = link(name, { ...typed, ...view.kept?.(address().state, typed) });
    if (location.hash === before) show();
  });
  form.addEventListener("keydown", (event) => {
    if (event.target.matches("textarea") && event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
}
document.querySelectorAll("[data-complete]").forEach(complete);
share.addEventListener("click", () => copyText(location.href, share));

try {
  const [{ measures }, info] = await Promise.all([ask("measures"), ask("info")]);
  words.offer(measures);
  document.getElementById("source").textContent = `lexwalk ${info.lexwalk} · ${info.graph} · snapshot ${info.identity}`;
  addEventListener("hashchange", show);
  show();
} catch (error) {
  result.replaceChildren(problemCard(error));
}
