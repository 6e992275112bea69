// The list of lessons, with a mark for each question and lesson that is finished.

import { display } from "./display.js";
import { all, boot, byId, make } from "./dom.js";
import { beforeReload, keeper } from "./kept.js";
import { announce, dialog } from "./notices.js";
import { hasForfeited, Progress } from "./progress.js";
import { channel, stages } from "./screen.js";
import { keyOf } from "./stage.js";
import { recordOf, sourceOf } from "./table_choice.js";

export const progress = new Progress(() => keeper.storage());
const slugs = Object.keys(boot.titles);
export const pager = all(document, ".pager")[0];

const recordOfStage = (/** @type {Stage} */ stage) => recordOf(stage.slug, stage.source ?? null);
const storedFor = (/** @type {Stage} */ stage) => progress.lessons.get(recordOfStage(stage)) ?? {};

/** To a lesson's questions, on the data that it is on now. Those on a visitor's own table are in memory alone. */
export function answersTo(/** @type {string} */ slug) {
  const record = recordOf(slug);
  return (record ? progress.lessons.get(record) : stages.get(keyOf(slug, sourceOf(slug)))?.answers) ?? {};
}

function mark() {
  let finished = 0;
  for (const item of all(dialog("contents"), "[data-lesson]")) {
    const { done, asked } = progress.count(recordOf(String(item.dataset.lesson)));
    item.toggleAttribute("data-done", done > 0 && done === asked);
    all(item, ".tally")[0].textContent = done ? (done === asked ? "finished" : `${done} of ${asked}`) : "";
    finished += Number(done > 0 && done === asked);
  }
  const words = `${finished} of ${slugs.length} lessons finished.`;
  byId("finished").textContent = `${finished ? words : "Answer a lesson’s questions to finish it."} ${keeper.words}`;
  byId("forget").hidden = !progress.lessons.size;
  byId("start").hidden = progress.lessons.size > 0;
}

/** The address of a lesson, for a link that may be opened in another tab. */
const hrefOf = (/** @type {string} */ lesson) =>
  `?${new URLSearchParams({ lesson, ...(display.student && keeper.namesInLinks && { student: display.student }) })}`;

/** Once it is known who the student is, and before any lesson opens. */
export function openProgress() {
  progress.open(display.student, (beforeReload.student ?? "") === display.student ? beforeReload.progress : {});
  for (const anchor of all(document, "a[data-lesson]")) anchor.setAttribute("href", hrefOf(String(anchor.dataset.lesson)));
  byId("embed-results").textContent = display.student ? `Results for ${display.student}` : "Name and results";
  mark();
}

/** An answer that is shown in one tab cannot earn the tick in another. */
function followOtherTabs() {
  progress.load();
  for (const stage of stages.values()) {
    const stored = Object.entries(storedFor(stage));
    const ahead = stored.filter(([name, theirs]) => stage.answers[name] && hasForfeited(theirs, stage.answers[name]));
    if (ahead.length) channel.send({ stage, name: "forget", value: { ...stage.answers, ...Object.fromEntries(ahead) } });
  }
  mark();
}
addEventListener("storage", followOtherTabs);
addEventListener("pageshow", ({ persisted }) => persisted && followOtherTabs());

/** Takes what a reply says of the questions. */
export function noteAnswers(/** @type {Stage} */ stage, /** @type {Frame} */ frame) {
  const news = Object.entries(frame).flatMap(([key, value]) => (key.startsWith("progress:") ? [[key.split(":")[1], value]] : []));
  if (!news.length) return;
  const before = stage.answers;
  stage.answers = { ...(stage.answered ? before : {}), ...Object.fromEntries(news) }; // a first reply lists every question
  const record = recordOfStage(stage);
  if (record) progress.note(record, before, stage.answers);
  mark();
}

export function showPlace(/** @type {string} */ slug) {
  const place = slugs.indexOf(slug);
  byId("place").replaceChildren(make("span", { className: "aside", textContent: `Lesson ${place + 1}` }), " ", boot.titles[slug]);
  for (const item of all(dialog("contents"), "[data-lesson]")) item.ariaCurrent = item.dataset.lesson === slug ? "page" : null;
  for (const [word, other] of Object.entries({ Previous: slugs[place - 1], Next: slugs[place + 1] })) {
    const anchor = Object.assign(all(pager, `#${word.toLowerCase()}`)[0], { hidden: !other, href: hrefOf(other) });
    anchor.dataset.lesson = other;
    anchor.replaceChildren(make("small", { textContent: `${word} lesson` }), " ", boot.titles[other] ?? "");
  }
}

function askToForget(/** @type {boolean} */ asking) {
  byId("forget").textContent = asking ? "Really clear every answer?" : "Clear progress";
  byId("forget").toggleAttribute("data-asking", asking);
}

byId("forget").onclick = () => {
  if (!("asking" in byId("forget").dataset)) return askToForget(true);
  progress.clear();
  for (const stage of stages.values()) channel.send({ stage, name: "forget", value: storedFor(stage) });
  mark();
  all(dialog("contents"), "[data-close]")[0].focus();
  announce("Progress cleared.");
};
byId("contents").onclick = () => {
  askToForget(false);
  progress.load();
  mark();
  dialog("contents").showModal();
  all(dialog("contents"), "[aria-current]")[0]?.focus();
};
