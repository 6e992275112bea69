// The conversation with Python, paced from here: few requests in flight, and the latest value wins.
// Each lesson keeps its own order, so one that is slow holds up no other.

const FRAME_MS = 1000 / 60;
const MOST_IN_FLIGHT = 12;
const SLOW_MS = 800;
const OVERTAKE_MS = 250; // between the requests that are sent to a Python that is still at work
const MOST_OVERTAKING = 60;
const MOST_PIECES = 32; // of a file, in one request
const PIECES_MS = 1000; // the longest that they should take
const LONGEST_BUNDLE_MS = 250; // a click waits behind one, so slow steps go in smaller bundles

/** What the channel asks of the page, and tells it.
 * @typedef {object} Page
 * @property {() => Stage} current the lesson on screen
 * @property {() => boolean} isCalm whether the visitor asked for less motion
 * @property {(stage: Stage, reply: Reply, events: Action[]) => void} onReply
 * @property {(message: {progress?: [number, string], download?: Download, answer?: object}) => void} onNews
 * @property {() => void} onSlow
 * @property {() => void} onLost */

export class Channel {
  /** @type {Action[]} */ queue = [];
  /** @type {Map<number, {stage: Stage, events: Action[], sentAt: number, opens: boolean, bundle: number, replies: Reply[]}>} */ #inFlight =
    new Map();
  /** @type {((text: string) => void) | null} */ #transmit = null;
  #page;
  #bundle = 1;
  #lastId = 0;
  #overtakes = false;
  #pieces = 1;
  #timer = 0;
  #animating = false;
  #roundTrip = Infinity;
  #eachInBundle = 0; // the last round trip, shared out
  #quickest = Infinity; // the best round trip so far: the network's share of any delay

  constructor(/** @type {Page} */ page) {
    this.#page = page;
  }

