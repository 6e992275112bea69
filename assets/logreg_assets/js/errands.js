// Slow fits, in a second worker. It is started when one proves slow, and ended to cancel one. See hosts/errand.py.

import { Python } from "./python.js";

const IDLE_MS = 30_000; // after which its memory is given back

export class Errands {
  /** The work that is wanted, by ticket. @type {Map<number, Uint8Array>} */ #wanted = new Map();
  /** @type {Python | null} */ #second = null;
  #first;
  #isReady = false;
  #running = 0;
  #timer = 0;

  constructor(/** @type {Python} */ first) {
    this.#first = first;
  }

  /** With no work, the ticket is called off. @param {{ticket: number, work?: Uint8Array}} errand */
  take({ ticket, work }) {
    if (work) this.#wanted.set(ticket, work);
    else this.#wanted.delete(ticket);
    if (ticket === this.#running) this.end();
    this.#next();
  }

  end() {
    this.#second?.worker.terminate();
    [this.#second, this.#isReady, this.#running] = [null, false, 0];
  }

  #next() {
    clearTimeout(this.#timer);
    const [[ticket, work] = []] = this.#wanted;
    if (!ticket) this.#timer = setTimeout(() => this.end(), IDLE_MS);
    else if (!this.#second) this.#start().catch(() => this.#giveBack());
    else if (this.#isReady && !this.#running) {
      this.#running = ticket;
      this.#second.worker.postMessage({ work });
    }
  }

  async #start() {
    const second = new Python((data) => {
      if (second !== this.#second) return;
      if (data.failure) this.#giveBack();
      else if (data.outcome) this.#finish(this.#running, data.outcome);
    });
    this.#second = second;
    const arrived = await second.bring([...this.#first.has]);
    if (second !== this.#second) return;
    if (!arrived) return this.#giveBack();
    this.#isReady = true;
    this.#next();
  }

  #finish(/** @type {number} */ ticket, /** @type {Uint8Array} */ outcome) {
    this.#wanted.delete(ticket);
    this.#running = 0;
    this.#first.worker.postMessage({ ticket, outcome });
    this.#next();
  }

  /** The first worker then does the work itself. */
  #giveBack() {
    this.end();
    for (const ticket of this.#wanted.keys()) this.#first.worker.postMessage({ ticket, outcome: new Uint8Array() });
    this.#wanted.clear();
  }
}
