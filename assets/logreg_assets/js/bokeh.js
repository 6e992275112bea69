// Everything that reaches inside Bokeh, and the reason why pyproject.toml caps its version.

import { overlap, place } from "./labels.js";
import { SHARPNESS } from "./paper.js";

/** The page calls this once Bokeh's script has run, or failed. Ours do not wait for it to load. */
export let announceLoaded = () => {};
/** Whether Bokeh is there. @type {Promise<boolean>} */
export const loaded = new Promise((resolve) => {
  announceLoaded = () => {
    const isThere = "Bokeh" in globalThis;
    if (isThere) letPlotsGo();
    resolve(isThere);
  };
});

/** In Bokeh 3.9 a plot never stops listening to the viewport, which keeps it and its canvases in memory. */
function letPlotsGo() {
  const { prototype } = Bokeh.require("models/plots/plot_canvas").PlotView;
  const { connect_signals } = prototype;
  prototype.connect_signals = function () {
    const life = new AbortController();
    this.removed.connect(() => life.abort());
    const viewport = visualViewport ?? new EventTarget();
    viewport.addEventListener = (type, listener) => EventTarget.prototype.addEventListener.call(viewport, type, listener, { signal: life.signal });
    connect_signals.call(this);
    Reflect.deleteProperty(viewport, "addEventListener");
  };
}

export const readDocument = (json) => Bokeh.require("document").Document.from_json(json);

/** Bokeh keeps every document in a list, and on a timer of half a minute. */
export function forget(doc) {
  doc?._cancel_recompute_all_models();
  const { documents } = Bokeh.require("document");
  if (documents.includes(doc)) documents.splice(documents.indexOf(doc), 1);
}

export const toArray = (/** @type {ArrayBuffer} */ bytes, kind) => Bokeh.require("core/util/ndarray").ndarray(bytes, kind);

/** Unsmoothed, the shading is a grid of squares. */
function keepSmooth(/** @type {CanvasRenderingContext2D} */ ctx) {
  ctx.imageSmoothingEnabled = true;
  Object.defineProperty(ctx, "imageSmoothingEnabled", { get: () => true, set() {} });
}

/** Three things that Bokeh has no option for. @param {() => boolean} paintIsDue */
export function tune(view, paintIsDue) {
  keepSmooth(view.canvas_view.primary.ctx);
  // Its own paints wait on a timer and then on a frame, which halves the frame rate.
  const { schedule_paint } = view;
  view.schedule_paint = () => paintIsDue() || schedule_paint.call(view);
  // It prepares each layer five times over, and sorts out the points in view, for tools that these plots do not have.
  const idle = { set_data() {}, set_visuals() {}, after_visuals() {}, after_lazy_visuals() {}, map_data() {} };
  for (const layer of view.renderer_views.values()) {
    for (const unused of ["decimated", "selection", "nonselection", "muted"]) Object.assign(layer[`${unused}_glyph`] ?? {}, idle);
    if (layer.glyph) layer.glyph._mask_data = undefined;
  }
  takeOverLabels(view);
  fitAxisTitles(view);
  view.invalidate_painters();
}

const isStill = (layer) => layer.model.level === "overlay";

/** Bokeh lets a label run off the plot, into another label or under a marker. */
function takeOverLabels(view) {
  const layersOf = (...types) => [...view.renderer_views.values()].filter((layer) => types.includes(layer.glyph?.model.type));
  // The still ones choose first, since they are not repainted when the others move.
  const layers = layersOf("Text").sort((a, b) => Number(isStill(b)) - Number(isStill(a)));
  const markers = layersOf("Scatter", "Wedge").filter(isStill);
  if (!layers.length) return;
  const paintLabels = layers[0].glyph._paint;
  for (const { glyph } of layers) glyph._paint = () => {};

  let labels = [];
  let lifted = false; // onto the markers' canvas, which then has to be repainted with them
  const { _actual_paint } = view;
  view._actual_paint = () => {
    const wasLifted = lifted;
    labels = arrangeLabels(view, layers);
    lifted = labels.some(({ layer, spot }) => !isStill(layer) && markers.some(({ glyph }) => touches(spot, glyph, view.frame)));
    if (lifted || wasLifted) view._invalidate_all = true;
    _actual_paint.call(view);
  };
  for (const [method, onTop] of Object.entries({ _paint_primary: false, _paint_overlays: true })) {
    const paintCanvas = view[method];
    view[method] = (ctx) => {
      paintCanvas.call(view, ctx);
      for (const { layer, i, spot, scale, x, y } of labels) {
        if ((lifted || isStill(layer)) !== onTop) continue;
        ctx.save();
        ctx.transform(scale, 0, 0, scale, spot.x, spot.y);
        paintLabels.call(layer.glyph, ctx, [i], { sx: { [i]: x }, sy: { [i]: y } });
        ctx.restore();
      }
    };
  }
}

