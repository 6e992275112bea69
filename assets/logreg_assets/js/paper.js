// What is saved or printed is laid out apart from the page, so that it is the same from any screen, mode and theme.

import { all, boot, make } from "./dom.js";

/** Dots for each CSS pixel, of which an inch has 96. */
export const SHARPNESS = 4;

export const inPaperColors = (/** @type {string} */ text) => text.replace(/#[\da-f]{6}/g, (color) => boot.paper[color] ?? color);

/** The page's own styles, less those for a screen's size. In a shadow tree, those for its modes match nothing. */
function paperStyles(/** @type {number} */ rem) {
  return inPaperColors(all(document.head, "style")[0].textContent)
    .replace(/\/\*.*?\*\//gs, "")
    .replace(/@media[^{]*/g, "@media not all")
    .replace(/:root(?=\s*\{)/g, ":host")
    .replace(/([\d.]+)rem\b/g, (_, size) => `${size * rem}px`);
}

/** Puts copies of parts of a lesson in a place of their own, which the caller removes.
 * @param {string} purpose its class @param {Element} lesson @param {Element[]} copies @param {number} rem in pixels */
export function layOnPaper(purpose, lesson, copies, rem) {
  const host = make("div", { className: purpose, inert: true });
  const paper = make("div", { className: `paper ${[...lesson.classList].filter((name) => name.startsWith("in-")).join(" ")}` });
  paper.append(...copies);
  for (const each of all(paper, "[style]")) each.setAttribute("style", inPaperColors(String(each.getAttribute("style"))));
  host.attachShadow({ mode: "open" }).append(make("style", { textContent: paperStyles(rem) }), paper);
  document.body.append(host);
  return host;
}

export const copy = (/** @type {Element} */ element) => /** @type {HTMLElement} */ (element.cloneNode(true));

export const plotIn = (/** @type {Element} */ figure) =>
  /** @type {import("./plot.js").Plot} */ (/** @type {any} */ (figure.querySelector(".plot")).plot);
