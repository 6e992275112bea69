// Keeping score, against scorm-again as the LMS.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Scorm12API } from "scorm-again/scorm12";
import { Attempt } from "../../assets/logreg_assets/js/attempt.js";
import { findApi, Lms, timespan } from "../../assets/logreg_assets/js/lms.js";
import { decode, encode, merged } from "../../assets/logreg_assets/js/suspended.js";

const CODES = ["0000000a", "0000000b", "0000000c", "0000000d"];
const BLANK = { round: 0, answer: "", earned: [], checked: false, shown: false, missed: false, right: false, done: false };
const RIGHT = { ...BLANK, answer: "0.40", earned: [0, "0.40"], checked: true, right: true, done: true };
const ELEMENTS = ["suspend_data", "core.score.raw", "core.lesson_status", "core.lesson_location"];
const fail = () => {
  throw new Error("down");
};

function browser() {
  const items = new Map();
  return () => ({ getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) });
}

/** Like Moodle, it sends only what has changed since it last tried to. `held` is its database. */
function session(held = {}, core = {}) {
  const api = new Scorm12API({ logLevel: 5 });
  api.loadFromFlattenedJSON(Object.fromEntries(Object.entries(held).map(([element, value]) => [`cmi.${element}`, value])));
  api.loadFromJSON({ cmi: { core: { student_id: "s1", ...core } } });
  const tried = { ...held };
  api.LMSCommit = () => {
    const changes = ELEMENTS.map((element) => [element, api.LMSGetValue(`cmi.${element}`)]).filter(
      ([element, value]) => value !== (tried[element] ?? ""),
    );
    Object.assign(tried, Object.fromEntries(changes));
    if (api.isDown?.()) return "false";
    Object.assign(held, Object.fromEntries(changes));
    return "true";
  };
  return api;
}

const open = (api, storage = browser()) => new Attempt(new Lms(api), CODES, storage, "week 1");

function finish(attempt, codes = CODES) {
  for (const code of codes) attempt.note(code, RIGHT);
  return attempt.save();
}

test("version 1 reads as it was written", () => {
  const text = "1,2500.0000000a,0,crd,MC40MA,0,MC40MA.0000000b,3,sm,4oiSMSw1IPCfmYI";
  const other = { ...BLANK, round: 3, answer: "−1,5 🙂", shown: true, missed: true };
  const work = { score: 25, answers: new Map(Object.entries({ [CODES[0]]: RIGHT, [CODES[1]]: other })) };
  assert.deepEqual(decode(text), work);
  assert.equal(encode(work), text);
  assert.deepEqual([...decode(text.replace("0000000b,3", "%$")).answers.keys()], [CODES[0]]);
  for (const damaged of ["", "null", "1", "1,x.", "{}"]) assert.equal(decode(damaged).answers.size, 0);
});

test("the most questions that an export allows fit in 4,096 characters, with every tick", () => {
  const source = readFileSync(new URL("../../app/logreg_app/hosts/export/scorm.py", import.meta.url), "utf8");
  const [long, most] = ["🙂".repeat(200), Number(/MOST_QUESTIONS = (\d+)/.exec(source)?.[1])];
  const worst = { round: 1e9, answer: long, earned: [1e9, long], checked: true, shown: true, missed: true, right: true, done: true };
  for (const count of [1, 52, most]) {
    const codes = Array.from({ length: count }, (_, index) => index.toString(16).padStart(8, "0"));
    const text = encode({ score: 100, answers: new Map(codes.map((code) => [code, worst])) });
    assert.ok(text.length < 4096, `${text.length}`);
    assert.match(text, /^[\w.,-]+$/);
    assert.equal([...decode(text).answers.values()].filter(({ done, shown, missed }) => done && shown && missed).length, count);
  }
});

test("no merge loses a tick or a forfeit", () => {
  assert.deepEqual(merged(RIGHT, { ...BLANK, round: 1 }), { ...BLANK, round: 1, done: true, earned: RIGHT.earned });
  assert.equal(merged({ ...BLANK, missed: true }, BLANK).missed, true);
  assert.equal(merged({ ...BLANK, round: 2 }, BLANK).round, 2);
});

