// Turns what the visitor does in a lesson into named events for Python.

import { beingTyped, paintTrack, sliderValue } from "./controls.js";
import { display } from "./display.js";
import { make, on } from "./dom.js";
import { listenForFiles } from "./files.js";
import { clearNotices } from "./notices.js";
import { dragWhileHeld, takeHold, unlessScrolling } from "./touch.js";

const PLOT_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", "Delete", "Backspace"];

// It stands under the step whose phrase was last tried, for as long as Undo would take back just that.
const takeBack = make("button", { type: "button", name: "undo", value: "once", className: "take-back", textContent: "Take it back" });

/** @typedef {(name: string, value: unknown, supersedes?: boolean) => void} Send */

function listenToControls(/** @type {Stage} */ stage, /** @type {Send} */ send, isAnswered) {
  const { element } = stage;
  const commit = (/** @type {Control} */ box) => beingTyped.delete(box) && send(box.name, box.value);

  on(element, "input", "input", (input) => {
    const { name, type, value, dataset } = input;
    if (type === "text") {
      if (input.closest("[data-question]")) send(name, value, true);
      beingTyped.add(input);
    } else if ("group" in dataset) {
      const ticked = stage.find(`[name="${name}"]:checked`).map((box) => box.value);
      send(name, ticked.join("_"));
    } else if (type === "checkbox") send(name, input.checked ? "1" : "0");
    else if (type === "radio") send(name, value);
    else if (type === "range") {
      const chosen = sliderValue(input);
      paintTrack(input);
      unlessScrolling(
        () => send(name, chosen, true),
        () => stage.restore(input),
      );
    }
  });
  on(element, "change", "select", (menu) => send(menu.name, menu.value));
  on(element, "change", "input", commit);
  on(element, "focusout", "[type=text]", (box) => (beingTyped.has(box) ? commit(box) : isAnswered(box.name) && stage.restore(box)));
  on(element, "keydown", "input", (box, { key }) => {
    if (key !== "Enter") return;
    commit(box);
    if (box.closest("[data-question]")) send(`${box.name}-check`, "");
    if (display.present && box.type === "text") box.blur(); // back to the presenter's keys
  });
  on(element, "click", "button[name]", ({ name, value, ariaDisabled }) => ariaDisabled !== "true" && send(name, value));
  on(element, "click", "[data-try]", (phrase) => {
    send("try", phrase.dataset.try);
    phrase.closest(".step")?.querySelector(".to-controls")?.before(takeBack);
    takeBack.onclick = () => phrase.focus({ preventScroll: true });
  });
  on(element, "keydown", "[data-try]", (phrase, event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    phrase.click();
  });
}

function listenToPlot(/** @type {string} */ name, /** @type {import("./plot.js").Plot} */ plot, /** @type {Send} */ send) {
  const { element } = plot;
  dragWhileHeld(element);
  const point = (kind, event) => {
    const place = plot.locate(event);
    if (place) unlessScrolling(() => send(name, { kind, ...place }, kind === "drag"));
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !plot.holds(event)) return;
    const grip = plot.grip(event);
    if (grip) takeHold(grip === "handle");
    point("press", event);
    if (grip || "drag" in element.dataset) element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId) && element.matches("[data-drag], [data-handles]")) point("drag", event);
    else element.classList.toggle("gripped", Boolean(plot.grip(event)));
  });
  element.addEventListener("keydown", (event) => {
    if (!PLOT_KEYS.includes(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    send(name, { kind: event.key, shift: event.shiftKey });
  });
}

export function listen(/** @type {Stage} */ stage, /** @type {Channel} */ channel, /** @type {() => void} */ onSend) {
  let [lastName, goesOn] = ["", false];
  for (const type of ["pointerdown", "focusin"])
    stage.element.addEventListener(
      type,
      () => {
        goesOn = false;
      },
      { capture: true },
    );
  /** @type {Send} */
  const send = (name, value, supersedes = false) => {
    // What was typed goes first, to whatever it was typed for.
    const box = /** @type {Control} */ (document.activeElement);
    if (box?.name !== name && beingTyped.delete(box)) channel.send({ stage, name: box.name, value: box.value });
    clearNotices();
    takeBack.remove();
    // One drag is one step for Undo. Python cannot tell where the next one on the same control begins.
    const begins = name === lastName && !(supersedes && goesOn) ? [{ stage, name: "begin", value: "" }] : [];
    [lastName, goesOn] = [name, true];
    channel.send(...begins, { stage, name, value, supersedes });
    onSend();
  };
  listenToControls(stage, send, (name) => !channel.isBusy(stage, name));
  listenForFiles(stage, channel);
  for (const [name, plot] of stage.plots ?? []) if (plot.element.matches("[role=application]")) listenToPlot(name, plot, send);
  addEventListener("keydown", (event) => {
    const focused = document.activeElement ?? document.body;
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== "z" || !stage.element.isConnected) return;
    if (beingTyped.has(focused) || focused.matches("textarea, [data-question] [type=text], dialog *")) return; // the browser's own undo
    event.preventDefault();
    send("undo", "");
  });
}
