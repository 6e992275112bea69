// Shows Python's value in a native input.

import { make, noteLength, on } from "./dom.js";

/** The boxes whose text the visitor has changed and not yet sent. */
export const beingTyped = new WeakSet();
const shownOptions = new WeakMap();

/** `asked` is whether this answers something that the visitor did. If not, the box in focus is left alone. */
export function setControl(/** @type {Control} */ input, { value, text, typed, problem, verbatim, whole, min, max, step, options }, asked = true) {
  if (input.type === "range") {
    for (const [limit, given] of Object.entries({ min, max, step })) {
      if (given !== undefined && input[limit] !== String(given)) input[limit] = given;
    }
    input.value = "log" in input.dataset ? Math.log10(value) : value;
    input.toggleAttribute("data-whole", Boolean(whole));
    input.setAttribute("aria-valuetext", text ?? value);
    paintTrack(input);
  } else if (input.type === "radio") {
    input.checked = input.value === value;
  } else if (input.type === "checkbox") {
    input.checked = "group" in input.dataset ? value.split("_").includes(input.value) : value === "1";
  } else if (input.type === "text") {
    showProblem(input, problem);
    const [wanted, focused] = [typed ?? text ?? (verbatim ? value : String(value).replace(/^-/, "−")), input === document.activeElement];
    if (beingTyped.has(input) || (focused && !asked) || input.value === wanted) return;
    input.value = wanted;
    noteLength(input, wanted);
    if (focused) input.select(); // so that what is typed next replaces it
  } else if (input.type === "select-one") {
    if (options && shownOptions.get(input) !== options) {
      input.replaceChildren(...options.map(([key, label]) => new Option(label, key)));
      shownOptions.set(input, options);
    }
    input.value = value;
  }
}

function showProblem(/** @type {Control} */ box, problem = "") {
  if ((box.nextElementSibling?.textContent ?? "") === problem) return;
  box.nextElementSibling?.remove();
  box.ariaInvalid = problem ? "true" : null;
  if (problem) box.after(make("span", { className: "problem", role: "alert", textContent: problem }));
}

/** What a slider stands at. On a log slider, the shortest number that falls on the same notch. */
export function sliderValue(/** @type {Control} */ slider) {
  if (!("log" in slider.dataset)) return slider.value;
  const [power, near] = [slider.valueAsNumber, 0.4 * Number(slider.step)];
  const rounded = [2, 3].map((digits) => Number((10 ** power).toPrecision(digits)));
  const value = rounded.find((each) => Math.abs(Math.log10(each) - power) < near) ?? rounded[1];
  return String("whole" in slider.dataset ? Math.round(value) : value);
}

/** The colored part of a slider's track runs from zero, if it has one, to the handle. */
export function paintTrack(/** @type {Control} */ slider) {
  const [low, high] = [Number(slider.min), Number(slider.max)];
  const share = (value) => (high > low ? (value - low) / (high - low) : 0);
  const zero = low < 0 && high > 0 && !("log" in slider.dataset) ? share(0) : 0;
  const handle = share(slider.valueAsNumber);
  slider.style.setProperty("--from", String(zero ? Math.min(zero, handle) : -1));
  slider.style.setProperty("--to", String(Math.max(zero, handle)));
}

on(document, "input", ".box", (box) => noteLength(box, box.value));
