// One Bokeh figure, laid out by Python, with its sources fed by frames.

function restyled(figure, look) {
  const factorFor = (key) =>
    key.endsWith("line_width") ? look.lines
    : key === "size" ? look.markers
    : /font_size$|_offset$|^min_border/.test(key) ? look.type
    : 0;
  const scaled = (value, factor) =>
    typeof value === "object" ? { ...value, value: scaled(value.value, factor) }
    : typeof value === "string" ? `${parseFloat(value) * factor}px`
    : value * factor;
  return JSON.parse(figure, (key, value) => {
    if (look.dark && typeof value === "string" && Object.hasOwn(boot.dark, value)) return boot.dark[value];
    const factor = factorFor(key);
    if (!factor) return value;
    return key.startsWith("min_border") ? Math.round(value * factor) : scaled(value, factor);
  });
}

function unpacked(column) {
  if (Array.isArray(column)) return column[0]?.dtype ? column.map(unpacked) : column;
  const text = atob(column.data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return Bokeh.require("core/util/ndarray").ndarray(bytes.buffer, column);
}

// Three things that Bokeh has no option for. They are why pyproject.toml caps its version.
function tune(view, paintIsDue) {
  // Unsmoothed, the shading is a grid of squares.
  const { ctx } = view.canvas_view.primary;
  ctx.imageSmoothingEnabled = true;
  Object.defineProperty(ctx, "imageSmoothingEnabled", { get: () => true, set() {} });
  // Its own paints wait on a timer and then on a frame, which halves the frame rate.
  const { schedule_paint } = view;
  view.schedule_paint = () => paintIsDue() || schedule_paint.call(view);
  // It prepares each layer five times over, and sorts out the points in view, for tools that
  // these plots do not have.
  const idle = { set_data() {}, set_visuals() {}, after_visuals() {}, after_lazy_visuals() {}, map_data() {} };
  for (const layer of view.renderer_views.values()) {
    for (const unused of ["decimated", "selection", "nonselection", "muted"]) Object.assign(layer[`${unused}_glyph`] ?? {}, idle);
    if (layer.glyph) layer.glyph._mask_data = undefined;
  }
}

class Plot {
  constructor(element, figure) {
    this.element = element;
    this.figure = figure;
    this.entries = new Map(); // all that frames have said, to fill the figure when it is mounted
    this.mounted = Promise.resolve();
    element.plot = this;
  }

  mount(look) {
    const key = JSON.stringify(look);
    if (key !== this.look) this.mounted = this.mounted.then(() => this.#build(look));
    this.look = key;
    return this.mounted;
  }

  async #build(look) {
    await librariesLoaded;
    this.views?.clear();
    this.view = null;
    this.doc = Bokeh.require("document").Document.from_json(restyled(this.figure, look).doc);
    this.doc.config.notifications = null;
    this.sources = new Map([...this.doc.all_models].map((model) => [model.name, model]));
    for (const [name, value] of this.entries) this.#fill(name, value);

    const holder = make("div", { inert: true }); // input goes to the plot's own element instead
    this.element.replaceChildren(holder);
    this.views = await Bokeh.embed.add_document_standalone(this.doc, holder);
    const view = this.views.get_one(this.doc.roots()[0]);
    tune(view, () => this.paintIsDue);
    this.view = view;
    view.invalidate_painters();
    this.paint();
  }

  update(name, value) {
    this.paintIsDue = true;
    this.entries.set(name, value);
    if (this.doc) this.#fill(name, value);
  }

  #fill(name, value) {
    if (name !== "axes") {
      const columns = Object.entries(value).map(([key, column]) => [key, unpacked(column)]);
      this.sources.get(name).setv({ data: Object.fromEntries(columns) }, { check_eq: false });
      return;
    }
    this.axesMoved = true;
    const figure = this.doc.roots()[0];
    const [left, right, bottom, top] = value.box;
    figure.x_range.setv({ start: left, end: right });
    figure.y_range.setv({ start: bottom, end: top });
    if (value.titles) [figure.below[0].axis_label, figure.left[0].axis_label] = value.titles;
  }

  paint() {
    this.paintIsDue = false;
    if (!this.view) return;
    this.view.invalidate_dataranges = false; // every range is fixed, and checking means measuring the axes
    if (this.axesMoved) this.view.repaint();
    else this.view.paint();
    this.axesMoved = false;
  }

  // A pointer's place in the plot's own units, and how far a touch reaches there.
  locate(event) {
    if (!this.view) return null;
    const { x_scale, y_scale } = this.view.frame;
    const corner = this.element.getBoundingClientRect();
    const [across, down] = [event.clientX - corner.left, event.clientY - corner.top];
    const reach = event.pointerType === "touch" ? 22 : 13;
    const [x, y] = [x_scale.invert(across), y_scale.invert(down)];
    return { x, y, reach_x: x_scale.invert(across + reach) - x, reach_y: y_scale.invert(down - reach) - y };
  }
}
