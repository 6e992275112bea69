import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Channel } from "../../assets/logreg_assets/js/channel.js";

// A clock, a screen and a Python that do only what a test tells them.
let now, timers, frames, stage, channel, sent, taken, told, calm;

function pass(ms) {
  now += ms;
  for (const [id, { at, callback }] of timers) if (at <= now && timers.delete(id)) callback();
  for (const callback of frames.splice(0)) callback();
}

const newStage = (slug) => ({ slug, key: slug, link: "w1=1", hide: [], opened: false, running: false, catchingUp: false, plots: new Map() });
const connect = () => channel.connected((text) => sent.push(JSON.parse(text)));
const hear = (message) => channel.receive(JSON.stringify(message));
const answer = (id, more) => hear({ id, name: `reply ${id}`, ...more });
const slide = (value) => channel.send({ stage, name: "w1", value, supersedes: true });
const click = (name, on = stage) => channel.send({ stage: on, name, value: "" });
const eventsSent = () => sent.map(({ events }) => events.map(([name, value]) => name + value).join(" "));

beforeEach((t) => {
  [now, timers, frames, sent, taken, told, calm, stage] = [0, new Map(), [], [], [], [], false, newStage("boundary")];
  let lastTimer = 0;
  t.mock.method(performance, "now", () => now);
  t.mock.method(globalThis, "setTimeout", (callback, ms) => timers.set(++lastTimer, { at: now + ms, callback }) && lastTimer);
  t.mock.method(globalThis, "clearTimeout", (id) => timers.delete(id));
  globalThis.requestAnimationFrame = (callback) => frames.push(callback);
  channel = new Channel({
    current: () => stage,
    isCalm: () => calm,
    onReply(to, reply) {
      taken.push(reply.name);
      Object.assign(to, { running: reply.running, catchingUp: reply.catching_up });
    },
    onNews: (message) => told.push(message),
    onSlow: () => told.push("slow"),
    onLost: () => Object.assign(stage, { opened: false }),
  });
});

function open(more) {
  connect();
  answer(1, more);
  sent.length = taken.length = 0;
}

test("what is done before Python is reached goes with the request that opens the lesson", () => {
  stage.plots = undefined;
  click("step");
  connect();
  assert.deepEqual(sent, [{ id: 1, lesson: "boundary", events: [["step", ""]], open: "w1=1", memos: {}, layout: true }]);
});

test("a drag sends its latest value, but never past a click", () => {
  for (const value of [1, 2]) slide(value);
  click("step");
  click("step");
  for (const value of [3, 4]) slide(value);
  connect();
  assert.deepEqual(eventsSent(), ["w12 step step w14"]);
});

test("a Python that does not answer is sent two requests and no more, and is called slow", () => {
  open();
  for (let value = 0; value < 100; value++) {
    slide(value);
    pass(20);
  }
  assert.deepEqual(eventsSent(), ["w10", "w11"]);
  assert.ok(told.includes("slow") && channel.isBusy(stage, "w1"));
  answer(2);
  answer(3);
  answer(4);
  assert.equal(eventsSent().at(-1), "w199");
  assert.ok(channel.isIdle && !channel.isBusy(stage, "w1"));
});

test("a slow network is filled with a request for each frame", () => {
  open();
  click("step");
  pass(150);
  answer(2, { running: true });
  for (let frame = 0; frame < 30; frame++) pass(1000 / 60);
  assert.ok(sent.length >= 10 && sent.length <= 11, `${sent.length} requests`);
});

test("a file, and each lesson, has requests of its own", () => {
  const other = newStage("odds");
  click("step");
  channel.send(...["piece", "piece", "file"].map((name) => ({ stage, name, value: "", number: 1 })));
  click("reset");
  click("check", other);
  connect();
  for (let id = 1; id <= 6; id++) answer(id);
  assert.deepEqual(eventsSent(), ["step", "piece", "check", "piece", "file", "reset"]);
  assert.equal(sent[2].lesson, "odds");
});

const sendFile = (pieces) => channel.send(...[...Array(pieces).fill("piece"), "file"].map((name) => ({ stage, name, value: "", number: 1 })));

for (const [network, ms, most] of [
  ["slow", 1100, 1],
  ["fast", 10, 32],
]) {
  test(`a ${network} network gets up to ${most} of a file's pieces at once, and all of them`, () => {
    open();
    sendFile(200);
    for (let at = 0; at < sent.length; at++) {
      pass(ms);
      answer(sent[at].id);
    }
    assert.equal(Math.max(...sent.map(({ events }) => events.length)), most);
    assert.equal(eventsSent().join(" "), `${"piece ".repeat(200)}file`);
  });
}

