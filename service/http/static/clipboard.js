// Copies text, also over plain HTTP.

import { element, foldedCard, quietButton } from "./dom.js";

export async function copyText(text, button) {
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (!copied && !copyByCommand(text)) return void prompt("Copy this:", text);
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

/** Browsers offer `navigator.clipboard` only to HTTPS and localhost. The older command works anywhere. */
function copyByCommand(text) {
  const [focused, field] = [document.activeElement, element("textarea", { class: "unseen", readonly: true }, text)];
  document.body.prepend(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus();
  return copied;
}

export function cypherCard(cypher) {
  const copy = quietButton("Copy", () => copyText(cypher, copy));
  return foldedCard("Cypher", {}, element("pre", { class: "cypher" }, cypher), copy);
}
