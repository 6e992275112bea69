// One Bokeh figure, laid out by Python, with its sources fed by frames.

import { forget, loaded, paintNow, readDocument, sharpCopy, toArray, tune } from "./bokeh.js";
import { boot, make, root } from "./dom.js";
import { notify } from "./notices.js";
import { inPaperColors } from "./paper.js";

const IN_PIXELS = ["size", "radius", "x_offset"];
const GRIPS = /\.(handles|grip)$/; // layers that are only there to be dragged

function scaled(value, factor) {
  if (value.field) return value; // a column, which is scaled as it arrives
  if (typeof value === "object") return { ...value, value: scaled(value.value, factor) };
  return typeof value === "string" ? `${parseFloat(value) * factor}px` : value * factor;
}

function restyled(/** @type {string} */ figure, /** @type {Look} */ look) {
  return JSON.parse(figure, (key, value) => {
    if (look.dark && typeof value === "string" && Object.hasOwn(boot.dark, value)) return boot.dark[value];
    if (key.endsWith("line_width")) return scaled(value, look.lines);
    if (key === "size") return scaled(value, look.markers);
    if (key.startsWith("min_border")) return Math.round(value * look.type);
    return /font_size$|_offset$/.test(key) ? scaled(value, look.type) : value;
  });
}

