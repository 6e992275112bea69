import assert from "node:assert/strict";
import { test } from "node:test";
import { Progress } from "../../assets/logreg_assets/js/progress.js";

const KEY = "logreg-lab progress";
// As version 1 was first written. Every later release must open it whole.
const VERSION_1 = `{"version":1,"lessons":{"sigmoid":{
  "q-nudge":{"round":0,"answer":"From −0.7 to 0.3","checked":true,"shown":false,"right":true,"done":true},
  "q-by-hand":{"round":2,"answer":"0.4","checked":true,"shown":true,"right":false,"done":false}}}}`;
const blank = { round: 0, answer: "", checked: false, shown: false, right: false, done: false };
const solved = { ...blank, answer: "1", checked: true, right: true, done: true };

function storageWith(text) {
  const items = new Map(text ? [[KEY, text]] : []);
  return { items, getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value), removeItem: (key) => items.delete(key) };
}

test("version 1 opens whole", () => {
  const progress = new Progress(() => storageWith(VERSION_1));
  assert.deepEqual(progress.toJSON(), JSON.parse(VERSION_1).lessons);
  assert.deepEqual(progress.count("sigmoid"), { done: 1, asked: 2 });
});

test("a visit that answers nothing stores nothing, and clearing leaves nothing", () => {
  const storage = storageWith();
  const progress = new Progress(() => storage);
  progress.note("odds", {}, { a: blank });
  assert.equal(storage.items.size, 0);
  progress.note("odds", { a: blank }, { a: solved });
  assert.deepEqual(JSON.parse(storage.items.get(KEY)), { version: 2, lessons: { odds: { a: solved } } });
  progress.clear();
  assert.equal(storage.items.size, 0);
});

test("two tabs keep each other's answers and ticks", () => {
  const storage = storageWith();
  const [one, other] = [new Progress(() => storage), new Progress(() => storage)];
  const opening = { a: blank, b: blank };
  one.note("odds", opening, { a: solved, b: blank });
  other.note("odds", {}, opening);
  other.note("odds", opening, { a: blank, b: solved });
  other.note("odds", { a: blank, b: solved }, { a: { ...blank, answer: "7" }, b: solved });
  assert.deepEqual(new Progress(() => storage).count("odds"), { done: 2, asked: 2 });
});

test("students who share a computer do not share answers, however a name is typed", () => {
  const storage = storageWith(VERSION_1);
  const progress = new Progress(() => storage);
  progress.open("Zoë  Weiß");
  assert.equal(progress.lessons.size, 0);
  progress.note("odds", {}, { a: solved });
  const done = (student) => {
    progress.open(student);
    return [progress.count("odds").done, progress.count("sigmoid").done];
  };
  assert.deepEqual(done(" ZOE\u0308 WEISS "), [1, 0]);
  assert.deepEqual(done("Zoe Weiss"), [0, 0]);
  assert.deepEqual(done(" "), [0, 1]);
});

test("with storage blocked or full, the page keeps its own", () => {
  const refuse = () => {
    throw new Error("refused");
  };
  for (const storage of [refuse, () => ({ ...storageWith(), setItem: refuse })]) {
    const progress = new Progress(storage);
    progress.note("odds", {}, { a: solved });
    progress.note("churn", {}, { a: solved });
    assert.deepEqual(Object.keys(progress.toJSON()), ["odds", "churn"]);
  }
  assert.equal(new Progress(refuse, { odds: { a: solved } }).count("odds").done, 1);
});

test("what a later release stored is left alone", () => {
  const storage = storageWith('{"version":3,"all":"new"}');
  const progress = new Progress(() => storage);
  progress.note("odds", {}, { a: solved });
  assert.equal(progress.count("odds").done, 1);
  assert.equal(storage.items.get(KEY), '{"version":3,"all":"new"}');
});

test("damaged storage never stops the course", () => {
  const cut = [...VERSION_1].map((_, at) => VERSION_1.slice(0, at) + VERSION_1.slice(at + 1 + (at % 7)));
  for (const text of [...cut, "null", "[]", "7", '{"lessons":[1]}', '{"lessons":{"odds":null,"__proto__":{"a":null}}}']) {
    const storage = storageWith(text);
    const progress = new Progress(() => storage);
    progress.note("odds", {}, { a: solved });
    assert.deepEqual(progress.count("odds"), { done: 1, asked: 1 });
    assert.ok(progress.count("sigmoid").done <= 2);
  }
});
