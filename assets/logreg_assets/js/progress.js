// Which questions have been answered. It is kept in this browser alone; docs/links.md gives the format.

import { readStored, writeStored } from "./stored.js";
import { folded } from "./student.js";

/** @typedef {{round: number, answer: string, shown: boolean, done: boolean, missed?: boolean, earned?: [number, string] | []}} Answer
 * @typedef {Record<string, Answer>} Answers by question */

const KEY = "logreg-lab progress";
const VERSION = 2; // version 1 lacks `missed` and `earned`, which Python fills in

const isRecord = (value) => value?.constructor === Object;
const recordsIn = (value) => Object.entries(isRecord(value) ? value : {}).filter(([, each]) => isRecord(each));
const countOf = (value) => (Number.isSafeInteger(value) && value > 0 ? value : 0);
const answersIn = (value) => Object.fromEntries(recordsIn(value).map(([name, each]) => [name, { ...each, round: countOf(each.round) }]));
const isTried = ({ answer, shown, done, missed = false }) => Boolean(answer || shown || done || missed);
const isBegun = (each) => Boolean(each.round) || isTried(each);

/** Whether one tab's answer has given up a round in which another's could still earn the tick. */
export const hasForfeited = (/** @type {Answer} */ one, /** @type {Answer} */ other) =>
  one.round > other.round || (one.round === other.round && Boolean(one.shown || one.missed) && !(other.shown || other.missed));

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
    this.lessons = new Map(recordsIn(lessons).map(([slug, answers]) => [slug, answersIn(answers)]));
  }

  load() {
    const stored = readStored(this.#storage, this.#key);
    if (stored === undefined) return; // what this page has will do
    this.#isNewer = countOf(stored?.version) > VERSION;
    if (!this.#isNewer) this.#take(stored?.lessons);
  }

  #save() {
    if (this.#isNewer) return;
    const saved = writeStored(this.#storage, this.#key, this.lessons.size ? { version: VERSION, lessons: this } : null);
    if (!saved) this.#storage = () => /** @type {any} */ (null); // or the next load would bring back an older state
  }

  /** Stores what changed on this page. Another tab may have answered the lesson's other questions. */
  note(/** @type {string} */ slug, /** @type {Answers} */ before, /** @type {Answers} */ now) {
    this.load();
    const stored = this.lessons.get(slug) ?? {};
    /** @type {Answers} */ const merged = {};
    for (const [name, own] of Object.entries(now)) {
      const changed = before[name] ? JSON.stringify(own) !== JSON.stringify(before[name]) : isBegun(own);
      merged[name] = changed
        ? { ...own, ...(stored[name]?.done === true && !own.done && { done: true, earned: stored[name].earned }) }
        : (stored[name] ?? own);
    }
    if (Object.values(merged).some(isBegun)) this.lessons.set(slug, merged);
    else if (!this.lessons.delete(slug)) return;
    this.#save();
  }

  count(/** @type {string} */ slug) {
    const answers = Object.values(this.lessons.get(slug) ?? {});
    return { done: answers.filter(({ done }) => done === true).length, asked: answers.length };
  }

  /** A named student's questions move on to new numbers, or this would be a way back to an answer that was shown. */
  clear() {
    this.load();
    const movedOn = (/** @type {Answers} */ answers) =>
      Object.entries(answers).map(([name, each]) => [name, { round: each.round + Number(isTried(each)) }]);
    const kept = [...this.lessons].map(([slug, answers]) => [slug, Object.fromEntries(movedOn(answers))]);
    this.#take(this.#key === KEY ? {} : Object.fromEntries(kept));
    this.#isNewer = false;
    this.#save();
  }

  toJSON() {
    return Object.fromEntries(this.lessons);
  }
}