function arrangeLabels(view, layers) {
  const { bbox, x_scale, y_scale } = view.frame;
  const room = { x: bbox.x + 1, y: 1, width: view.canvas_view.bbox.width - bbox.x - 2, height: bbox.bottom - 2 };
  const labels = [];
  for (const layer of layers.filter(({ model }) => model.visible)) {
    const { glyph } = layer;
    for (let i = 0; i < glyph.swidth.length; i++) {
      const [sx, sy, width, height] = [x_scale.compute(glyph.x[i]), y_scale.compute(glyph.y[i]), glyph.swidth[i], glyph.sheight[i]];
      const [anchor, scale] = [glyph.anchor_.get(i), Math.min(1, room.width / width)];
      const [x, y] = [anchor.x * width - glyph.x_offset.get(i), anchor.y * height - glyph.y_offset.get(i)]; // its point, from its corner
      const wanted = { x: sx - scale * x, y: sy - scale * y, width: scale * width, height: scale * height };
      if (!overlap(wanted, room) && !bbox.contains(sx, sy)) continue; // it marks something out of view
      const taken = labels.map((label) => label.spot);
      const spot = place(wanted, room, taken);
      labels.push({ layer, i, spot, scale, x, y });
    }
  }
  return labels;
}

function touches(spot, markers, { x_scale, y_scale }) {
  for (let i = 0; i < markers.data_size; i++) {
    const size = markers.size?.get(i) ?? 2 * markers.radius.get(i);
    const [x, y] = [x_scale.compute(markers.x[i]) - size / 2, y_scale.compute(markers.y[i]) - size / 2];
    if (overlap(spot, { x, y, width: size, height: size })) return true;
  }
  return false;
}

/** A title that is longer than its axis is set narrower, in place of losing its ends. */
function fitAxisTitles(view) {
  for (const axis of view.axis_views) {
    const { _draw_axis_label } = axis;
    axis._draw_axis_label = (ctx, ...rest) => {
      const { width, height, top, hcenter, vcenter } = view.frame.bbox;
      ctx.save();
      ctx.font = axis.visuals.axis_label_text.font_value();
      const squeeze = (room) => Math.min(1, room / ctx.measureText(axis.model.axis_label ?? "").width);
      const [across, down] = axis.dimension === 0 ? [squeeze(width + top), 1] : [1, squeeze(height + top)];
      ctx.transform(across, 0, 0, down, hcenter * (1 - across), vcenter * (1 - down));
      _draw_axis_label.call(axis, ctx, ...rest);
      ctx.restore();
    };
  }
}

/** The plot as it stands, on one canvas that is sharp enough to print, whatever the screen. @returns {HTMLCanvasElement} */
export function sharpCopy(view) {
  const layer = Object.defineProperties(view.canvas_view.create_layer(), {
    pixel_ratio: { value: SHARPNESS },
    pixel_ratio_changed: { value: false },
  });
  layer.resize(view.canvas_view.bbox.width, view.canvas_view.bbox.height);
  const ctx = layer.prepare();
  keepSmooth(ctx);
  ctx.imageSmoothingQuality = "high";
  view._paint_primary(ctx);
  view._paint_overlays(ctx);
  layer.finish();
  return layer.canvas;
}

export function paintNow(view, /** @type {boolean} */ axesMoved) {
  view.invalidate_dataranges = false; // every range is fixed, and checking means measuring the axes
  if (axesMoved) view.repaint();
  else view.paint();
}
