// One student's visit to an assignment: their work, kept by the LMS and copied in the browser in case the LMS loses it.

import { timespan } from "./lms.js";
import { decode, encode, flagsOf, isNewer, merged } from "./suspended.js";

const [DATA, SCORE, STATUS, PLACE, EXIT] = ["suspend_data", "core.score.raw", "core.lesson_status", "core.lesson_location", "core.exit"];

export class Attempt {
  /** @type {import("./suspended.js").Work} */ work = { score: 0, answers: new Map() };
  /** Where the student is, as a query string. */ place = "";
  /** @type {Record<string, string>} */ #confirmed = {}; // what the LMS is known to have
  /** @type {Set<string>} */ #doubtful = new Set(); // the elements that were in a commit that failed
  hasCopy = false;
  #lms;
  #codes;
  #copy;

  /** Throws unless the LMS gives all that it has: to write without that could lower a score.
   * @param {import("./lms.js").Lms} lms @param {string[]} codes of the questions
   * @param {() => Storage} storage @param {string} assignment tells it from any other in that storage */
  constructor(lms, codes, storage, assignment) {
    [this.#lms, this.#codes] = [lms, codes];
    lms.initialize();
    this.student = lms.get("core.student_id") || lms.get("core.student_name");
    this.counts = lms.get("core.credit") !== "no-credit" && !["review", "browse"].includes(lms.get("core.lesson_mode"));
    for (const element of [DATA, SCORE, STATUS, PLACE]) this.#confirmed[element] = lms.get(element);
    this.place = this.#confirmed[PLACE];
    const key = `logreg-lab homework ${JSON.stringify([assignment, this.student])}`;
    this.#copy = this.student && this.counts ? { storage, key } : undefined;
    this.#take(this.#confirmed[DATA], this.#confirmed[SCORE]);
    this.#keepCopy();
  }

  get done() {
    return this.#codes.filter((code) => this.work.answers.get(code)?.done).length;
  }

  get score() {
    return Math.max(this.work.score, Math.round((10_000 * this.done) / this.#codes.length) / 100);
  }

  #take(/** @type {string} */ text, score = "") {
    const other = decode(text);
    this.work.score = Math.max(this.score, other.score, Math.min(Number(score) || 0, 100));
    for (const [code, theirs] of other.answers) {
      const own = this.work.answers.get(code);
      if (this.#codes.includes(code)) this.work.answers.set(code, own ? merged(theirs, own) : theirs);
    }
  }

  get #text() {
    return encode({ ...this.work, score: this.score });
  }

  /** Takes in the browser's copy: from an earlier attempt, another tab, or a visit whose last call failed. */
  readCopy = () => this.#keepCopy(false);

  #keepCopy(write = true) {
    if (!this.#copy) return;
    try {
      const stored = this.#copy.storage().getItem(this.#copy.key) ?? "";
      this.#take(stored);
      this.hasCopy = !isNewer(stored);
      if (this.hasCopy && write) this.#copy.storage().setItem(this.#copy.key, this.#text);
    } catch {
      this.hasCopy = false; // storage is blocked or full
    }
  }

  /** Returns whether more has changed than what is being typed. @param {string} code @param {import("./suspended.js").Answer} answer */
  note(code, answer) {
    const before = this.work.answers.get(code) ?? { round: 0, answer: "" };
    const now = merged(before, answer);
    this.work.answers.set(code, now);
    this.#keepCopy();
    return now.round !== before.round || flagsOf(now) !== flagsOf(before);
  }

  /** @returns {Record<string, string>} */
  #wanted() {
    const [data, status] = [this.#lms.get(DATA), this.#lms.get(STATUS)];
    this.#take(data, this.#lms.get(SCORE));
    this.#keepCopy();
    const finished = this.done === this.#codes.length || this.#confirmed[STATUS] === "completed";
    return {
      ...(!isNewer(data) && { [DATA]: this.#text }),
      // A 0 is not sent: in a new attempt, it could take the place of an earlier one's grade.
      ...(this.score > 0 && { [SCORE]: String(this.score) }),
      ...(status !== "passed" && { [STATUS]: finished ? "completed" : "incomplete" }),
      [PLACE]: this.place,
      [EXIT]: "suspend", // even when finished, so that the next visit carries this attempt on
    };
  }

  // Moodle sends a value only when it changes, and counts it as sent even if the request failed. So a retry goes by way of a near miss.
  #nearMiss(/** @type {string} */ element, /** @type {string} */ value) {
    if (element === SCORE) return String(Math.max(Number(this.#confirmed[SCORE]) || 0, Math.round(100 * Number(value) - 1) / 100));
    return { [DATA]: `${value}.`, [STATUS]: value === "completed" ? "incomplete" : value }[element] ?? "";
  }

  /** Returns whether the LMS has everything. Only changes are sent, so an idle tab cannot undo work done elsewhere. */
  save() {
    if (!this.counts) return true;
    const lms = this.#lms;
    let changes;
    try {
      changes = Object.entries(this.#wanted()).filter(([element, value]) => value !== this.#confirmed[element] || this.#doubtful.has(element));
    } catch {
      return false;
    }
    if (!changes.length) return true;
    const again = changes.filter(([element]) => this.#doubtful.has(element));
    for (const [element, value] of again) lms.set(element, this.#nearMiss(element, value));
    if (again.length) lms.commit();
    if (this.score > 0) for (const [bound, value] of Object.entries({ min: "0", max: "100" })) lms.set(`core.score.${bound}`, value); // optional
    const taken = changes.filter(([element, value]) => lms.set(element, value));
    if (!lms.commit()) {
      for (const [element] of changes) this.#doubtful.add(element);
      return false;
    }
    for (const [element, value] of taken) {
      this.#confirmed[element] = value;
      this.#doubtful.delete(element);
    }
    return changes.every(([element, value]) => this.#confirmed[element] === value || [PLACE, EXIT].includes(element));
  }

  leave(/** @type {number} */ elapsedMs) {
    this.save();
    if (this.counts) this.#lms.set("core.session_time", timespan(elapsedMs));
    this.#lms.finish();
  }
}
