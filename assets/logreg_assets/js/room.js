// A question put to the room. It has numbers of its own, and the presenter's answers never hear of it.

import { ask } from "./ask.js";
import { all, make, on } from "./dom.js";

const OF_THE_STUDENT = "h2, .asking, .row, .verdict";

function showAnswer(/** @type {HTMLElement} */ card, /** @type {boolean} */ shown) {
  card.classList.toggle("revealed", shown);
  for (const button of all(card, ".reveal")) {
    button.classList.toggle("tried", shown);
    button.textContent = shown ? "Hide the answer" : "Show the answer";
  }
}

export const hideAnswer = (/** @type {HTMLElement} */ card) => showAnswer(card, false);

/** The parts of its slide, which are filled when Python answers. @param {HTMLElement} question @param {() => void} onFilled */
export function putQuestion(question, onFilled) {
  const heading = make("h2", { textContent: "What do you think?" });
  const wording = all(question, `:scope > :not(${OF_THE_STUDENT})`).map((words) => words.cloneNode(true));
  const asked = make("div", { className: "asked", textContent: "Waiting for Python…" });
  const answer = make("p", { className: "answer", role: "status" });
  const row = make("div", { className: "row", hidden: true });
  let draw = 0;
  const fill = async () => {
    const html = await ask("question", { key: question.dataset.question, draw: draw++ });
    if (!asked.parentElement) return; // the slide has been turned
    [asked.innerHTML, answer.innerHTML, row.hidden] = [html.asked, html.answer, !html.answer];
    hideAnswer(asked.parentElement);
    onFilled();
  };
  row.append(
    make("button", { type: "button", className: "reveal" }),
    make("button", { type: "button", className: "quiet", textContent: "New numbers", onclick: fill }),
  );
  fill();
  return [heading, ...wording, asked, row, answer];
}

on(document, "click", ".reveal", (button) => showAnswer(/** @type {HTMLElement} */ (button.closest(".slide")), !button.matches(".tried")));
