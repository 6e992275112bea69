// Whatever storage or an LMS hands back, progress opens and can be saved again. LOGREG_LAB_ROUNDS=100 makes it a long run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Progress } from "../../assets/logreg_assets/js/progress.js";
import { decode, encode, merged } from "../../assets/logreg_assets/js/suspended.js";

const TRIES = 500 * Number(process.env.LOGREG_LAB_ROUNDS ?? 2);
const JUNK = ["", ",", ".", "-1", "0.5", "1e999", "9".repeat(30), "null", "true", "[]", "{}", '"x"', '"__proto__"', '{"toString":1}', "é", "\ud800"];
const solved = { round: 1, answer: "0,4 é", checked: true, shown: false, right: true, missed: false, done: true, earned: [1, "0,4 é"] };

let seed = 1;
function below(count) {
  seed = (seed * 48271) % 2147483647;
  return seed % count;
}

/** Some of its words, numbers or marks become something else. */
function damaged(text) {
  const parts = text.match(/"[^"]*"|\[[^[\]]*\]|\w+|./g);
  for (let times = below(3); times >= 0; times--) parts[below(parts.length)] = JUNK[below(JUNK.length)];
  return parts.join("");
}

test("damaged storage keeps the next answer", () => {
  for (let tried = 0; tried < TRIES; tried++) {
    const given = damaged(JSON.stringify({ version: 2, lessons: { odds: { a: solved, b: solved } } }));
    let text = given;
    const storage = { getItem: () => text, setItem: (_, value) => (text = value), removeItem: () => (text = null) };
    const progress = new Progress(() => storage);
    progress.open("Ann");
    if (tried % 2) progress.clear();
    progress.note("odds", {}, { a: solved });
    assert.deepEqual(progress.count("odds"), { done: 1, asked: 1 }, given);
  }
});

test("a version that is no number is not a later one", () => {
  const text = JSON.stringify({ version: { toString: 1 }, lessons: { odds: { a: solved } } });
  assert.deepEqual(new Progress(() => ({ getItem: () => text })).count("odds"), { done: 1, asked: 1 });
});

test("damaged suspend data gives a score in range, and saves with every tick", () => {
  const whole = encode({ score: 50, answers: new Map(["0123abcd", "4567abcd"].map((code) => [code, solved])) });
  for (let tried = 0; tried < TRIES; tried++) {
    const given = damaged(whole);
    const { score, answers } = decode(given);
    assert.ok(score >= 0 && score <= 100, given);
    answers.set("0123abcd", merged(answers.get("0123abcd"), solved));
    const saved = encode({ score, answers });
    assert.ok(saved.length <= 4096 && /^[\w,.-]+$/.test(saved), given);
    for (const [code, { done }] of answers) assert.equal(decode(saved).answers.get(code)?.done ?? false, done, given);
  }
});
