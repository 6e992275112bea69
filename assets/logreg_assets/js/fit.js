// Fits a scene to a screen that has no page to grow into: an embed, or Present. See modes.css.

import { all, on, root } from "./dom.js";

const PICTURE = ".picture :is(.abreast, .sheet, .code), .picture > .figure > .plot";
const PIECES = ".panel > *, .picture > :not(.figure, .beneath, .abreast, .sheet, .code), .beneath > *";
const ESSENTIAL = ".intro, .readouts, .warning, .badge, :not(.options, .scrubber):has([type=range], [type=radio], [type=file], .primary)";
const TELLING = ".status, .worked, :has(table, .columns, [type=checkbox])";
const PICTURE_SHARE = { telling: 0.33, other: 0.42 }; // of the height, which such a piece must leave it

/** On a narrow screen, leaves the essentials and whatever else the picture has room for. */
function fold(/** @type {HTMLElement} */ scene) {
  const pieces = all(scene, PIECES).filter((piece) => !piece.matches(ESSENTIAL));
  for (const piece of pieces) piece.classList.add("folded");
  const picture = all(scene, PICTURE).find((each) => each.offsetHeight);
  const height = parseFloat(getComputedStyle(scene).minHeight);
  const share = (piece) => PICTURE_SHARE[piece.matches(TELLING) ? "telling" : "other"];
  for (const piece of pieces.sort((a, b) => share(a) - share(b))) {
    if (piece.matches(".options, .scrubber, .roomy-only")) continue;
    piece.classList.remove("folded");
    const cramped = scene.offsetHeight > height + 1 || (picture && picture.offsetHeight < share(piece) * height);
    piece.classList.toggle("folded", Boolean(cramped));
  }
}

// On a wide screen the options open under the picture, which gives up that much of its height.
const openOptions = new ResizeObserver((entries) => {
  for (const { target, borderBoxSize } of entries) {
    /** @type {HTMLElement} */ (target.closest(".widget")).style.setProperty("--options", `${borderBoxSize[0].blockSize}px`);
  }
});

// In Present, so do notices and the list of keys.
const [messages] = all(document, ".messages");
new ResizeObserver(() => root.style.setProperty("--messages", `${messages.offsetHeight}px`)).observe(messages);

export function fit(/** @type {HTMLElement} */ lesson) {
  for (const options of all(lesson, ".options > .stack")) openOptions.observe(options);
  for (const scene of all(lesson, ".one-screen .shown:not(.on-slide) .widget:has(> .unfold[aria-expanded=false])")) fold(scene);
}

on(document, "click", ".unfold", (button) => {
  const [scene, opening] = [/** @type {HTMLElement} */ (button.parentElement), button.ariaExpanded === "false"];
  button.ariaExpanded = String(opening);
  button.textContent = opening ? "Less" : "More";
  for (const options of all(scene, ".options")) options.toggleAttribute("open", opening);
  if (!opening) return fold(scene);
  // Not scrollIntoView, which would move the page around an embed as well.
  const seen = all(scene, PIECES).filter((piece) => piece.matches(ESSENTIAL));
  scrollBy(0, Math.max(...seen.map((piece) => piece.getBoundingClientRect().bottom)) - 0.55 * innerHeight);
});
