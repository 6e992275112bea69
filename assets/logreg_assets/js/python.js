// One worker with Python in it, and the bundles that it has been given.

import { loaded } from "./bokeh.js";
import { boot } from "./dom.js";
import { parcel, piecesOf } from "./parcels.js";

const DOWNLOADS_AT_ONCE = 4;

export class Python {
  /** @type {Set<string>} */ has = new Set();
  /** @type {Map<string, {whole: Promise<boolean>, settle(whole: boolean): void, sent: Set<Piece>}>} */ #bundles = new Map();
  onPiece = () => {};

  /** @param {(data: any) => void} hear */
  constructor(hear) {
    // A page with no origin of its own can start a worker only from a data: address.
    this.worker = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(boot.python.worker)}`, { type: "module" });
    this.worker.onmessage = ({ data }) => (data.bundle ? this.#settle(data.bundle, data.whole) : hear(data));
    this.worker.onerror = (event) => hear({ failure: event.message ?? "the worker was refused" });
  }

  #settle(/** @type {string} */ name, /** @type {boolean} */ whole) {
    this.#bundles.get(name)?.settle(whole);
    if (whole) this.has.add(name);
    else this.#bundles.delete(name); // so that it can be asked for again
  }

  #bundle(/** @type {string} */ name) {
    /** @type {any} */ const bundle = this.#bundles.get(name) ?? { sent: new Set() };
    bundle.whole ??= new Promise((settle) => Object.assign(bundle, { settle }));
    this.#bundles.set(name, bundle);
    return bundle;
  }

  async #deliver(/** @type {Piece[]} */ waiting) {
    for (let piece = waiting.shift(); piece; piece = waiting.shift()) {
      const [text, siblings] = [await parcel(piece.path), piecesOf([piece.bundle])];
      const sent = this.#bundles.get(piece.bundle)?.sent;
      if (!text) this.#settle(piece.bundle, false);
      if (!text || !sent || sent.has(piece)) continue;
      sent.add(piece);
      this.worker.postMessage({ bundle: piece.bundle, index: siblings.indexOf(piece), count: siblings.length, text });
      piece.arrived = true;
      this.onPiece();
    }
  }

  /** Fetches bundles, in this order. Resolves to whether the worker has them all. @param {string[]} names */
  bring(names, lanes = DOWNLOADS_AT_ONCE) {
    const arrivals = names.map((name) => this.#bundle(name).whole.then((whole) => whole || Promise.reject()));
    const waiting = piecesOf(names);
    this.#deliver(waiting);
    // On a slow network, the first picture comes first.
    for (let lane = 1; lane < lanes; lane++) loaded.then(() => this.#deliver(waiting));
    return Promise.all(arrivals).then(Boolean, () => false);
  }
}
