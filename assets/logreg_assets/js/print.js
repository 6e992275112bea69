// A copy of the lesson is printed in place of the page, which is left as it is. See print.css.

import { sharpCopy } from "./bokeh.js";
import { applyDisplay, display } from "./display.js";
import { all, make, root } from "./dom.js";
import { copy, layOnPaper, plotIn, SHARPNESS } from "./paper.js";

const REM = 13.5; // pixels, which is about 10 points
const WIDE = [680, 320];
const HALF = [335, 215];
const STATES = ["guided", "stepped", "on-slide", "bare", "unreached", "folded", "airy", "scrolls"];
const ONLY_ON_SCREEN = `[hidden], .left-out, .unseen, button, nav, textarea, .file, .parts, .step-bar, .slide, .question-tabs, .scrubber, [type=range],
  .options:not([open]), .options.opened-by-step, :is(.asking, .verdict) [data-try]`;

/** @type {Element[]} */ const added = [];

/** A control's value as words, or as a box to tick with a pen. */
function written(/** @type {Control} */ input) {
  if (input.matches("select")) return make("span", { className: "value", textContent: input.querySelector(":checked")?.textContent });
  if (input.type === "text") return make("span", { className: "value", textContent: input.value || input.placeholder });
  return make("span", { className: `mark ${input.type}${input.checked ? " on" : ""}` });
}

/** Gives `place` the plot, drawn for paper. That takes a moment, which a browser allows unless a script asked it to print.
 * Until then it has the plot as it is on screen. */
function fill(/** @type {Element} */ place, /** @type {Element} */ figure, /** @type {number[]} */ [width, height], markers = 1) {
  const [plot, canvas] = [plotIn(figure), make("canvas", { width: width * SHARPNESS, height: height * SHARPNESS })];
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  if (plot.view && plot.element.offsetHeight) {
    const onScreen = sharpCopy(plot.view);
    const scale = Math.min(canvas.width / onScreen.width, canvas.height / onScreen.height);
    ctx.fillStyle = getComputedStyle(document.body).backgroundColor;
    ctx.fillRect(0, 0, canvas.width, canvas.height);
    ctx.drawImage(onScreen, 0, 0, scale * onScreen.width, scale * onScreen.height);
  }
  const drawing = plot.onPaper(width, height, { type: 0.9, markers });
  async function paint(/** @type {CanvasRenderingContext2D} */ context) {
    const drawn = await drawing;
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(drawn, 0, 0);
  }
  paint(ctx);
  // Firefox copies the page at once, but waits for a canvas that has this.
  Object.assign(canvas, { mozPrintCallback: (job) => paint(job.context).finally(() => job.done()) });
  return place.appendChild(canvas);
}

function printable(/** @type {Element} */ part) {
  const twin = copy(part);
  /** @type {(selector: string) => [Control, Control][]} */
  const pairs = (selector) => all(twin, selector).map((each, i) => [all(part, selector)[i], each]);
  const figures = pairs(".figure");
  for (const [input, each] of pairs("select, input:not([type=range])")) each.replaceWith(written(input));
  for (const { nextSibling: next } of all(twin, ".asking [data-try]")) if (next instanceof Text) next.data = next.data.replace(/^\. /, "");
  for (const each of all(twin, ONLY_ON_SCREEN)) each.remove();
  twin.querySelector(".widget")?.prepend(...all(twin, ".intro"));
  for (const each of [twin, ...all(twin, "[class]")]) each.classList.remove(...STATES);
  for (const [figure, each] of figures.filter(([, each]) => twin.contains(each))) {
    const [place, alone] = [all(each, ".plot")[0], each.matches(".picture > *, :is(.beneath, .abreast) > :only-child")];
    place.replaceChildren();
    const lesser = each.matches(".beneath > *, .figure ~ *");
    fill(place, figure, alone ? [WIDE[0], lesser ? HALF[1] : WIDE[1]] : HALF, alone ? 0.9 : 0.75);
  }
  return twin;
}

function tidy() {
  for (const each of added.splice(0)) each.remove();
  applyDisplay();
}

addEventListener("beforeprint", () => {
  tidy();
  const [lesson, embed] = [all(document, "main > .lesson")[0], root.matches(".embed")];
  if (!lesson?.firstChild || document.querySelector("#homework-dialog[open]")) return; // which prints its own page
  if (embed && parent !== window) {
    // A frame is no taller on paper, so it keeps its layout, and only its plots are redrawn.
    for (const figure of all(lesson, ".figure")) {
      const { element } = plotIn(figure);
      if (element.offsetHeight) added.push(fill(element, figure, [element.offsetWidth, element.offsetHeight]));
    }
    root.dataset.theme = "light";
    return;
  }
  const parts = all(lesson, embed ? ".part.shown" : ".part").map(printable);
  const heading = make("p", { className: "running-head", textContent: [document.title, display.student].filter(Boolean).join(" · ") });
  added.push(layOnPaper("to-print", lesson, [heading, ...parts], REM));
});
addEventListener("afterprint", tidy);
