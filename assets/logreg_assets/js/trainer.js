// In Present, the loss curve, the learning rate and Replay stand together, wherever the lesson keeps them.

import { display } from "./display.js";
import { all, make } from "./dom.js";
import { current } from "./screen.js";

const CURVE = ".figure[data-bind=curve]";
/** Where each piece came from. @type {WeakMap<Element, Comment>} */
const homes = new WeakMap();

function gather(/** @type {HTMLElement} */ widget) {
  const [curve] = all(widget, `.panel ${CURVE}`);
  const pieces = [curve, ...all(widget, "[data-control=rate]"), ...all(widget, ".scrubber")];
  if (!curve) return;
  const trainer = make("div", { className: "trainer" });
  (curve.closest(".options") ?? curve).before(trainer);
  homes.set(trainer, new Comment());
  trainer.before(homes.get(trainer) ?? "");
  // What a link hides with More options stays hidden.
  for (const piece of pieces.filter((each) => !each.parentElement?.closest(".left-out"))) {
    const home = new Comment();
    homes.set(piece, home);
    piece.replaceWith(home);
    trainer.append(piece);
  }
}

function disperse(/** @type {HTMLElement} */ trainer) {
  for (const piece of [...trainer.children]) homes.get(piece)?.replaceWith(piece);
  homes.get(trainer)?.remove();
  trainer.remove();
}

export function gatherTrainers() {
  const wanted = display.present && innerWidth >= 700; // a phone folds them away, as in an embed
  panels.disconnect();
  for (const widget of current.find(".widget")) {
    const [trainer] = all(widget, ".trainer");
    if (!trainer) wanted && gather(widget);
    else if (!wanted) disperse(trainer);
    else if (trainer.closest(".picture")) homes.get(trainer)?.after(trainer);
  }
}

/** A slide on which the model can be trained also shows how that is going, if it has the room. */
export function showCurveWithButtons() {
  const [trainer] = current.find(".on-slide .panel > .trainer");
  if (!trainer || !current.find(".on-slide :is([name=train], [name=step])").some((button) => button.offsetParent)) return;
  const added = [trainer, ...trainer.children].filter((piece) => piece.matches(".unreached"));
  for (const piece of added) piece.classList.remove("unreached");
  const panel = /** @type {HTMLElement} */ (trainer.parentElement);
  if (panel.scrollHeight > panel.clientHeight + 1) for (const piece of added) piece.classList.add("unreached");
}

/** If the panel cannot hold a curve that the room can read, it goes under the picture. */
export function makeRoomForCurve() {
  const [trainer] = current.find(".shown:not(.on-slide) .panel > .trainer");
  const panel = trainer?.parentElement;
  if (!panel) return;
  panels.observe(panel);
  if (panel.offsetHeight <= parseFloat(getComputedStyle(panel).minHeight) + 1) return;
  (current.find(".shown .beneath")[0] ?? current.find(".shown .picture")[0]).append(trainer);
}

// A table with more columns brings more sliders.
const panels = new ResizeObserver(() => requestAnimationFrame(makeRoomForCurve));
