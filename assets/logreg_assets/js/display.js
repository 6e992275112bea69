// How the page is shown.

import { root } from "./dom.js";

/** `theme` is "light" or "dark" if the link or the visitor chose one. `whole` is whether lessons open on the whole widget.
 * `student` seeds the questions. A host may set it before course.js runs, and the address then has no say.
 * `questions` is whether an embed shows them. */
export const display = { embed: false, present: false, dark: false, theme: "", part: 1, whole: false, student: "", questions: false };

export function applyDisplay() {
  root.dataset.theme = display.dark ? "dark" : "light";
  root.classList.toggle("embed", display.embed);
  root.classList.toggle("present", display.present);
  root.classList.toggle("one-screen", (display.embed && !display.questions) || display.present);
  root.classList.toggle("quiz", display.questions);
  root.classList.toggle("named", Boolean(display.student));
}

/** A canvas is out of the style sheet's reach, so plots are told. @returns {Look} */
export function plotLook() {
  const fontSize = parseFloat(getComputedStyle(root).fontSize) || 16; // Firefox gives none in a hidden frame
  const scale = Math.round(fontSize / 0.8) / 20;
  const narrow = innerWidth < 560;
  const least = display.present && innerWidth >= 900 ? 4 / 3 : 0; // makes a small plot's 12-pixel type 16
  return {
    dark: display.dark,
    type: narrow ? scale * 0.88 : Math.max(scale, least),
    markers: innerWidth < 900 ? scale * (narrow ? 0.68 : 0.85) : Math.min(scale, 1.15 * Math.max(1, innerHeight / 720)),
    lines: scale * (display.present ? 1.3 : narrow ? 0.8 : 1),
  };
}
