// Everything that reaches inside Bokeh, and the reason why pyproject.toml caps its version.

/** The page calls this once Bokeh's scripts have run. Ours do not wait for them to load. */
export let announceLoaded = () => {};
export const loaded = new Promise((resolve) => {
  announceLoaded = () => resolve(null);
});

export const readDocument = (json) => Bokeh.require("document").Document.from_json(json);

export const toArray = (/** @type {ArrayBuffer} */ bytes, kind) => Bokeh.require("core/util/ndarray").ndarray(bytes, kind);

export const newConnection = (address, token) => new (Bokeh.require("client/connection").ClientConnection)(address, token);

export function closeConnection(connection) {
  connection.closed_permanently = true; // or it would try again by itself
  connection.socket?.close();
}

/** Three things that Bokeh has no option for. @param {() => boolean} paintIsDue */
export function tune(view, paintIsDue) {
  // Unsmoothed, the shading is a grid of squares.
  const { ctx } = view.canvas_view.primary;
  ctx.imageSmoothingEnabled = true;
  Object.defineProperty(ctx, "imageSmoothingEnabled", { get: () => true, set() {} });
  // Its own paints wait on a timer and then on a frame, which halves the frame rate.
  const { schedule_paint } = view;
  view.schedule_paint = () => paintIsDue() || schedule_paint.call(view);
  // It prepares each layer five times over, and sorts out the points in view, for tools that these plots do not have.
  const idle = { set_data() {}, set_visuals() {}, after_visuals() {}, after_lazy_visuals() {}, map_data() {} };
  for (const layer of view.renderer_views.values()) {
    for (const unused of ["decimated", "selection", "nonselection", "muted"]) Object.assign(layer[`${unused}_glyph`] ?? {}, idle);
    if (layer.glyph) layer.glyph._mask_data = undefined;
  }
  view.invalidate_painters();
}

export function paintNow(view, /** @type {boolean} */ axesMoved) {
  view.invalidate_dataranges = false; // every range is fixed, and checking means measuring the axes
  if (axesMoved) view.repaint();
  else view.paint();
}
