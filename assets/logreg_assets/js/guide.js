// The steps pass beside the widget, which stays in view and shows only what the step being read is about. See guide.css.

import { display } from "./display.js";
import { all, on } from "./dom.js";
import { asked } from "./quiz.js";
import { channel, current, watchers } from "./screen.js";

const ALWAYS_SHOWN = ".intro, .badge, .warning";
const FOCUSABLE = "input, select, summary, button, [tabindex='0']";
const stacked = matchMedia("(max-width: 699px)"); // the steps are under the widget
/** The step that the visitor turned to. It holds until they scroll away from it.
 * @type {{step: HTMLElement, top: number} | null} */
let chosen = null;

/** @type {(within: ParentNode) => HTMLElement[]} */
const stepsIn = (within) => all(within, ".stepped .step:not([hidden])");
const partOf = (/** @type {Element} */ element) => /** @type {HTMLElement} */ (element.closest(".part"));
const widgetOf = (/** @type {HTMLElement} */ part) => all(part, ".widget")[0];
const topOf = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
const namesIn = (/** @type {HTMLElement | undefined} */ step) => step?.dataset.with?.split(" ") ?? [];
const controlsOf = (/** @type {HTMLElement} */ part) => all(widgetOf(part), FOCUSABLE).filter((control) => control.offsetParent);

function piecesOf(/** @type {HTMLElement} */ step) {
  const named = (name) => all(widgetOf(partOf(step)), `[data-control="${name}"], [data-bind="${name}"], button[name="${name}"]`)[0];
  return namesIn(step).map((name) => /** @type {HTMLElement} */ (named(name).closest(".readouts > div") ?? named(name)));
}

function showOnly(/** @type {HTMLElement} */ within, /** @type {HTMLElement[]} */ pieces) {
  for (const child of all(within, ":scope > *")) {
    if (pieces.includes(child)) continue;
    if (!pieces.some((piece) => child.contains(piece))) child.classList.add("unreached");
    else {
      if (child.matches("details:not([open])")) Object.assign(child, { open: true }).classList.add("opened-by-step");
      showOnly(child, pieces);
    }
  }
}

/** With no step, the widget is whole. */
function reveal(/** @type {HTMLElement} */ part, /** @type {HTMLElement | undefined} */ step) {
  const [widget, steps] = [widgetOf(part), stepsIn(part)];
  for (const piece of all(widget, ".unreached, .opened-by-step")) {
    if (piece.matches(".opened-by-step")) piece.removeAttribute("open");
    piece.classList.remove("unreached", "opened-by-step");
  }
  for (const each of steps) each.ariaCurrent = each === step ? "step" : null;
  part.classList.toggle("guided", Boolean(step) && !display.present);
  const bare = Boolean(step?.hasAttribute("data-bare"));
  widget.classList.toggle("bare", bare);
  for (const plot of current.plots?.values() ?? []) if (widget.contains(plot.element)) plot.showOnlyData(bare);
  if (!step) return;
  const pieces = piecesOf(step);
  const first = pieces.find((piece) => piece.matches(".figure"));
  const fits = (piece) => !(stacked.matches && piece.matches(".figure") && piece !== first && !piece.closest(".abreast")?.contains(first));
  if (pieces.length) showOnly(widget, [...pieces.filter(fits), ...all(widget, ALWAYS_SHOWN)]);
  const whole = stepsIn(current.element);
  all(widget, ".step-count")[0].textContent = `${whole.indexOf(step) + 1} of ${whole.length}`;
  for (const button of all(widget, "[data-turn]")) button.ariaDisabled = String(!whole[whole.indexOf(step) + Number(button.dataset.turn)]);
}

/** Where the words have room to begin, from the top of the window. */
const ceiling = () => parseFloat(getComputedStyle(current.element).getPropertyValue("--ceiling")) || 0;

function stepBeingRead(/** @type {HTMLElement} */ part) {
  const steps = stepsIn(part);
  if (asked) return part.contains(asked) ? asked : undefined;
  if (display.present) return steps.find((step) => step === current.find(".step:not([hidden])")[current.slide - 1]);
  if (display.embed) return undefined;
  if (chosen && part.contains(chosen.step)) return chosen.step;
  const line = ceiling() + 0.45 * (innerHeight - ceiling());
  const reached = steps.findLast((step) => topOf(step) < line);
  if (current.stepsFirst) return reached ?? steps[0];
  // The whole widget comes first, and gives way once it has mostly been scrolled past.
  if (!part.matches(".guided")) part.style.setProperty("--head", `${widgetOf(part).offsetHeight}px`);
  const head = steps[0] ? topOf(steps[0]) - topOf(part) : 0;
  // A browser brings a control that is below the fold to the middle of the window, and that must not take it away.
  const share = head > innerHeight + 40 && !stacked.matches ? 0.45 : 0.72;
  const passed = steps[0] && topOf(steps[0]) < share * Math.min(innerHeight, head);
  return passed && part.getBoundingClientRect().bottom > 60 ? (reached ?? steps[0]) : undefined;
}

