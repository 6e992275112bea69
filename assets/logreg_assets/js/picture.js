// A plot with its title and legend, as a PNG file that is 6.5 inches wide.

import { all, make } from "./dom.js";
import { copy, layOnPaper, plotIn, SHARPNESS } from "./paper.js";

const [WIDTH, PLOT_HEIGHT, MARGIN] = [6.5 * 96, 384, 8];
// A PNG's pHYs chunk, with its checksum: 15,118 dots to the meter, or 384 to the inch. It may follow the 33 bytes of header.
const RESOLUTION = "AAAACXBIWXMAADsOAAA7DgHMtqGD";

/** A legend is HTML, so the browser lays it out, and this traces its words, icons and swatches. */
function trace(/** @type {CanvasRenderingContext2D} */ ctx, /** @type {Element} */ element) {
  const [style, { x, y, width, height }] = [getComputedStyle(element), element.getBoundingClientRect()];
  if (!element.getClientRects().length && style.display !== "contents") return;
  ctx.save();
  if (element instanceof SVGPathElement) traceIcon(ctx, element, style);
  else traceBox(ctx, style, x, y, width, height);
  ctx.restore();
  for (const child of element.childNodes) {
    if (child instanceof Element) trace(ctx, child);
    else if (child instanceof Text) traceWords(ctx, child, style);
  }
}

/** @type {(ctx: CanvasRenderingContext2D, path: SVGPathElement, style: CSSStyleDeclaration) => void} */
function traceIcon(ctx, path, { fill, stroke, strokeWidth, strokeDasharray }) {
  const icon = /** @type {SVGSVGElement} */ (path.ownerSVGElement);
  const [{ x, y, width }, outline] = [icon.getBoundingClientRect(), new Path2D(path.getAttribute("d") ?? "")];
  const scale = width / icon.viewBox.baseVal.width;
  ctx.transform(scale, 0, 0, scale, x, y);
  Object.assign(ctx, { fillStyle: fill, strokeStyle: stroke, lineWidth: parseFloat(strokeWidth) });
  ctx.setLineDash((strokeDasharray.match(/[\d.]+/g) ?? []).map(Number));
  if (fill !== "none") ctx.fill(outline);
  if (stroke !== "none") ctx.stroke(outline);
}

/** @type {(ctx: CanvasRenderingContext2D, style: CSSStyleDeclaration, ...box: number[]) => void} */
function traceBox(ctx, style, x, y, width, height) {
  const colors = style.backgroundImage.match(/rgba?\(.*?\)/g) ?? [style.backgroundColor];
  const ramp = ctx.createLinearGradient(x, y, x + width, y);
  // A canvas blends through a clear color's own hue, where CSS does not, so each side keeps its own.
  colors.forEach((color, i) => {
    const [at, isClear] = [i / Math.max(colors.length - 1, 1), color.match(/[\d.]+/g)?.[3] === "0"];
    const sides = isClear && colors[i - 1] && colors[i + 1] ? [colors[i - 1], colors[i + 1]] : [];
    for (const stop of sides.length ? sides.map((side) => side.replace(/[\d.]+\)/, "0)")) : [color]) ramp.addColorStop(at, stop);
  });
  const [border, radius] = [parseFloat(style.borderTopWidth), style.borderTopLeftRadius];
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, parseFloat(radius) * (radius.endsWith("%") ? width / 100 : 1));
  Object.assign(ctx, { fillStyle: ramp, strokeStyle: style.borderTopColor, lineWidth: border });
  ctx.fill();
  if (border) ctx.stroke();
}

/** One at a time, since a line may break after any. @type {(ctx: CanvasRenderingContext2D, text: Text, style: CSSStyleDeclaration) => void} */
function traceWords(ctx, text, { color, fontStyle, fontWeight, fontSize, fontFamily }) {
  Object.assign(ctx, { fillStyle: color, font: `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}` });
  const range = new Range();
  for (const { 0: word, index } of text.data.matchAll(/\S+/g)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const { x, y, width } = range.getBoundingClientRect();
    ctx.fillText(word, x, y + ctx.measureText(word).fontBoundingBoxAscent, width + 1);
  }
}

async function withResolution(/** @type {HTMLCanvasElement} */ canvas) {
  /** @type {Blob} */ const png = await new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("No room for the picture")))),
  );
  const chunk = Uint8Array.from(atob(RESOLUTION), (letter) => letter.charCodeAt(0));
  return new Blob([png.slice(0, 33), chunk, png.slice(33)], { type: png.type });
}

/** With `onlyData`, it has nothing that tells of the model, not even a title. */
export async function pictureOf(/** @type {Element} */ figure, /** @type {boolean} */ onlyData) {
  const plot = plotIn(figure);
  const [title, keys] = [make("div", {}), make("div", {})];
  if (!onlyData) title.append(...all(figure, ".plot-title").map(copy));
  keys.append(...all(figure, ".caption > .legend, .legend.on-paper").map(copy));
  if (onlyData) for (const key of all(keys, ".of-model, .of-line")) key.remove();
  const drawn = await plot.onPaper(WIDTH - 2 * MARGIN, PLOT_HEIGHT, { onlyData, type: "small" in plot.element.dataset ? 14 / 12 : 1 });
  drawn.style.cssText = `display: block; width: ${drawn.width / SHARPNESS}px`;
  const sheet = make("div", { className: "saved", style: `width: ${WIDTH}px; padding: ${MARGIN}px` });
  sheet.append(title, drawn, keys);
  const host = layOnPaper("to-save", figure.closest(".lesson") ?? figure, [sheet], 16);

  const [whole, place] = [sheet.getBoundingClientRect(), drawn.getBoundingClientRect()];
  const canvas = make("canvas", { width: WIDTH * SHARPNESS, height: Math.ceil(whole.height) * SHARPNESS });
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ctx.fillStyle = "white";
  ctx.fillRect(0, 0, canvas.width, canvas.height);
  ctx.drawImage(drawn, MARGIN * SHARPNESS, Math.round(place.y - whole.y) * SHARPNESS);
  ctx.setTransform(SHARPNESS, 0, 0, SHARPNESS, -whole.x * SHARPNESS, -whole.y * SHARPNESS);
  trace(ctx, sheet);
  host.remove();
  return withResolution(canvas);
}
