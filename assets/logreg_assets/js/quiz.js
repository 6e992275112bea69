// An embed with its lesson's questions: one at a time, beside the pieces of the widget that it is about.

import { display } from "./display.js";
import { all, make } from "./dom.js";
import { changeDisplay, current } from "./screen.js";

const tabs = make("div", { className: "question-tabs", role: "group", ariaLabel: "Questions" });
/** The step that is on show. @type {HTMLElement | undefined} */ export let asked;

// A long verdict may end below the fold. Not scrollIntoView, which would move the page around the frame as well.
const verdicts = new ResizeObserver(([{ target }]) => {
  const column = target.closest(".prose");
  if (!column || !target.textContent || !column.matches(":focus-within, :hover")) return;
  const [words, room] = [target.getBoundingClientRect(), column.getBoundingClientRect()];
  column.scrollBy(0, Math.max(0, Math.min(words.bottom + 12 - room.bottom, words.top - room.top)));
});

const partOf = (/** @type {HTMLElement} */ step) => /** @type {HTMLElement} */ (step.closest(".part"));
const numberOf = (/** @type {HTMLElement} */ step) => Number(partOf(step).dataset.part);
const isDone = (/** @type {HTMLElement} */ step) => current.answers[String(all(step, "[data-question]")[0].dataset.bind)]?.done === true;
const stepsToAsk = () => current.find(".step:not([hidden]):has([data-question])");

function turnTo(/** @type {HTMLElement} */ step) {
  asked = step;
  changeDisplay({ part: numberOf(step) });
  all(tabs, "[aria-current]")[0].focus({ preventScroll: true });
}

export function markTabs() {
  if (!asked) return;
  for (const [index, step] of stepsToAsk().entries()) {
    const tab = all(tabs, "button")[index] ?? tabs.appendChild(make("button", { type: "button" }));
    tab.textContent = `${index + 1}${isDone(step) ? " ✓" : ""}`;
    tab.ariaLabel = `Question ${index + 1}${isDone(step) ? ", done" : ""}`;
    Object.assign(tab, { ariaCurrent: step === asked ? "true" : null, onclick: () => turnTo(step) });
  }
}

/** Once the lesson is laid out. It opens on the first question still to do, from the link's scene on. */
export function arrangeQuiz() {
  if (!display.questions) return;
  const steps = stepsToAsk();
  if (!steps.length) return changeDisplay({ questions: false });
  if (!asked?.isConnected) {
    const ahead = steps.filter((step) => numberOf(step) >= display.part);
    asked = [...ahead, ...steps].find((step) => !isDone(step)) ?? ahead[0] ?? steps[0];
    for (const verdict of current.find(".verdict")) verdicts.observe(verdict);
    tabs.replaceChildren(make("span", { textContent: "Question", ariaHidden: "true" }));
    if (numberOf(asked) !== display.part) return changeDisplay({ part: numberOf(asked) });
  }
  partOf(asked).classList.add("stepped"); // even in a lesson whose steps name no pieces
  if (asked.parentElement !== tabs.parentElement) asked.parentElement?.prepend(tabs);
  markTabs();
}