  /** A transport calls this with its function for sending text, each time that it reaches Python.
   * If its trips are costly, it asks for up to `bundle` frames of training at once, and they are shown one by one.
   * It says `overtakes` if Python hears requests while it works, and drops a fit that one of them replaces. */
  connected(/** @type {(text: string) => void} */ transmit, bundle = 1, overtakes = false) {
    [this.#bundle, this.#overtakes, this.#pieces] = [bundle, overtakes, 1];
    this.#transmit = transmit;
    this.pump();
  }

  /** Any round trip, even a heartbeat's, shows how much of a delay is the network's and not a busy server's. */
  noteTrip(/** @type {number} */ milliseconds) {
    this.#quickest = Math.min(this.#quickest, milliseconds);
  }

  /** What was not answered is sent again, to a Python that starts from each lesson's link. */
  lost() {
    this.#transmit = null;
    this.queue = this.#unanswered;
    this.#inFlight.clear();
    this.#page.onLost();
  }

  /** A file shares its requests with nothing else. @param {...Action} events */
  send(...events) {
    for (const event of events) {
      const last = this.queue.at(-1);
      if (event.supersedes && last?.supersedes && last.stage === event.stage && last.name === event.name) this.queue.pop();
      this.queue.push(event);
    }
    this.pump();
  }

  isBusy(/** @type {Stage} */ stage, /** @type {string} */ name) {
    return this.waitingFor(stage).some((event) => event.name === name);
  }

  /** What a lesson's link does not hold yet. */
  waitingFor(/** @type {Stage} */ stage) {
    return this.#unanswered.filter((event) => event.stage === stage);
  }

  get isIdle() {
    return !this.queue.length && [...this.#inFlight.values()].every(({ bundle }) => bundle > 1);
  }

  get carriesFile() {
    return this.#unanswered.some(({ number }) => number);
  }

  #requestsOf(/** @type {Stage} */ stage) {
    return [...this.#inFlight.values()].filter((request) => request.stage.key === stage.key);
  }

  get #unanswered() {
    return [...[...this.#inFlight.values()].flatMap(({ events }) => events), ...this.queue];
  }

  // Enough requests to fill a slow network with one a frame, and no more for a busy server.
  get #window() {
    return this.#quickest === Infinity ? 1 : Math.min(1 + Math.floor(this.#quickest / FRAME_MS), MOST_IN_FLIGHT);
  }

  pump() {
    clearTimeout(this.#timer);
    if (!this.#transmit) return;
    const [current, keys] = [this.#page.current(), new Set()];
    let soonest = Infinity;
    for (const stage of new Set([...this.queue.map((event) => event.stage), ...(current.opened ? [] : [current])])) {
      const wait = keys.has(stage.key) ? Infinity : this.#waitFor(stage);
      keys.add(stage.key);
      if (wait <= 0) {
        this.#request(stage, this.#takeEvents(stage));
        this.pump();
        return;
      }
      soonest = Math.min(soonest, wait);
    }
    if (soonest < Infinity) this.#timer = setTimeout(() => this.pump(), soonest);
  }

  /** Milliseconds until a lesson may send its next request. */
  #waitFor(/** @type {Stage} */ stage) {
    if (!stage.opened && stage.source?.number && this.carriesFile) return Infinity; // it borrows that file
    const awaited = this.#requestsOf(stage).filter(({ replies }) => !replies.length);
    if (!awaited.length) return 0;
    const since = performance.now() - awaited[awaited.length - 1].sentAt;
    const isPiece = this.queue.find((event) => event.stage === stage)?.name === "piece";
    const followsPiece = isPiece && awaited.some(({ events }) => events.at(-1)?.name === "piece");
    if (awaited.length <= (followsPiece ? 1 : this.#window)) return isPiece ? 0 : FRAME_MS - since;
    return this.#overtakes && !followsPiece && awaited.length < MOST_OVERTAKING ? OVERTAKE_MS - since : Infinity;
  }

  /** Those of a lesson's events that go in its next request. */
  #takeEvents(/** @type {Stage} */ stage) {
    const own = this.queue.filter((event) => event.stage === stage);
    const [{ name, number } = { name: "", number: 0 }] = own;
    const end = own.findIndex((event, at) => (number ? at >= (name === "piece" ? this.#pieces : 1) || event.name !== name : event.number));
    const taken = new Set(end < 0 ? own : own.slice(0, end));
    this.queue = this.queue.filter((event) => !taken.has(event));
    return [...taken];
  }

  #request(/** @type {Stage} */ stage, /** @type {Action[]} */ events, extra = {}, bundle = 1) {
    const [id, opens] = [++this.#lastId, !stage.opened];
    const message = { id, lesson: stage.key, events: events.map(({ name, value }) => [name, value]), ...extra };
    if (opens) {
      // Your data picks up only once its file has been sent again. The lessons that borrow that file open after it.
      const borrows = stage.source?.number;
      const link = (borrows && stage.resume) || stage.link;
      Object.assign(message, {
        open: [stage.student && new URLSearchParams({ student: stage.student }), link, stage.hide.length && `hide=${stage.hide}`]
          .filter(Boolean)
          .join("&"),
        source: stage.source,
        home: stage.home,
        memos: { ...(stage.resume && !borrows ? {} : stage.memos), ...stage.answers },
        layout: !stage.plots,
      });
      if (stage.running) message.events.unshift(["train", "train"]);
      stage.opened = true;
    }
    this.#inFlight.set(id, { stage, events, sentAt: performance.now(), opens, bundle, replies: [] });
    this.#transmit?.(JSON.stringify(message));
    setTimeout(() => this.#inFlight.get(id)?.replies.length === 0 && this.#page.onSlow(), SLOW_MS);
  }

  receive(/** @type {string} */ text) {
    const message = JSON.parse(text);
    const request = this.#inFlight.get(message.id);
    if (request) {
      request.replies.push(message);
      const trip = performance.now() - request.sentAt;
      if (request.events.at(-1)?.name === "piece") {
        // As many as the network carries in good time, so that a reply is never long in coming.
        this.#pieces = Math.max(1, Math.floor(Math.min(request.events.length * Math.min(PIECES_MS / trip, 2), MOST_PIECES)));
      } else if (!request.opens) {
        this.#roundTrip = trip;
        this.#eachInBundle = this.#roundTrip / request.bundle;
        this.noteTrip(trip);
      }
    } else if ("lesson" in message && !("id" in message)) {
      // A change made from Python follows every reply that came before it, even one that is waiting its turn.
      const waiting = [...this.#inFlight.values()].findLast(({ stage, replies }) => replies.length && stage.slug === message.lesson);
      const stage = this.#page.current();
      if (waiting) waiting.replies.push(message);
      else if (stage.slug === message.lesson && stage.plots) this.#page.onReply(stage, message, []);
    } else {
      this.#page.onNews(message);
      return;
    }
    this.#takeReplies();
    this.pump();
    this.#animate();
  }

  // Each of a lesson's frames lists changes from the one before, so they are taken strictly in order.
  // One of a bundle waits for its turn on screen, unless that would hold up anything else.
  #takeReplies(turnHasCome = false) {
    const unhurried = this.isIdle && [...this.#inFlight.values()].every(({ replies }) => replies.length < 2);
    const held = new Set();
    for (const [id, { stage, events, bundle, replies }] of this.#inFlight) {
      if (!replies.length || (bundle > 1 && unhurried && !turnHasCome && this.#wantsTicks)) held.add(stage.key);
      if (held.has(stage.key)) continue;
      turnHasCome = false;
      this.#inFlight.delete(id);
      // What a later request overtook is answered only when that one is.
      if (replies[0].no_frame) this.#requestsOf(stage)[0]?.events.unshift(...events.filter(({ name }) => name !== "piece"));
      for (const reply of replies) this.#page.onReply(stage, reply, events.splice(0));
    }
  }

  get #wantsTicks() {
    const stage = this.#page.current();
    return (stage.running || stage.catchingUp) && stage.opened && this.#transmit !== null;
  }

  // Training advances only when asked, so it ends with the tab.
  #animate() {
    if (this.#animating || !this.#wantsTicks) return;
    this.#animating = true;
    let tickedAt = performance.now();
    const tick = () => {
      this.#takeReplies(true);
      this.#animating = this.#wantsTicks;
      if (!this.#animating) return;
      requestAnimationFrame(tick);
      const elapsed = performance.now() - tickedAt;
      const count = this.#page.isCalm() ? 1 : Math.min(this.#bundle, Math.ceil(LONGEST_BUNDLE_MS / this.#eachInBundle));
      const spare = Math.max(count - 1, this.#roundTrip < 2 * FRAME_MS ? 1 : 0); // one late reply need not cost a frame
      const stage = this.#page.current();
      const isBehind = this.queue.some((event) => event.stage === stage) || this.#requestsOf(stage).length >= this.#window + spare;
      if (isBehind || (this.#page.isCalm() && elapsed < 1000)) return;
      tickedAt += elapsed;
      for (let i = 0; i < count; i++) this.#request(stage, [], { elapsed: elapsed / count }, count);
    };
    requestAnimationFrame(tick);
  }
}
