// One lesson on the page. It puts each entry of a frame in its place, and works nothing out.

function setControl(input, { value, text, min, max, step, options }) {
  if (input.type === "range") {
    for (const [limit, given] of Object.entries({ min, max, step })) {
      if (given !== undefined && input[limit] !== String(given)) input[limit] = given;
    }
    input.value = "log" in input.dataset ? Math.log10(value) : value;
    input.setAttribute("aria-valuetext", text ?? value);
    paintTrack(input);
  } else if (input.type === "radio") {
    input.checked = input.value === value;
  } else if (input.type === "checkbox") {
    input.checked = "group" in input.dataset ? value.split("_").includes(input.value) : value === "1";
  } else if (input.type === "text") {
    if (!input.beingTyped) input.value = text ?? String(value).replace(/^-/, "−");
  } else if (input.type === "select-one") {
    if (options && input.shownOptions !== options) {
      input.replaceChildren(...options.map(([key, label]) => new Option(label, key)));
      input.shownOptions = options;
    }
    input.value = value;
  }
}

// The colored part of a slider's track runs from zero, if it has one, to the handle.
function paintTrack(slider) {
  const [low, high] = [Number(slider.min), Number(slider.max)];
  const share = (value) => (high > low ? (value - low) / (high - low) : 0);
  const zero = low < 0 && high > 0 && !("log" in slider.dataset) ? share(0) : 0;
  const handle = share(slider.valueAsNumber);
  slider.style.setProperty("--from", zero ? Math.min(zero, handle) : -1);
  slider.style.setProperty("--to", Math.max(zero, handle));
}

const nextTask = new MessageChannel();

class Stage {
  constructor(slug, link) {
    this.slug = slug;
    this.link = link;
    this.element = make("article", { className: `lesson ${slug}` });
    this.plots = null; // until the layout arrives
    this.opened = false; // whether Python has this lesson open
    this.answered = false;
    this.running = false;
    this.staleControls = new Map();
    this.controls = new Map();
    this.unpainted = new Set();
    this.news = new Map(); // for screen readers: the lesson's own words, or the plots that changed
  }

  lay({ html, charts }) {
    this.element.innerHTML = html;
    this.plots = new Map(
      [...this.element.querySelectorAll("[data-chart]")].map((element) => {
        const name = element.dataset.chart;
        return [name, new Plot(element, charts[name])];
      }),
    );
  }

  async mount() {
    const look = plotLook();
    for (const plot of this.plots.values()) await plot.mount(look);
  }

  apply(frame, isBusy = () => false) {
    for (const [key, value] of Object.entries(frame)) {
      const [kind, name] = key.split(":");
      if (kind === "layer" || kind === "axes") {
        const plot = this.plots.get(name.split(".")[0]);
        plot.update(kind === "axes" ? kind : name, value);
        this.unpainted.add(plot);
      } else if (kind === "control") {
        this.controls.set(name, value);
        this.staleControls.set(name, value);
      } else if (kind === "announce") {
        this.hasOwnWords = true;
        this.news.set(key, value);
      } else {
        if (name.endsWith("-summary") && !this.hasOwnWords) this.news.set(key, value);
        for (const element of this.element.querySelectorAll(`[data-bind="${name}"]`)) {
          this.#write(element, kind, value);
        }
      }
    }
    this.#settleControls(isBusy);
    // Bokeh takes new data in asynchronously; paint as soon as it has, and by the next frame.
    nextTask.port1.onmessage = () => this.#paint();
    nextTask.port2.postMessage(null);
    requestAnimationFrame(() => this.#paint());
  }

  takeNews() {
    const text = this.news.get("announce:") ?? [...this.news.values()].join(" ");
    this.news.clear();
    return text;
  }

  // The visitor changed this control, so it is set again even if Python's value stays the same.
  touch(name) {
    if (this.controls.has(name)) this.staleControls.set(name, this.controls.get(name));
  }

  #write(element, kind, value) {
    if (kind === "text") element.textContent = value;
    else if (kind === "html") element.innerHTML = value;
    else {
      for (const [name, given] of Object.entries(value)) {
        if (typeof given === "boolean") element.toggleAttribute(name, given);
        else element.setAttribute(name, given);
      }
    }
  }

  #settleControls(isBusy) {
    for (const [name, state] of this.staleControls) {
      const inputs = this.element.querySelectorAll(`[name="${name}"]`);
      const busy = isBusy(name);
      // While newer values are on their way, an answer must not pull the handle back.
      for (const input of inputs) if (!busy || input.type === "text") setControl(input, state);
      if (!busy) this.staleControls.delete(name);
    }
  }

  #paint() {
    for (const plot of this.unpainted) plot.paint();
    this.unpainted.clear();
  }
}
