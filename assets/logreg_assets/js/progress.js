// Which questions have been answered. It is kept in this browser alone; docs/links.md gives the format.

import { folded } from "./student.js";

/** @typedef {{round: number, answer: string, shown: boolean, done: boolean, missed?: boolean, earned?: [number, string] | []}} Answer
 * @typedef {Record<string, Answer>} Answers by question */

const KEY = "logreg-lab progress";
const VERSION = 2; // version 1 lacks `missed` and `earned`, which Python fills in

const isRecord = (value) => value?.constructor === Object;
const recordsIn = (value) => Object.entries(isRecord(value) ? value : {}).filter(([, each]) => isRecord(each));
const isBegun = ({ round, answer, shown, done }) => Boolean(round || answer || shown || done);

export class Progress {
  /** @type {Map<string, Answers>} */ lessons = new Map();
  #storage;
  #key = KEY;
  #isNewer = false; // a later release wrote it, so this one leaves it be

  /** `kept` stands in where storage is blocked. @param {() => Storage} storage @param {unknown} kept */
  constructor(storage, kept = {}) {
    this.#storage = storage;
    this.open("", kept);
  }

  /** Each student's answers are kept apart, and apart from those given with no name. */
  open(/** @type {string} */ student, /** @type {unknown} */ kept = {}) {
    this.#key = folded(student) ? `${KEY} ${folded(student)}` : KEY;
    this.#take(kept);
    this.load();
  }

  #take(/** @type {unknown} */ lessons) {
    this.lessons = new Map(recordsIn(lessons).map(([slug, answers]) => [slug, Object.fromEntries(recordsIn(answers))]));
  }

  load() {
    try {
      const stored = JSON.parse(this.#storage().getItem(this.#key) ?? "null");
      this.#isNewer = stored?.version > VERSION;
      if (!this.#isNewer) this.#take(stored?.lessons);
    } catch {
      // Storage is blocked or damaged. What this page has will do.
    }
  }

  #save() {
    try {
      if (this.#isNewer) return;
      if (this.lessons.size) this.#storage().setItem(this.#key, JSON.stringify({ version: VERSION, lessons: this }));
      else this.#storage().removeItem(this.#key);
    } catch {
      this.#storage = () => /** @type {any} */ (null); // or the next load would bring back an older state
    }
  }

  /** Stores what changed on this page. Another tab may have answered the lesson's other questions. */
  note(/** @type {string} */ slug, /** @type {Answers} */ before, /** @type {Answers} */ now) {
    this.load();
    const stored = this.lessons.get(slug) ?? {};
    /** @type {Answers} */ const merged = {};
    for (const [name, own] of Object.entries(now)) {
      const changed = before[name] ? JSON.stringify(own) !== JSON.stringify(before[name]) : isBegun(own);
      merged[name] = changed ? { ...own, done: own.done || stored[name]?.done === true } : (stored[name] ?? own);
    }
    if (Object.values(merged).some(isBegun)) this.lessons.set(slug, merged);
    else if (!this.lessons.delete(slug)) return;
    this.#save();
  }

  count(/** @type {string} */ slug) {
    const answers = Object.values(this.lessons.get(slug) ?? {});
    return { done: answers.filter(({ done }) => done === true).length, asked: answers.length };
  }

  clear() {
    this.lessons.clear();
    this.#isNewer = false;
    this.#save();
  }

  toJSON() {
    return Object.fromEntries(this.lessons);
  }
}