function unpacked(column) {
  if (Array.isArray(column)) return column[0]?.dtype ? column.map(unpacked) : column;
  const text = atob(column.data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return toArray(bytes.buffer, column);
}

function sayMissing() {
  root.classList.add("without-plots");
  const folder = "python" in boot ? " and that the “lab” folder is beside this page" : "";
  notify(`The file that draws the plots did not load. Check the connection${folder}, then reload.`);
}

export class Plot {
  entries = new Map(); // all that frames have said, to fill the figure when it is mounted
  sources = new Map();
  mounted = Promise.resolve();
  markers = 1; // their scale
  paintIsDue = false;
  axesMoved = false;
  onlyData = false;
  isForPaper = false;

  constructor(/** @type {HTMLElement} */ element, /** @type {string} */ figure) {
    this.element = Object.assign(element, { plot: this });
    this.figure = figure;
  }

  mount(/** @type {Look} */ look) {
    // One that is switched off costs nothing until it is first drawn.
    this.waiting = !this.look && !this.entries.size && this.element.closest(".figure[hidden]") ? look : null;
    if (this.waiting) return this.mounted;
    const key = JSON.stringify(look);
    if (key !== this.look) this.mounted = this.mounted.then(() => this.#build(look));
    this.look = key;
    return this.mounted;
  }

  async #build(/** @type {Look} */ look) {
    if (!(await loaded)) return sayMissing();
    this.#clear();
    this.markers = look.markers;
    this.doc = readDocument(restyled(this.figure, look).doc);
    this.doc.config.notifications = null;
    this.sources = new Map([...this.doc.all_models].map((model) => [model.name, model]));
    for (const [name, value] of this.entries) this.#fill(name, value);
    this.#showLayers();

    const holder = make("div", { inert: true }); // input goes to the plot's own element instead
    this.element.replaceChildren(holder);
    this.views = await Bokeh.embed.add_document_standalone(this.doc, holder);
    this.view = this.views.get_one(this.doc.roots()[0]);
    tune(this.view, () => this.paintIsDue);
    this.paint();
  }

  #clear() {
    this.views?.clear();
    forget(this.doc);
    this.view = null;
  }

  /** Draws it afresh for paper, at a size in pixels, so that nothing depends on the screen or the theme. */
  async onPaper(/** @type {number} */ width, /** @type {number} */ height, { onlyData = false, type = 1, markers = 1 } = {}) {
    const room = make("div", { style: `position: fixed; top: 0; right: 200vw; width: ${width}px; height: ${height}px` });
    const twin = Object.assign(new Plot(room, inPaperColors(this.figure)), { onlyData, isForPaper: true });
    for (const [name, value] of this.entries) {
      if (!GRIPS.test(name)) twin.entries.set(name, value.color ? { ...value, color: value.color.map?.(inPaperColors) ?? [] } : value);
    }
    const { axes } = this.element.dataset;
    if (axes) twin.entries.set("axes", { ...this.entries.get("axes"), titles: JSON.parse(axes) });
    room.className = "plot";
    document.body.append(room);
    try {
      await twin.mount({ dark: false, type, markers, lines: markers });
      return sharpCopy(twin.view);
    } finally {
      twin.#clear();
      room.remove();
    }
  }

  /** Leaves out the model, if the plot has data to show without it. */
  showOnlyData(/** @type {boolean} */ onlyData) {
    if (onlyData === this.onlyData) return;
    [this.onlyData, this.axesMoved] = [onlyData, true];
    this.#showLayers();
    this.paint();
  }

  #showLayers() {
    const layers = this.doc?.roots()[0].renderers ?? [];
    // A step may still point at a marker of the lesson's own, which a saved picture leaves out.
    const isData = ({ tags, level }) => tags.includes("data") || (level === "overlay" && !this.isForPaper);
    for (const layer of layers) layer.visible = !(this.onlyData && layers.some(isData)) || isData(layer);
  }

  update(/** @type {string} */ name, value) {
    this.paintIsDue = true;
    this.entries.set(name, value);
    if (name.endsWith(".handles")) this.element.toggleAttribute("data-handles", "data" in value.x);
    if (this.waiting) this.mount(this.waiting);
    if (this.doc) this.#fill(name, value);
  }

  #fill(/** @type {string} */ name, value) {
    if (name !== "axes") {
      const columns = Object.entries(value).map(([key, column]) => [key, unpacked(column)]);
      for (const column of columns) {
        if (IN_PIXELS.includes(column[0])) column[1] = Array.from(column[1], (size) => size * this.markers);
      }
      this.sources.get(name).setv({ data: Object.fromEntries(columns) }, { check_eq: false });
      return;
    }
    this.axesMoved = true;
    const figure = this.doc.roots()[0];
    if (value.box) {
      const [left, right, bottom, top] = value.box;
      figure.x_range.setv({ start: left, end: right });
      figure.y_range.setv({ start: bottom, end: top });
    }
    if (value.titles) [figure.below[0].axis_label, figure.left[0].axis_label] = value.titles;
  }

  paint() {
    this.paintIsDue = false;
    if (!this.view) return;
    paintNow(this.view, this.axesMoved);
    this.axesMoved = false;
  }

  /** Whether a pointer is within the axes, or near enough for a point at their edge. */
  holds(/** @type {PointerEvent} */ event) {
    const corner = this.element.getBoundingClientRect();
    return Boolean(this.view?.frame.bbox.grow_by(4).contains(event.clientX - corner.left, event.clientY - corner.top));
  }

  #reach(/** @type {PointerEvent} */ event) {
    // Where a press can also add a point, a long reach would leave no room between them.
    return "drag" in this.element.dataset ? 12 * this.markers : event.pointerType === "touch" ? 22 : 13;
  }

  /** Whether a pointer is on a "handle" or on the "line" through them, if the plot has any. */
  grip(/** @type {PointerEvent} */ event) {
    if (!("handles" in this.element.dataset && this.holds(event))) return "";
    const { x_scale, y_scale } = this.view.frame;
    const { left, top } = this.element.getBoundingClientRect();
    const { x, y } = this.sources.get(`${this.element.dataset.chart}.handles`).data;
    const offsets = Array.from(x, (_, i) => [left + x_scale.compute(x[i]) - event.clientX, top + y_scale.compute(y[i]) - event.clientY]);
    if (offsets.some((offset) => Math.hypot(...offset) <= this.#reach(event))) return "handle";
    const [[x1, y1], [x2, y2]] = offsets;
    return Math.abs(x1 * y2 - x2 * y1) <= this.#reach(event) * Math.hypot(x2 - x1, y2 - y1) ? "line" : "";
  }

  /** A pointer's place in the plot's own units, and how far a touch reaches there. */
  locate(/** @type {PointerEvent} */ event) {
    if (!this.view) return null;
    const { x_scale, y_scale } = this.view.frame;
    const corner = this.element.getBoundingClientRect();
    const [across, down] = [event.clientX - corner.left, event.clientY - corner.top];
    const reach = this.#reach(event);
    const [x, y] = [x_scale.invert(across), y_scale.invert(down)];
    return { x, y, reach_x: x_scale.invert(across + reach) - x, reach_y: y_scale.invert(down - reach) - y };
  }
}
