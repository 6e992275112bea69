// The presenter's keys and clicker. They work only while presenting, and yield to any input that uses them.

import { display } from "./display.js";
import { all, byId, on, root } from "./dom.js";
import { clearNotices, dialog } from "./notices.js";
import { current } from "./screen.js";
import { showCodeToRoom } from "./share.js";
import { showSlide, toggleWords, toQuestion, turnSlide } from "./slides.js";

// Clickers differ in which pair they send.
const FORWARD = ["pagedown", "arrowright", "arrowdown", " "];
const BACK = ["pageup", "arrowleft", "arrowup", "backspace"];
/** What has the focus only because it was clicked. It must not keep the clicker's keys. @type {Element | null} */
let clicked = null;

function wantsKey(/** @type {Element} */ focused, /** @type {string} */ key) {
  if (key === "f5") return false;
  if (focused.matches("input[type=text], textarea")) return !key.startsWith("page");
  if (focused === clicked) return false;
  if (key === " ") return focused.matches("button, [role=button], summary, input, select");
  if (key.startsWith("arrow")) return focused.matches("[type=range], [type=radio], select, .scrolls, .plot");
  return key.startsWith("page") && focused.matches("[type=range], .scrolls");
}

const press = (/** @type {string} */ selector) =>
  current
    .find(selector)
    .find((button) => button.offsetParent)
    ?.click();

/** Moves Replay, even on a slide that does not show it. */
function replay(/** @type {number} */ by) {
  const [slider] = current.find(".shown .scrubber:not(.left-out) input");
  if (!slider) return;
  slider.valueAsNumber += by;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

const fillScreen = () => root.requestFullscreen?.().catch(() => {}); // a frame may not be allowed to

/** The list takes the place of More options, since both would leave no picture. */
function toggleKeys() {
  if (!dialog("keys").toggleAttribute("open")) return;
  for (const options of current.find(".part:not(.on-slide) .options")) options.removeAttribute("open");
}

/** @param {(offset: number) => boolean} toLesson goes to a neighbor, and says whether there is one */
export function listenToKeys(toLesson) {
  const each = (keys, command) => Object.fromEntries(keys.map((key) => [key, command]));
  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const commands = {
    ...each(FORWARD, ({ shiftKey }) => turnSlide(1, shiftKey, toLesson)),
    ...each(BACK, ({ shiftKey }) => turnSlide(-1, shiftKey, toLesson)),
    ...each([..."123456789"], ({ key }) => current.find(`[data-part="${key}"]`).length && showSlide({ part: Number(key), step: 0 })),
    ...each(["b", "."], () => root.classList.add("blank")),
    0: () => showSlide({ part: display.part, step: 0 }),
    t: () => press("button[name=train]"),
    s: () => press("button[name=step]"),
    r: () => press("button[name=reset]"),
    z: ({ shiftKey }) => replay(shiftKey ? -10 : -1),
    x: ({ shiftKey }) => replay(shiftKey ? 10 : 1),
    n: () => toLesson(1),
    p: () => toLesson(-1),
    q: toQuestion,
    a: () => press(".reveal"),
    w: toggleWords,
    c: showCodeToRoom,
    f: () => (document.fullscreenElement ? document.exitFullscreen() : fillScreen()),
    f5: fillScreen, // a clicker's Play button, which would otherwise reload the page
    "?": toggleKeys,
  };
  const respond = (/** @type {KeyboardEvent} */ event) => {
    const [key, focused] = [event.key?.toLowerCase(), /** @type {HTMLElement} */ (document.activeElement ?? document.body)];
    if (key === "tab") clicked = null;
    if (!display.present || event.ctrlKey || event.metaKey || event.altKey) return;
    const [isCommand, turns] = [Object.hasOwn(commands, key), FORWARD.includes(key) || BACK.includes(key)];
    if (root.matches(".blank")) root.classList.remove("blank");
    else if (dialog("qr").open && (turns || key === "c")) dialog("qr").close();
    else if (all(document, "dialog:modal").length) return;
    else if (key === "escape") {
      dialog("keys").close();
      return clearNotices();
    } else if (!isCommand || wantsKey(focused, key)) return;
    else {
      if (turns && (focused === clicked || focused.matches("input, textarea"))) focused.blur(); // which sends what was typed
      commands[key](event);
    }
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", respond, { capture: true });
  addEventListener("pointerup", () => {
    root.classList.remove("blank");
    clicked = document.activeElement;
    setTimeout(() => (clicked = document.activeElement)); // a finger gives the focus only as it lifts
  });
  byId("show-keys").onclick = toggleKeys;
  on(document, "click", ".options summary", () => dialog("keys").close());
  on(document, "click", "[data-slide]", ({ dataset }, { shiftKey }) => turnSlide(dataset.slide === "1" ? 1 : -1, shiftKey, toLesson));
}