test("whichever commits fail, a retry that reports success has reached the database", () => {
  for (let pattern = 0; pattern < 64; pattern++) {
    const held = {};
    const api = session(held);
    const attempt = open(api);
    finish(attempt, CODES.slice(0, 2));
    let calls = 0;
    api.isDown = () => calls < 6 && (pattern >> calls++) & 1;
    while (!finish(attempt)) assert.ok(Number(held["core.score.raw"]) >= 50);
    assert.deepEqual([held["core.score.raw"], held["core.lesson_status"]], ["100", "completed"]);
    assert.equal(open(session(held)).done, 4);
  }
});

for (const method of ["LMSGetValue", "LMSSetValue", "LMSCommit", "LMSGetLastError"]) {
  test(`${method} throwing is reported, and mended by a retry`, () => {
    const held = {};
    const api = session(held);
    const [attempt, working] = [open(api), api[method]];
    api[method] = fail;
    assert.equal(finish(attempt), false);
    api[method] = working;
    assert.equal(attempt.save(), true);
    assert.equal(held["core.score.raw"], "100");
  });
}

test("an LMS that cannot be read is not taken for a blank one", () => {
  assert.throws(() => open(Object.assign(session(), { LMSInitialize: () => "false" })), /error 301/);
});

test("refused suspend data is reported, and the score still goes", () => {
  const held = {};
  const api = session(held);
  const set = api.LMSSetValue.bind(api);
  api.LMSSetValue = (element, value) => element !== "cmi.suspend_data" && set(element, value);
  assert.equal(finish(open(api)), false);
  assert.equal(held["core.score.raw"], "100");
});

test("a higher score, a pass and a later release's data are left as they are", () => {
  const held = { suspend_data: "2,anything", "core.score.raw": "80", "core.lesson_status": "passed" };
  const before = { ...held };
  assert.equal(finish(open(session(held)), [CODES[0]]), true);
  assert.deepEqual(held, before);
});

test("a tab left open does not undo what another device did", () => {
  const held = {};
  const idle = open(session(held));
  finish(idle, [CODES[0]]);
  finish(open(session(held)));
  idle.place = "lesson=odds&guide=2";
  idle.leave(1000);
  assert.deepEqual([held["core.score.raw"], held["core.lesson_status"], decode(held.suspend_data).answers.size], ["100", "completed", 4]);
});

test("two tabs of one browser add up, and blocked storage does no harm", () => {
  const [held, storage] = [{}, browser()];
  const tabs = [open(session(held), storage), open(session(held), storage)];
  for (const [index, tab] of tabs.entries()) finish(tab, [CODES[index]]);
  assert.equal(held["core.score.raw"], "50");
  finish(open(session(held), fail), [CODES[2]]);
  assert.equal(held["core.score.raw"], "75");
});

test("work done in review counts neither then nor later, and nameless students share nothing", () => {
  for (const core of [{ lesson_mode: "review" }, { lesson_mode: "browse" }, { credit: "no-credit" }, { student_id: "" }]) {
    const [held, storage] = [{}, browser()];
    finish(open(session(held, core), storage));
    assert.equal("core.score.raw" in held, "student_id" in core);
    assert.equal(open(session({}, { student_id: core.student_id ?? "s1" }), storage).done, 0);
  }
});

test("the API is found past a window of another origin, and through an opener", () => {
  const API = session();
  const foreign = (links) => Object.defineProperty(links, "API", { get: fail });
  const top = (more) => Object.defineProperty(more, "parent", { get: () => more });
  assert.equal(findApi({ parent: foreign({ parent: top({ API }) }) }), API);
  assert.equal(findApi({ parent: top({ opener: { API: {}, parent: top({ API }) } }) }), API);
  assert.equal(findApi({ parent: top(foreign({})) }), undefined);
});

test("time is written as SCORM has it", () => assert.equal(timespan(3_909_900), "0001:05:09"));
