// A finger on a slider or a plot may only be scrolling past. Nothing is sent until it is clear that it is not.

const SLOP = 8; // pixels
const HOLD_MS = 250; // a finger that rests this long on a plot takes hold, and may then drag any way

/** @type {{x: number, y: number, held: (() => void)[], undo?: () => void, scrolls?: boolean} | null} */
let unclear = null;
let holding = false;

function release() {
  const held = unclear?.scrolls ? [] : unclear?.held;
  if (!unclear?.scrolls) unclear = null;
  for (const action of held ?? []) action();
}

function scroll() {
  if (!unclear) return;
  unclear.scrolls = true;
  unclear.undo?.();
}

/** Does it now, or once the touch turns out to be a tap, a hold or a sideways drag. If it is a scroll, undoes it instead. */
export function unlessScrolling(/** @type {() => void} */ action, undo = () => {}) {
  if (!unclear) action();
  else if (unclear.scrolls) undo();
  else Object.assign(unclear, { undo }).held.push(action);
}

/** The finger that has just landed takes hold if it rests there. On a handle it need not rest. */
export function takeHold(/** @type {boolean} */ atOnce) {
  const touch = unclear;
  const hold = () => {
    holding = unclear === touch && !touch?.scrolls;
    if (holding) release();
  };
  if (touch && atOnce) hold();
  else if (touch) setTimeout(hold, HOLD_MS);
}

const listen = (type, handler) => addEventListener(type, handler, { capture: true });
listen("pointerdown", ({ pointerType, clientX, clientY, target }) => {
  const touch = pointerType === "mouse" ? null : { x: clientX, y: clientY, held: [] };
  [unclear, holding] = [touch, false];
  if (target.closest?.("[data-drag]")) takeHold(false);
});
listen("pointermove", ({ clientX, clientY }) => {
  if (!unclear || unclear.scrolls) return;
  const [across, down] = [Math.abs(clientX - unclear.x), Math.abs(clientY - unclear.y)];
  if (Math.max(across, down) > SLOP) (across > down ? release : scroll)();
});
listen("pointerup", release);
listen("pointercancel", scroll);
// A slider may yet report a value as the finger lifts. After that, input is from a key or a screen reader.
listen("touchend", () => {
  const ended = unclear;
  setTimeout(() => {
    if (unclear === ended) unclear = null;
  });
});

export function dragWhileHeld(/** @type {HTMLElement} */ plot) {
  for (const type of ["touchmove", "contextmenu"]) plot.addEventListener(type, (event) => holding && event.preventDefault(), { passive: false });
}
