// Makes a text input a combobox of the graph's words.

import { ask } from "./api.js";
import { element } from "./dom.js";

export function complete(input) {
  const list = element("ul", { id: `${input.id}-words`, role: "listbox", "aria-label": "Completions", hidden: true });
  const attributes = {
    role: "combobox",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: false,
    "aria-autocomplete": "list",
    "aria-controls": list.id,
  };
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  input.after(list);
  let active;
  let turn = 0;

  function show(words) {
    turn++; // An answer that is still on its way is now out of date.
    list.replaceChildren(...words.map((word, at) => element("li", { id: `${list.id}-${at}`, role: "option" }, word)));
    list.hidden = !words.length;
    input.setAttribute("aria-expanded", !list.hidden);
    activate(null);
  }

  function activate(option) {
    active = option;
    for (const each of list.children) each.setAttribute("aria-selected", each === option);
    input.setAttribute("aria-activedescendant", option?.id ?? "");
  }

  function take(option) {
    if (option) input.value = option.textContent;
    show([]);
  }

  input.addEventListener("input", async () => {
    activate(null);
    const mine = ++turn;
    const query = new URLSearchParams({ prefix: input.value, k: 8 });
    const { words } = await ask(`complete?${query}`).catch(() => ({ words: [] }));
    if (mine === turn) show(words);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown") activate(active?.nextElementSibling ?? list.firstElementChild);
    else if (event.key === "ArrowUp") activate(active?.previousElementSibling ?? list.lastElementChild);
    else if (event.key === "Escape") take(null);
    else if (event.key === "Tab" || event.key === "Enter") take(active);
    if (active && event.key.startsWith("Arrow")) event.preventDefault();
  });
  input.addEventListener("blur", () => take(null));
  input.form.addEventListener("submit", () => take(null));
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    take(event.target.closest("li"));
  });
  show([]);
}
