// The LMS's side of SCORM 1.2: finding it, and calling it. Each call may throw, refuse, or answer in the wrong type.

/** The nearest `API` above this window, or above one that opened it. @param {any} start */
export function findApi(start) {
  const attempt = (read) => {
    try {
      return read();
    } catch {
      return undefined; // a window of another origin, which may still lie under one of ours
    }
  };
  const windows = new Set([start]); // it grows as it is walked
  for (const each of windows) {
    if (attempt(() => each.API.LMSInitialize)) return each.API;
    for (const next of [attempt(() => each.parent), attempt(() => each.opener)]) if (next) windows.add(next);
  }
}

export class Lms {
  #api;

  constructor(/** @type {any} */ api) {
    this.#api = api;
  }

  #agrees(/** @type {string} */ method, /** @type {string[]} */ ...given) {
    try {
      return String(this.#api[method](...given)) === "true";
    } catch {
      return false;
    }
  }

  /** It is also refused if the session is open already, so only a read shows whether the LMS is there. */
  initialize = () => this.#agrees("LMSInitialize", "");
  set = (/** @type {string} */ element, /** @type {string} */ value) => this.#agrees("LMSSetValue", `cmi.${element}`, value);
  commit = () => this.#agrees("LMSCommit", "");
  finish = () => this.#agrees("LMSFinish", "");

  /** Throws if the LMS failed, since that must not pass for a blank. An element that it lacks (2xx, 4xx) is blank. */
  get(/** @type {string} */ element) {
    const value = String(this.#api.LMSGetValue(`cmi.${element}`) ?? "");
    const error = String(this.#api.LMSGetLastError());
    if (/^[13]\d\d$/.test(error)) throw new Error(`The LMS gave error ${error} for ${element}`);
    return value;
  }
}

/** As SCORM writes a length of time: 0000:05:09. */
export function timespan(/** @type {number} */ ms) {
  const seconds = Math.floor(ms / 1000);
  const parts = [Math.min(Math.floor(seconds / 3600), 9999), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 4, "0")).join(":");
}
