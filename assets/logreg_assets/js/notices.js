// What the page says outside the lesson: notices, progress, dialogs, and speech for screen readers.

import { all, byId, make, on } from "./dom.js";

export function notify(/** @type {string} */ text) {
  if (all(byId("notices"), "span").some((shown) => shown.textContent === text)) return;
  const notice = make("p", { className: "message" });
  notice.append(make("span", { textContent: text }), make("button", { type: "button", textContent: "Dismiss", onclick: () => notice.remove() }));
  byId("notices").append(notice);
}

export const clearNotices = () => byId("notices").replaceChildren();

/** With no words it goes away; with no fraction the bar does not claim to know how far along it is.
 * @type {(words?: string, fraction?: number) => void} */
export const showActivity = (words = "", fraction) => {
  const [text, bar] = byId("activity").children;
  byId("activity").hidden = !words;
  if (text.textContent !== words) text.textContent = words;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.setAttribute("value", String(fraction));
};

let announcement = 0;
export function announce(/** @type {string} */ text) {
  if (!text) return;
  clearTimeout(announcement);
  announcement = setTimeout(() => byId("announcer").replaceChildren(text), 600);
}

export const dialog = (/** @type {string} */ name) => /** @type {HTMLDialogElement} */ (document.getElementById(`${name}-dialog`));

on(document, "click", "[data-close]", (button) => button.closest("dialog")?.close());

on(document, "click", "[data-copy]", async (button) => {
  const source = byId(button.dataset.copy ?? "");
  if (source.select) source.select();
  else getSelection()?.selectAllChildren(source);
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Press Ctrl+C"; // frames and plain HTTP are often denied the clipboard
  }
  announce(button.textContent);
  setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), 2500);
});
