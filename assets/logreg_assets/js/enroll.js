// Sets the page up for the student whom the LMS names. It runs before the course opens.

import { Attempt } from "./attempt.js";
import { display } from "./display.js";
import { boot } from "./dom.js";
import { beforeReload, keeper } from "./kept.js";
import { findApi, Lms } from "./lms.js";

const { id, questions } = boot.homework;
const BLANK = { round: 0, answer: "" };

/** Gives nothing if there is no LMS, or if it fails. */
export function tryToEnroll() {
  const api = findApi(window);
  try {
    // An LMS gives each upload a folder of its own, so one file that is set twice is still two assignments.
    return api
      ? new Attempt(new Lms(api), Object.values(questions).flatMap(Object.values), () => localStorage, `${id} ${location.pathname}`)
      : undefined;
  } catch (error) {
    console.warn(error);
  }
}

export const isInLms = Boolean(findApi(window));
export const attempt = tryToEnroll();

/** As the page keeps them. @returns {Record<string, any>} */
export const answersIn = (/** @type {string} */ slug) =>
  Object.fromEntries(Object.entries(questions[slug]).map(([name, code]) => [name, attempt?.work.answers.get(code) ?? BLANK]));

if (isInLms) {
  const progress = Object.fromEntries(Object.keys(questions).map((slug) => [slug, answersIn(slug)]));
  display.student = attempt?.student ?? "";
  // All that the tab and the browser remember gives way, since it may be another student's.
  for (const name of Object.keys(beforeReload)) delete beforeReload[name];
  Object.assign(beforeReload, { student: display.student, progress });
  // A link that named the student would open their own numbers in a tab where Show the answer costs nothing.
  Object.assign(keeper, { storage: () => null, words: "Your course keeps your answers.", namesInLinks: false });
}
if (attempt) {
  const isHere = Object.hasOwn(questions, new URLSearchParams(attempt.place).get("lesson") ?? "");
  history.replaceState(null, "", isHere ? `?${attempt.place}` : location.pathname);
}
