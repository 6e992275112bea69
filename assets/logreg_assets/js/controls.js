// Shows Python's value in a native input.

import { noteLength } from "./dom.js";

/** The boxes whose text the visitor has changed and not yet sent. */
export const beingTyped = new WeakSet();
const shownOptions = new WeakMap();

export function setControl(/** @type {Control} */ input, { value, text, verbatim, min, max, step, options }) {
  if (input.type === "range") {
    for (const [limit, given] of Object.entries({ min, max, step })) {
      if (given !== undefined && input[limit] !== String(given)) input[limit] = given;
    }
    input.value = "log" in input.dataset ? Math.log10(value) : value;
    input.setAttribute("aria-valuetext", text ?? value);
    paintTrack(input);
  } else if (input.type === "radio") {
    input.checked = input.value === value;
  } else if (input.type === "checkbox") {
    input.checked = "group" in input.dataset ? value.split("_").includes(input.value) : value === "1";
  } else if (input.type === "text") {
    if (!beingTyped.has(input)) input.value = text ?? (verbatim ? value : String(value).replace(/^-/, "−"));
    noteLength(input, input.value);
  } else if (input.type === "select-one") {
    if (options && shownOptions.get(input) !== options) {
      input.replaceChildren(...options.map(([key, label]) => new Option(label, key)));
      shownOptions.set(input, options);
    }
    input.value = value;
  }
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
