// Present as a row of slides: each scene whole, and then each of its steps. guide.js picks out a step's pieces.

import { display } from "./display.js";
import { all, make, on } from "./dom.js";
import { followSteps } from "./guide.js";
import { announce } from "./notices.js";
import { hideAnswer, putQuestion } from "./room.js";
import { changeDisplay, channel, current } from "./screen.js";
import { gatherTrainers, makeRoomForCurve, showCurveWithButtons } from "./trainer.js";

/** `step` counts from 1 through the lesson, and 0 is the whole scene. @typedef {{part: number, step: number}} Slide */

/** The step's own words, or what stands for them, under the scene's title. */
const card = make("section", { className: "slide", ariaLabel: "This step" });
/** @type {HTMLElement | undefined} */ let onCard;
/** Where to land in a lesson that is on its way: -1 is its last slide. @type {0 | -1 | undefined} */ let landing;
let withWords = false;

const steps = () => current.find(".step:not([hidden])");
const partOf = (/** @type {Element} */ step) => Number(step.closest("[data-part]")?.getAttribute("data-part"));

/** @returns {Slide[]} */
function slides() {
  const ofSteps = steps().map((step, index) => ({ part: partOf(step), step: index + 1 }));
  return current.find("[data-part]").flatMap((_, index) => [{ part: index + 1, step: 0 }, ...ofSteps.filter(({ part }) => part === index + 1)]);
}

const place = () => slides().findIndex(({ part, step }) => part === display.part && step === current.slide);

export function showSlide(/** @type {Slide} */ { part, step }) {
  current.slide = step;
  changeDisplay({ part });
}

function wordsOf(/** @type {HTMLElement} */ step) {
  const copy = /** @type {HTMLElement} */ (step.cloneNode(true));
  for (const part of all(copy, ".to-controls, .take-back, .pager, [hidden]")) part.remove();
  const [heading, phrases] = [all(copy, "h2")[0], all(copy, "[data-try]")];
  const formulas = all(copy, ".math.block");
  // With nothing to try or to point at, the words are the step.
  if (withWords || !heading || !(phrases.length + formulas.length)) return [...copy.children];
  const row = make("p", { className: "phrases" });
  row.append(...phrases);
  return [heading, ...formulas, row];
}

function fillCard(/** @type {HTMLElement} */ step) {
  const [question] = all(step, "[data-question]");
  card.replaceChildren(...(question ? putQuestion(question, markNext) : wordsOf(step)));
  card.className = "slide";
  markNext();
}

/** Words that were not asked for give way to the controls. */
function fitWords() {
  const panel = /** @type {HTMLElement} */ (card.closest(".panel"));
  card.classList.remove("terse");
  card.classList.toggle("terse", !withWords && !all(card, ".phrases").length && panel.scrollHeight > panel.clientHeight + 1);
}

/** What a click would do here before it turned the slide. */
const nextCue = () => all(card, ":is([data-try], .reveal):not(.tried)").find((cue) => cue.offsetParent);

function markNext() {
  card.classList.toggle("wordy", Boolean(card.querySelector(":scope > p:not(.phrases, .answer)")));
  const next = nextCue();
  for (const cue of all(card, "[data-try], .reveal")) cue.classList.toggle("next", cue === next);
}

/** Brings the page into line with `current.slide`, in Present or out of it. */
export function arrangeSlides() {
  const due = landing === undefined ? slides().find(({ step }) => step && step === current.slideDue) : slides().at(landing);
  landing = current.slideDue = undefined;
  if (due && display.present) return showSlide(due);
  if (!display.present || place() < 0) current.slide = 0;
  const step = steps()[current.slide - 1];
  for (const part of current.find("[data-part]")) part.classList.toggle("on-slide", Boolean(step && part.contains(step)));
  if (!step) card.remove();
  else if (step !== onCard) {
    all(current.element, ".on-slide .intro")[0].append(card);
    fillCard(step);
    announce(all(card, "h2")[0]?.textContent ?? "");
  }
  onCard = step;
  all(document, "#slide-count")[0].textContent = `${place() + 1} of ${slides().length}`;
  gatherTrainers();
  followSteps(true);
  if (step && !step.querySelector("[data-question]")) {
    fitWords();
    showCurveWithButtons();
  }
  makeRoomForCurve();
  markNext();
}

/** Takes back the last cue, if nothing has been done since. */
function retreat() {
  const last = all(card, ".tried").findLast((cue) => cue.offsetParent);
  if (card.matches(".revealed") && !last?.closest(".answer")) hideAnswer(card);
  else if (last?.matches(".latest")) {
    channel.send({ stage: current, name: "undo", value: "once" });
    last.classList.remove("tried", "latest");
  } else if (card.matches(".revealed")) hideAnswer(card);
  else return false;
  markNext();
  return true;
}

/** One click of a clicker. `toLesson` goes to a neighbor, and says whether there is one.
 * @param {1 | -1} by @param {boolean} skipCues @param {(offset: number) => boolean} toLesson */
export function turnSlide(by, skipCues, toLesson) {
  if (!current.plots) return;
  if (onCard && !skipCues) {
    if (by > 0 && nextCue()) return nextCue()?.click();
    if (by < 0 && retreat()) return;
  }
  const slide = slides()[place() + by];
  if (slide) return showSlide(slide);
  landing = by > 0 ? 0 : -1;
  if (!toLesson(by)) landing = undefined;
}

/** The lesson's next question, or its first again. */
export function toQuestion() {
  const asking = slides().filter(({ step }) => steps()[step - 1]?.querySelector("[data-question]"));
  const slide = asking.find(({ part, step }) => part >= display.part && step > current.slide) ?? asking[0];
  if (slide) showSlide(slide);
}

export function toggleWords() {
  withWords = !withWords;
  if (!onCard || onCard.querySelector("[data-question]")) return;
  fillCard(onCard);
  arrangeSlides();
}

// Undo takes back a phrase only until something else is done.
for (const type of ["input", "click", "pointerdown"]) {
  on(document, type, ".widget :is(input, select, .plot, button[name], [data-try])", () => all(card, ".latest")[0]?.classList.remove("latest"));
}
on(document, "click", ".slide [data-try]", (phrase) => phrase.classList.add("tried", "latest"));
on(document, "click", ".slide", markNext);