test("a lesson that does not answer holds up no other's opening, replies or training", () => {
  open();
  for (const value of [1, 2, 3]) {
    slide(value);
    pass(20);
  }
  stage = newStage("odds");
  channel.pump();
  answer(sent.at(-1).id, { running: true });
  pass(16);
  assert.deepEqual(taken, ["reply 4"]);
  assert.deepEqual([sent.at(-1).lesson, sent.at(-1).elapsed], ["odds", 16]);
});

test("a Python that can drop old work hears the latest value while it is busy", () => {
  channel.connected((text) => sent.push(JSON.parse(text)), 1, true);
  answer(1);
  for (let value = 0; value < 100; value++) {
    slide(value);
    pass(20);
  }
  pass(250);
  assert.equal(eventsSent().at(-1), "w199");
  assert.ok(sent.length < 15);
});

test("what was overtaken is still awaited, and is repeated after a lost connection", () => {
  open();
  click("penalty");
  pass(20);
  slide(1);
  answer(2, { no_frame: true });
  assert.ok(channel.isBusy(stage, "penalty"));
  channel.lost();
  connect();
  assert.equal(eventsSent().at(-1), "penalty w11");
});

test("a lesson that borrows a file opens once the file is in", () => {
  open();
  sendFile(1);
  stage = { ...newStage("odds"), source: { number: 1 } };
  answer(2);
  assert.deepEqual(eventsSent(), ["piece", "file"]);
  answer(3);
  assert.equal(sent.at(-1).lesson, "odds");
});

test("replies are taken in the order of their requests, and a pushed one after all that came before it", () => {
  open();
  click("step");
  pass(20);
  click("step");
  hear({ lesson: "boundary", name: "early" });
  answer(3);
  hear({ lesson: "boundary", name: "late" });
  assert.deepEqual(taken, ["early"]);
  answer(2);
  assert.deepEqual(taken, ["early", "reply 2", "reply 3", "late"]);
});

test("progress is passed on, and answers no request", () => {
  connect();
  hear({ progress: [0.5, "Fitting"] });
  assert.deepEqual([told, taken, channel.isIdle], [[{ progress: [0.5, "Fitting"] }], [], false]);
});

for (const flag of ["running", "catching_up"]) {
  test(`${flag} asks for all the time that has passed, until a reply ends it`, () => {
    open();
    hear({ lesson: "boundary", [flag]: true });
    for (let frame = 0; frame < 5; frame++) pass(16);
    answer(2, { [flag]: true });
    pass(16);
    answer(3);
    pass(16);
    assert.deepEqual(
      sent.map(({ elapsed }) => elapsed),
      [16, 80],
    );
    assert.equal(frames.length, 0);
  });

  test(`after a lost connection, what went unanswered is repeated, and Train only if it was running (${flag})`, () => {
    open({ [flag]: true });
    click("step");
    channel.lost();
    click("reset");
    connect();
    assert.equal(eventsSent().at(-1), flag === "running" ? "traintrain step reset" : "step reset");
    assert.equal(sent.at(-1).open, "w1=1");
    answer(2);
    assert.deepEqual(taken, []);
  });
}

test("with reduced motion, training ticks once a second", () => {
  calm = true;
  open({ running: true });
  for (let frame = 0; frame < 60; frame++) pass(20);
  assert.deepEqual(
    sent.map(({ elapsed }) => elapsed),
    [1000],
  );
});

function bundled() {
  channel.connected((text) => sent.push(JSON.parse(text)), 3);
  answer(1, { running: true });
  pass(18);
  for (const id of [2, 3, 4]) answer(id, { running: true });
  taken.length = 0;
}

test("a bundle shares out the time, and is shown a frame at a time with no gap before the next", () => {
  bundled();
  assert.deepEqual(
    sent.slice(1).map(({ elapsed }) => elapsed),
    [6, 6, 6],
  );
  for (let frame = 1, answered = 4; frame <= 30; frame++) {
    const due = sent.length; // each answer takes more than a frame to come
    pass(16);
    assert.equal(taken.length, frame);
    while (answered < due) answer(++answered, { running: true });
  }
  assert.equal(sent.length, 1 + 3 + 30);
});

test("slow steps are asked for one at a time", () => {
  bundled();
  while (sent.length === 4) pass(16);
  pass(1000);
  for (let id = 5; id <= sent.length; id++) answer(id, { running: true });
  const before = sent.length;
  for (let frame = 0; frame < 10; frame++) pass(16);
  assert.equal(sent.length - before, 1);
});

test("a click does not wait for a bundle to be shown", () => {
  bundled();
  click("train");
  assert.equal(eventsSent().at(-1), "train");
  answer(5);
  assert.equal(taken.length, 4);
});

test("nor does a change made from Python", () => {
  bundled();
  hear({ lesson: "boundary", name: "pushed" });
  assert.deepEqual(taken, ["reply 2", "reply 3", "reply 4", "pushed"]);
});
