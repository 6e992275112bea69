// Runs before the page does. It finds text that cannot be read, from the browser's own geometry.

const SLACK = 1.5; // pixels
const drawn = new WeakMap(); // by canvas: the words on it, and where their ink is

const pen = CanvasRenderingContext2D.prototype;
const { fillText, clearRect } = pen;
pen.clearRect = function (...area) {
  drawn.set(this.canvas, []);
  clearRect.apply(this, area);
};
pen.fillText = function (text, x, y) {
  const ink = this.measureText(text);
  const corner = (across, down) => this.getTransform().transformPoint({ x: x + across, y: y + down });
  const [a, b] = [corner(-ink.actualBoundingBoxLeft, -ink.actualBoundingBoxAscent), corner(ink.actualBoundingBoxRight, ink.actualBoundingBoxDescent)];
  const { c, d } = this.getTransform();
  const size = parseFloat(this.font.match(/[\d.]+px/)) * Math.hypot(c, d);
  if (text) drawn.get(this.canvas)?.push({ text, size, box: new DOMRect(a.x, a.y, b.x - a.x, b.y - a.y) });
  fillText.call(this, text, x, y);
};

const shared = (a, b) => [Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)];
const spillsAcross = (box, room) => box.left < room.left - SLACK || box.right > room.right + SLACK;
const spillsDown = (box, room) => box.top < room.top - SLACK || box.bottom > room.bottom + SLACK;
const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));

function* overlaps(words) {
  for (const [i, a] of words.entries()) {
    for (const b of words.slice(0, i)) {
      const [across, down] = shared(a.box, b.box);
      // Two figures in cells of their own must not even touch, or they read as one.
      if (down > SLACK && across > (a.cell !== b.cell ? -2 : SLACK)) yield `"${a.text}" runs into "${b.text}"`;
    }
  }
}

function canvasesIn(node) {
  return [...(node.shadowRoot ?? node).children].flatMap((child) => (child.matches("canvas") ? [child] : canvasesIn(child)));
}

function* faultsInPlot(plot) {
  const [lower, upper] = canvasesIn(plot);
  const words = [lower, upper].flatMap((canvas) => drawn.get(canvas) ?? []);
  if (!words.length) yield `${plot.dataset.chart} has no words`;
  for (const { text, box } of words) {
    const room = new DOMRect(0, 0, plot.clientWidth, plot.clientHeight);
    if (spillsAcross(box, room) || spillsDown(box, room)) yield `"${text}" runs off ${plot.dataset.chart}`;
  }
  for (const { text, box } of drawn.get(lower) ?? []) {
    const { data } = upper.getContext("2d").getImageData(box.x, box.y, box.width + 1, box.height + 1);
    if (data.some((value, i) => i % 4 === 3 && value > 128)) yield `"${text}" is drawn over`;
  }
  yield* overlaps(words);
}

/** Yields its faults, and adds each of its words that is in view to `words`. */
function* faultsInText(node, words) {
  const cell = node.parentElement.closest("dd, dt, th, td, button, label, .columns > div");
  const frames = [];
  for (let each = node.parentElement; each; each = each.parentElement) {
    const { overflowX, display } = getComputedStyle(each);
    if (display !== "contents" && (overflowX !== "visible" || each.matches("button, .outcome, .worked, .equation, .example, .panel, .options > .stack, .guided .intro"))) {
      frames.push({ room: each.getBoundingClientRect(), scrolls: overflowX === "auto" });
    }
    if (each.matches(".options > .stack, .guided .intro")) break; // which may lie outside the panel
  }
  for (const { 0: text, index } of node.data.matchAll(/[^\s-]+/g)) {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + text.length);
    const lines = [...range.getClientRects()].filter((line) => line.width);
    if (/^[\w=]{1,18}$/.test(text) && lines.some((line) => line.top > lines[0].top + SLACK)) yield `"${text}" is split`;
    for (const { x, y, width, height } of lines) {
      const box = new DOMRect(x, y + 0.2 * height, width, 0.6 * height); // without the leading
      const left = frames.findIndex(({ room }) => spillsAcross(box, room) || spillsDown(box, room));
      if (left < 0) words.push({ text, box, cell });
      else if (!frames.slice(0, left + 1).some((frame) => frame.scrolls)) yield `"${text}" is cut`;
    }
  }
}

function* faults(within = ".widget") {
  const words = [];
  // What sticks is meant to pass over the rest. The script's lists of numbers are cut short on purpose.
  const unstuck = document.head.appendChild(document.createElement("style"));
  unstuck.textContent = ".readouts, .panel .figure { top: auto !important; bottom: auto !important }";
  for (const element of shown(`${within} *:not(.numbers, option, select, textarea)`)) {
    if (getComputedStyle(element).clipPath !== "none") continue; // for screen readers only
    for (const node of element.childNodes) if (node instanceof Text) yield* faultsInText(node, words);
  }
  unstuck.remove();
  yield* overlaps(words);
  for (const box of shown(`${within} .box`)) if (box.scrollWidth > box.clientWidth + 1) yield `the box cuts "${box.value}"`;
  for (const plot of shown(`${within} .plot`)) yield* faultsInPlot(plot);
  if (document.documentElement.scrollWidth > innerWidth) yield "the page scrolls sideways";
}

