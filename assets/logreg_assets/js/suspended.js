// A student's work as SCORM's suspend data. It is stored data: docs/lms.md gives the format.

/** @typedef {{round: number, answer: string, earned?: [number, string] | []} & Record<string, any>} Answer
 * @typedef {{score: number, answers: Map<string, Answer>}} Work the best score so far, and each question by its code */

const LONGEST = 4096;
const VERSION = 1;
const FLAGS = { checked: "c", shown: "s", missed: "m", right: "r", done: "d" };
const LASTING = ["shown", "missed", "right"]; // within a round, these are never taken back
const ENTRY = /^([0-9a-f]{8}),(\d{1,6}),([a-z]*),([\w-]*)(?:,(\d{1,6}),([\w-]*))?$/;
const LAST_ROUND = 999_999;

// Only letters, digits and four marks are written, which no LMS has cause to escape.
const packed = (/** @type {string} */ text) =>
  btoa(String.fromCharCode(...new TextEncoder().encode(text)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

function unpacked(/** @type {string} */ text) {
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0)));
  } catch {
    return "";
  }
}

export const flagsOf = (/** @type {Answer} */ answer) =>
  Object.entries(FLAGS)
    .map(([name, letter]) => (answer[name] === true ? letter : ""))
    .join("");

function entryOf(/** @type {string} */ code, /** @type {Answer} */ each) {
  const fields = (round, text) => [Math.min(round, LAST_ROUND), packed(text)];
  const [round, typed] = fields(each.round, each.answer);
  return [code, round, flagsOf(each), typed, ...(each.earned?.length ? fields(...each.earned) : [])].join(",");
}

/** If it is too long, what was typed gives way, longest first. No tick ever does. */
export function encode(/** @type {Work} */ { score, answers }) {
  const entries = [...answers]
    .filter(([, each]) => each.round || each.answer || flagsOf(each))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([code, each]) => ({ text: entryOf(code, each), short: entryOf(code, { ...each, answer: "", earned: [], checked: false }) }));
  const whole = () => [`${VERSION},${Math.round(score * 100)}`, ...entries.map(({ text }) => text)].join(".");
  for (const entry of [...entries].sort((a, b) => b.text.length - a.text.length)) {
    if (whole().length < LONGEST) break; // one character is kept spare, for a retry
    entry.text = entry.short;
  }
  return whole();
}

/** Whether a later release wrote it. This one then leaves it be. */
export const isNewer = (/** @type {string} */ text) => Number(/^(\d+),/.exec(text)?.[1]) > VERSION;

/** All that can be read of it. @returns {Work} */
export function decode(/** @type {string} */ text) {
  const [head, ...entries] = text.split(".");
  const [, version, hundredths] = /^(\d+),(\d{1,5})$/.exec(head) ?? [];
  if (Number(version) !== VERSION) return { score: 0, answers: new Map() };
  const answers = new Map();
  for (const [, code, round, flags, typed, earnedIn, earnedBy] of entries.map((entry) => ENTRY.exec(entry) ?? [])) {
    if (!code) continue;
    const set = Object.entries(FLAGS).map(([name, letter]) => [name, flags.includes(letter)]);
    const earned = earnedIn ? [Number(earnedIn), unpacked(earnedBy)] : [];
    answers.set(code, { round: Number(round), answer: unpacked(typed), earned, ...Object.fromEntries(set) });
  }
  return { score: Math.min(Number(hundredths) / 100, 100), answers };
}

/** Two accounts of one question as one. It keeps a tick from either, and never goes back to numbers whose answer was seen.
 * @type {(earlier: Answer | undefined, later: Answer) => Answer} */
export function merged(earlier, later) {
  if (!earlier) return later;
  /** @type {Answer} */ const kept = { ...(earlier.round > later.round ? earlier : later), done: Boolean(earlier.done || later.done) };
  kept.earned = (earlier.earned?.length ? earlier.earned : later.earned) ?? [];
  if (earlier.round === later.round) for (const name of LASTING) kept[name] = Boolean(earlier[name] || later[name]);
  return kept;
}
