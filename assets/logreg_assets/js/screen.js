// The lesson on screen, and what each reply changes. Every host shows its lessons through this.

import { Channel } from "./channel.js";
import { applyDisplay, display, plotLook } from "./display.js";
import { all, boot, byId, on, root } from "./dom.js";
import { noteTableInUse, resendTables, takeDownload } from "./files.js";
import { fit } from "./fit.js";
import { listen } from "./inputs.js";
import { announce, dialog, notify, showActivity } from "./notices.js";
import "./print.js";
import "./save.js";
import { Stage } from "./stage.js";

/** @type {Map<string, Stage>} */ export const stages = new Map();
/** @type {Stage} */ export let current;
/** For a page that keeps its address, its steps and its progress up to date. */
export const watchers = {
  link(/** @type {boolean} */ _inMotion) {},
  display() {},
  arranged() {},
  shown(/** @type {Stage} */ _stage) {},
  tables(/** @type {Stage} */ _stage, /** @type {Reply} */ _reply) {},
  answer(/** @type {any} */ _answer) {},
  frame(/** @type {Stage} */ _stage, /** @type {Frame} */ _frame) {},
};
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const channel = new Channel({
  current: () => current,
  isCalm: () => calm.matches,
  onReply: takeReply,
  onNews({ progress, download, answer }) {
    if (answer) watchers.answer(answer);
    if (progress) showActivity(progress[1], progress[0]);
    if (download) takeDownload(download);
  },
  onSlow: () => byId("activity").hidden && showActivity("Working"),
  onLost() {
    for (const stage of stages.values()) {
      stage.opened = stage.answered = stage.catchingUp = false;
      resendTables(stage, channel);
    }
    delete root.dataset.ready;
  },
});

export function addStage(/** @type {string} */ slug, /** @type {string} */ link, /** @type {Stage["source"]} */ source = undefined) {
  const stage = new Stage(slug, link, source);
  stages.set(stage.key, stage);
  drawAhead(stage);
  return stage;
}

/** Lays a lesson out with the picture that was made beforehand, if there is one. Returns whether it did. */
export function drawAhead(/** @type {Stage} */ stage) {
  const { source, link, memos } = stage;
  const onOtherTable = source && (source.packed || source.columns || source.number);
  const drawn = !onOtherTable && boot.lessons[stage.key];
  if (!drawn) return false;
  lay(stage, drawn.layout);
  stage.apply(drawn.frame);
  stage.memos = memos;
  // A picture that was drawn without the link is only a stand-in.
  stage.element.classList.toggle("provisional", Boolean(link) && !drawn.linked);
  if (stage === current) arrange();
  return true;
}

function lay(/** @type {Stage} */ stage, /** @type {Layout} */ layout) {
  stage.lay(layout);
  listen(stage, channel, () => watchers.link(true));
}

function takeReply(/** @type {Stage} */ stage, /** @type {Reply} */ reply, /** @type {Action[]} */ events) {
  if (channel.isIdle) showActivity();
  reply.notices.forEach(notify);
  if (reply.refused) return watchers.tables(stage, reply);
  for (const { name } of events) stage.touch(name);
  if (reply.no_frame) return;
  stage.running = Boolean(reply.running);
  stage.catchingUp = Boolean(reply.catching_up);
  if (reply.layout && !stage.plots) lay(stage, reply.layout);
  stage.apply(reply.frame ?? {}, (name) => channel.isBusy(stage, name), events.length > 0);
  if (reply.failed) {
    if (!stage.answered && stage.link) Object.assign(stage, { link: "", memos: {}, opened: false }); // start afresh
    return;
  }
  watchers.frame(stage, reply.frame);
  const first = !stage.answered;
  [stage.link, stage.resume, stage.answered] = [reply.link, reply.resume, true];
  noteTableInUse(stage);
  watchers.tables(stage, reply);
  if (reply.table) {
    all(dialog("table"), ".scrolls")[0].innerHTML = reply.table;
    dialog("table").showModal();
  }
  if (stage !== current) return;
  const moving = stage.running || stage.catchingUp;
  if (first) {
    stage.takeNews();
    arrange();
  } else if (!moving) announce(stage.takeNews());
  watchers.link(moving || events.some((event) => event.supersedes));
}

async function arrange() {
  const stage = current;
  if (!stage?.plots) return;
  const parts = stage.find("[data-part]");
  display.part = stage.part = Math.min(display.part, parts.length);
  for (const part of parts) part.classList.toggle("shown", Number(part.dataset.part) === display.part);
  for (const heading of stage.find(".intro h2")) heading.ariaLevel = display.embed || display.present ? "1" : null;
  for (const part of stage.find("[data-control]")) part.classList.toggle("left-out", stage.hide.includes(hiddenAs(part)));
  for (const words of stage.find("[data-needs]")) words.hidden = stage.hide.some((name) => words.matches(`[data-needs~="${CSS.escape(name)}" i]`));
  if (stage.answered) stage.element.classList.remove("provisional");
  fit(stage.element);
  watchers.arranged();
  const look = plotLook();
  for (const plot of stage.plots.values()) await plot.mount(look);
  if (stage === current && stage.answered) root.dataset.ready = stage.slug;
}

/** The scene that is on show or scrolled to. At the top of the page, where the tools are, it is the one last used. */
export function partInUse() {
  if (display.embed || display.present) return display.part;
  const reached = current.find("[data-part]").filter((part) => part.getBoundingClientRect().top < innerHeight / 2).length;
  return reached > 1 ? reached : (current.usedPart ?? 1);
}
for (const type of ["pointerdown", "keydown"]) {
  on(document, type, "[data-part]", ({ dataset }) => Object.assign(current, { usedPart: Number(dataset.part) }));
}

/** A control's name in `hide=`. */
export const hiddenAs = (/** @type {HTMLElement} */ part) => String(part.dataset.control).toLowerCase();

export function show(/** @type {Stage} */ stage) {
  if (current?.running || channel.isBusy(current, "train")) channel.send({ stage: current, name: "train", value: "pause" });
  current = stage;
  delete root.dataset.ready;
  applyDisplay();
  byId("lesson").replaceChildren(stage.element);
  arrange();
  watchers.shown(stage);
  channel.pump();
}

export function changeDisplay(/** @type {Partial<typeof display>} */ changes) {
  Object.assign(display, changes);
  applyDisplay();
  arrange();
  watchers.display();
}

on(document, "click", "[data-go]", ({ dataset }) => {
  changeDisplay({ part: Number(dataset.go) });
  current.find(`.shown [data-go="${dataset.go}"]`)[0].focus();
});
addEventListener("resize", arrange);