/** Text under `floor` pixels, on the page or in a plot. A subscript or a power is judged by the text that it sits on. */
function* smallText(floor) {
  for (const element of shown("body *:not(.unseen, .unseen *, .skip, [type=range], [type=radio], [type=checkbox], [type=file])")) {
    const hasText = element.matches("input, select") || [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const style = getComputedStyle(element.closest("math") ?? element.closest("sub, sup")?.parentElement ?? element);
    const size = parseFloat(style.fontSize);
    if (hasText && style.clipPath === "none" && size < floor - 0.05) yield `${element.closest("[class]").className} ${element.localName} has ${size.toFixed(1)}px type`;
  }
  for (const plot of shown(".plot")) {
    for (const { size } of canvasesIn(plot).flatMap((canvas) => drawn.get(canvas) ?? [])) {
      if (size < floor - 0.05) yield `${plot.dataset.chart} has ${size.toFixed(1)}px type`;
    }
  }
}

async function settled() {
  const { channel } = await import("js/screen.js");
  const frame = () => new Promise(requestAnimationFrame);
  do await frame();
  while (!channel.isIdle);
  for (let i = 0; i < 4; i++) await frame(); // for Bokeh to follow a change of size
}

window.legibility = {
  /** Waits for Python, but not for a paint. */
  async answered() {
    const { channel } = await import("js/screen.js");
    while (!(channel.isIdle && document.documentElement.dataset.ready)) await new Promise((resolve) => setTimeout(resolve, 5));
  },

  async faults() {
    await settled();
    return [...new Set(faults())];
  },

  /** With a step's words in view, and again after each of its phrases. */
  async atStep(number) {
    (await import("js/guide.js")).goToStep(number);
    const [step, found] = [shown(".step")[number - 1], new Set()];
    const within = `[data-part="${step.closest(".part").dataset.part}"] .widget`;
    for (const phrase of [null, ...step.querySelectorAll("[data-try]")]) {
      phrase?.click();
      await settled();
      for (const fault of faults(within)) found.add(fault);
      const [widget, words] = [shown(within)[0], step].map((each) => each.getBoundingClientRect());
      if (!step.ariaCurrent || words.top > innerHeight - 150) found.add("its words are out of sight");
      if (spillsDown(widget, new DOMRect(0, 0, innerWidth, innerHeight))) found.add("the widget is out of sight");
      for (const panel of shown(`${within} .panel`)) if (panel.scrollHeight > panel.clientHeight + 2) found.add("its controls scroll");
      for (const plot of shown(`${within} .plot`)) if (plot.offsetHeight < 95) found.add(`${plot.dataset.chart} is too small`);
      for (const math of step.querySelectorAll(".math.block")) if (math.scrollWidth > math.clientWidth + 2) found.add("a formula scrolls");
      if (step.scrollWidth > step.clientWidth + 2) found.add("its words are too wide");
    }
    return [...found];
  },

  /** What would be lost on someone at the back of the room. */
  async projected(floor) {
    await settled();
    const found = [...faults(), ...smallText(floor)];
    if (this.scrolls()) found.push("the page scrolls");
    for (const box of shown(".panel, .listing, .options > .stack, .messages")) if (box.scrollHeight > box.clientHeight + 2) found.push(`${box.className} scrolls`);
    for (const math of shown(".slide math")) if (math.scrollWidth > math.closest(".slide").clientWidth + 2) found.push("a formula is too wide");
    for (const plot of shown(".plot")) if (plot.offsetHeight < 120) found.push(`${plot.dataset.chart} is too small`);
    return [...new Set(found)];
  },

  /** Whether the page scrolls, but for the room that messages about refused values take. */
  scrolls() {
    const messages = shown(".problem");
    for (const message of messages) message.hidden = true;
    const scrolls = document.documentElement.scrollHeight > innerHeight;
    for (const message of messages) message.hidden = false;
    return scrolls;
  },

  /** Moves every slider to its "min" or "max". */
  slide(end) {
    for (const slider of shown(".widget [type=range]")) {
      slider.value = slider[end];
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
  },

  /** Takes the last of each choice, turns on every switch, picks a point, and trains for a step. */
  press() {
    for (const control of shown(".widget :is(.choice :last-child > input, .switch > :not(:checked, [data-group], span), [name=step])")) control.click();
    for (const plot of shown(".plot[tabindex]")) plot.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  },

  /** Types into every box. A box that refuses the text keeps its value. */
  type(text) {
    for (const box of shown(".widget :not(.words) > .box")) {
      box.value = text;
      for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
    }
  },

  /** What is out of sight from some place where a main slider can be touched. */
  *outOfSight() {
    const isInSight = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
    };
    for (const slider of shown(".slider:not(.options *, [inert] *) [type=range]")) {
      const scene = slider.closest(".widget");
      const watched = [shown(".plot").find((plot) => scene.contains(plot)), ...scene.querySelectorAll(".readouts dd")];
      let reached = false;
      for (let y = 0; y < innerHeight; y += 20) {
        scrollBy(0, slider.getBoundingClientRect().top - y);
        if (!isInSight(slider)) continue;
        reached = true;
        for (const each of watched) if (each && !isInSight(each)) yield `${each.dataset.bind} from ${slider.name}`;
      }
      if (!reached) yield `${slider.name} itself`;
    }
  },
};