export function followSteps(afresh = false) {
  if (!current?.plots) return;
  const typing = document.activeElement?.matches(".step [type=text]"); // a phone's keyboard scrolls the page
  const moved = chosen && Math.abs(topOf(chosen.step) - chosen.top) > (typing ? innerHeight / 2 : 60);
  if (moved || !chosen?.step.isConnected) chosen = null;
  const parts = current.find(".stepped");
  current.element.classList.toggle("steps-first", current.stepsFirst);
  const reading = parts.map((part) => {
    const step = stepBeingRead(part);
    if (afresh || step !== all(part, ".step[aria-current]")[0]) reveal(part, step);
    return step;
  });
  const names = reading.flatMap((step) => (step?.hasAttribute("data-bare") ? [...namesIn(step), "bare"] : namesIn(step))).join(" ");
  if (names !== (current.inStep ?? current.memos.guide ?? "")) channel.send({ stage: current, name: "guide", value: names, supersedes: true });
  current.inStep = names;
  if (display.embed || display.present) return;
  const inView =
    chosen?.step ??
    reading[
      Math.max(
        parts.findLastIndex((part) => topOf(part) < innerHeight / 2),
        0,
      )
    ];
  const step = inView ? stepsIn(current.element).indexOf(inView) + 1 : 0;
  if (step !== current.step) {
    current.step = step;
    watchers.link(true);
  }
}

function choose(/** @type {HTMLElement} */ step) {
  chosen = { step, top: topOf(step) };
  followSteps();
}

/** From 1. The steps come first from then on. */
export function goToStep(/** @type {number} */ number) {
  const steps = stepsIn(current.element);
  const step = steps[Math.min(number, steps.length) - 1];
  if (!step) return;
  current.stepsFirst = true;
  current.element.classList.remove("left-steps");
  chosen = null;
  followSteps();
  scrollTo(0, step === steps[0] ? 0 : scrollY + topOf(step) - ceiling());
  choose(step);
}

/** Leaves out each step that is about a control which the link hides. */
export function dropHiddenSteps() {
  const isHiddenControl = (piece) => piece.closest(".left-out") && piece.querySelector("input, select, button:not(.caption *)");
  for (const step of current.find(".step")) step.hidden = piecesOf(step).some(isHiddenControl);
}

function showWhole(/** @type {HTMLElement} */ part) {
  const [back, number] = [all(part, ".back-to-step")[0], stepsIn(current.element).indexOf(all(part, ".step[aria-current]")[0]) + 1];
  for (const button of current.find(".back-to-step")) Object.assign(button, { value: number, textContent: `Back to step ${number}` });
  current.stepsFirst = false;
  current.element.classList.remove("steps-first");
  current.element.classList.add("left-steps");
  chosen = null;
  for (const each of current.find(".stepped")) reveal(each, undefined);
  scrollTo(0, part.previousElementSibling ? scrollY + topOf(part) : 0);
  followSteps();
  back.focus({ preventScroll: true });
}

on(document, "click", "[data-turn]", (button) => {
  const now = stepsIn(current.element).indexOf(all(partOf(button), ".step[aria-current]")[0]) + 1;
  if (button.ariaDisabled === "true") return;
  goToStep(now + Number(button.dataset.turn));
  if (chosen) all(partOf(chosen.step), `[data-turn="${button.dataset.turn}"]`)[0].focus({ preventScroll: true });
});
on(document, "click", ".show-whole", (button) => showWhole(partOf(button)));
on(document, "click", ".back-to-step", ({ value }) => {
  goToStep(Number(value));
  chosen?.step.focus({ preventScroll: true });
});
on(document, "click", ".to-controls", (button) => {
  const controls = controlsOf(partOf(button));
  (controls.find((control) => !control.closest(".intro")) ?? controls[0]).focus({ preventScroll: true });
});
// On a click and not on a press, which a finger also makes as it begins to scroll.
on(document, "click", ".stepped .step", choose);
on(document, "focusin", ".stepped .step", (step) => requestAnimationFrame(() => step.isConnected && step.matches(":focus-within") && choose(step)));
// Tab would otherwise lead from the widget to the first step, and lose the reader's place.
on(document, "keydown", ".guided .widget", (widget, event) => {
  const last = controlsOf(partOf(widget)).at(-1);
  if (event.key !== "Tab" || event.shiftKey || !(event.target === last || (last?.type === "radio" && event.target.name === last.name))) return;
  event.preventDefault();
  all(partOf(widget), ".step[aria-current]")[0].focus({ preventScroll: true });
});
addEventListener("scroll", () => followSteps(), { passive: true });
