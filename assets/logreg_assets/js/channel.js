// The conversation with Python, paced from here: few requests in flight, and the latest value wins.

const FRAME_MS = 1000 / 60;
const MOST_IN_FLIGHT = 12;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

class Channel {
  // `current` gives the lesson on screen; `onReply` and `onLost` let the page follow along.
  constructor({ current, onReply, onLost }) {
    Object.assign(this, { current, onReply, onLost });
    this.transmit = null;
    this.queue = [];
    this.inFlight = new Map();
    this.lastId = 0;
    this.sentAt = 0;
    this.quickest = Infinity; // the best round trip so far: the network's share of any delay
  }

  // A transport calls this with its function for sending text, each time that it reaches Python.
  connected(transmit) {
    this.transmit = transmit;
    this.pump();
  }

  // What was not answered is sent again, to a Python that starts from each lesson's link.
  lost() {
    this.transmit = null;
    this.queue.unshift(...[...this.inFlight.values()].flatMap((request) => request.events));
    this.inFlight.clear();
    this.onLost();
  }

  send(stage, name, value, { supersedes = false } = {}) {
    const last = this.queue.at(-1);
    if (supersedes && last?.supersedes && last.stage === stage && last.name === name) last.value = value;
    else this.queue.push({ stage, name, value, supersedes });
    this.pump();
  }

  // The events that carry a file bear its number, and each goes in a request of its own.
  sendSingly(events) {
    this.queue.push(...events);
    this.pump();
  }

  isBusy(stage, name) {
    const matches = (event) => event.stage === stage && event.name === name;
    return this.queue.some(matches) || [...this.inFlight.values()].some(({ events }) => events.some(matches));
  }

  // Enough requests to fill a slow network with one a frame, and no more for a busy server.
  get window() {
    return this.quickest === Infinity ? 1 : Math.min(1 + Math.floor(this.quickest / FRAME_MS), MOST_IN_FLIGHT);
  }

  pump() {
    clearTimeout(this.timer);
    const stage = this.queue[0]?.stage ?? this.current();
    if (!this.transmit || (!this.queue.length && stage.opened) || this.inFlight.size > this.window) return;
    const wait = this.inFlight.size ? this.sentAt + FRAME_MS - performance.now() : 0;
    if (wait > 0) {
      this.timer = setTimeout(() => this.pump(), wait);
      return;
    }
    const end = this.queue[0]?.number ? 1 : this.queue.findIndex((event) => event.stage !== stage || event.number);
    this.#request(stage, this.queue.splice(0, end < 0 ? this.queue.length : end));
    this.pump();
  }

  #request(stage, events, extra = {}) {
    const message = { id: ++this.lastId, lesson: stage.slug, events: events.map((e) => [e.name, e.value]), ...extra };
    if (!stage.opened) {
      Object.assign(message, { open: stage.link, home: stage.home, layout: !stage.plots });
      if (stage.running) message.events.unshift(["train", "train"]);
      stage.opened = true;
    }
    this.sentAt = performance.now();
    this.inFlight.set(message.id, { stage, events, sentAt: this.sentAt, opens: "open" in message });
    this.transmit(JSON.stringify(message));
    setTimeout(() => this.inFlight.has(message.id) && byId("activity").hidden && showActivity("Working"), 800);
  }

  receive(text) {
    const message = JSON.parse(text);
    if (message.progress) showActivity(message.progress[1], message.progress[0]);
    if (message.download) takeDownload(message.download);
    const answered = this.inFlight.get(message.id);
    if (!answered) return;
    answered.reply = message;
    if (!answered.opens) {
      this.roundTrip = performance.now() - answered.sentAt;
      this.quickest = Math.min(this.quickest, this.roundTrip);
    }
    // Each frame lists changes from the one before, so they are taken strictly in order.
    for (const [id, { stage, events, reply }] of this.inFlight) {
      if (!reply) break;
      this.inFlight.delete(id);
      for (const { name } of events) stage.touch(name);
      this.onReply(stage, reply, events);
    }
    this.pump();
    this.animate();
  }

  // Training advances only when asked, so it ends with the tab.
  animate() {
    if (this.animating || !this.current().running) return;
    this.animating = true;
    let tickedAt = performance.now();
    const tick = () => {
      const stage = this.current();
      this.animating = Boolean(stage.running && stage.opened && this.transmit);
      if (!this.animating) return;
      requestAnimationFrame(tick);
      const elapsed = performance.now() - tickedAt;
      const spare = this.roundTrip < 2 * FRAME_MS ? 1 : 0; // one late reply need not cost a frame
      if (this.queue.length || this.inFlight.size >= this.window + spare || (calm.matches && elapsed < 1000)) return;
      tickedAt += elapsed;
      this.#request(stage, [], { elapsed });
    };
    requestAnimationFrame(tick);
  }
}
