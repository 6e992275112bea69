// One lesson on the page. It puts each entry of a frame in its place, and works nothing out.

import { setControl } from "./controls.js";
import { all, make, noteLength } from "./dom.js";
import { Plot } from "./plot.js";

const nextTask = new MessageChannel();
const written = new WeakMap(); // a frame that repeats the first picture must not replace a box in use

/** Python's name for a lesson, whose form for a table is another lesson. */
export const keyOf = (/** @type {string} */ slug, /** @type {object | undefined} */ source) => (source ? `${slug}@table` : slug);

export class Stage {
  /** @type {Map<string, Plot> | undefined} */ plots; // once the layout has arrived
  /** @type {string | undefined} */ home; // the link that Reset returns to
  /** @type {string | undefined} */ resume;
  opened = false; // whether Python has this lesson open
  answered = false;
  running = false;
  catchingUp = false;
  part = 1;
  hide = /** @type {string[]} */ ([]); // the controls that its link leaves out
  /** @type {string[] | undefined} */ hideInShare;
  /** What Python needs besides the link to carry on, such as Undo. @type {Record<string, any>} */ memos = {};
  /** @type {import("./progress.js").Answers} */ answers = {};
  student = ""; // whose numbers its questions have
  step = 0; // the one being read, from 1
  slide = 0; // the one being presented, or 0 for the whole scene
  /** @type {number | undefined} */ slideDue;
  stepsFirst = false; // or else the whole widget is, and the steps follow it
  /** @type {number | undefined} */ stepDue; // to go to, once it is laid out
  /** @type {string | undefined} */ inStep; // the pieces on show, as Python was last told
  /** @type {number | undefined} */ usedPart;
  #controls = new Map();
  #staleControls = new Set();
  #unpainted = new Set();
  #news = new Map(); // for screen readers: the lesson's own words, or the plots that changed
  #hasOwnWords = false;

  constructor(/** @type {string} */ slug, /** @type {string} */ link, /** @type {import("./table_choice.js").Source | undefined} */ source) {
    this.slug = slug;
    this.source = source; // of its table, unless it is on its built-in data
    this.key = keyOf(slug, source);
    this.link = link;
    this.element = make("article", { className: `lesson in-${slug}` });
  }

  /** Whether it shows the visitor's own table, of which nothing may be stored. */
  get isPrivate() {
    return Boolean(this.resume || this.source?.number);
  }

  /** @param {Layout} layout */
  lay({ html, charts }) {
    this.element.innerHTML = html;
    this.plots = new Map(Object.entries(charts).map(([name, figure]) => [name, new Plot(this.find(`[data-chart="${name}"]`)[0], figure)]));
  }

  find(/** @type {string} */ selector) {
    return all(this.element, selector);
  }

  /** @param {Frame} frame @param {(name: string) => boolean} isBusy whether a control's newer value is on its way
   * @param {boolean} asked whether it answers something that the visitor did */
  apply(frame, isBusy = () => false, asked = false) {
    const rewritten = new Set();
    for (const [key, value] of Object.entries(frame)) {
      const [kind, name] = key.split(":");
      if (kind === "layer" || kind === "axes") {
        const plot = /** @type {Plot} */ (this.plots?.get(name.split(".")[0]));
        plot.update(kind === "axes" ? kind : name, value);
        this.#unpainted.add(plot);
      } else if (kind === "control") {
        this.#controls.set(name, value);
        this.touch(name);
      } else if (kind === "memo") {
        this.memos = { ...this.memos, [name]: value };
      } else if (kind === "announce") {
        this.#hasOwnWords = true;
        this.#news.set(key, value);
      } else if (kind !== "progress") {
        if (name.endsWith("-summary") && !this.#hasOwnWords) this.#news.set(key, value);
        for (const element of this.find(`[data-bind="${name}"]`)) {
          if (kind === "html" && element.contains(document.activeElement) && written.get(element) === value) continue;
          write(element, kind, value);
          if (element.dataset.readout) noteLength(element, element.textContent);
          if (kind === "html") for (const input of all(element, "[name]")) rewritten.add(input);
        }
      }
    }
    for (const input of rewritten) this.restore(input);
    for (const name of this.#staleControls) {
      const busy = isBusy(name);
      // While newer values are on their way, an answer must not pull the handle back.
      for (const input of this.find(`[name="${name}"]`))
        if (!busy || input.type === "text") setControl(input, this.#controls.get(name), asked && !busy);
      if (!busy) this.#staleControls.delete(name);
    }
    // Bokeh takes new data in asynchronously; paint as soon as it has, and by the next frame.
    nextTask.port1.onmessage = () => this.#paint();
    nextTask.port2.postMessage(null);
    requestAnimationFrame(() => this.#paint());
  }

  takeNews() {
    const text = this.#news.get("announce:") ?? [...this.#news.values()].join(" ");
    this.#news.clear();
    return text;
  }

  /** The visitor changed this control, so it is set again even if Python's value stays the same. */
  touch(/** @type {string} */ name) {
    if (this.#controls.has(name)) this.#staleControls.add(name);
  }

  /** Puts Python's value back in an input, after a change that was not sent or not shown. */
  restore(/** @type {Control} */ input) {
    if (this.#controls.has(input.name)) setControl(input, this.#controls.get(input.name));
  }

  #paint() {
    for (const plot of this.#unpainted) plot.paint();
    this.#unpainted.clear();
  }
}

function write(/** @type {Element} */ element, /** @type {string} */ kind, value) {
  if (kind === "text") element.textContent = value;
  else if (kind === "html") {
    element.innerHTML = value;
    written.set(element, value);
  } else {
    for (const [name, given] of Object.entries(value)) {
      if (typeof given === "boolean") element.toggleAttribute(name, given);
      else element.setAttribute(name, given);
    }
  }
}
