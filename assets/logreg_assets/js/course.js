// The whole course as a page of its own: its lessons, its address and its masthead.

import { addressOf, linkOf, readAddress, writeAddress } from "./address.js";
import { noteAnswers, openProgress, pager, progress, showPlace } from "./contents.js";
import { display } from "./display.js";
import { boot, byId, on, root } from "./dom.js";
import { dropHiddenSteps, goToStep } from "./guide.js";
import { openHomework } from "./homework.js";
import { beforeReload, keepOnLeaving } from "./kept.js";
import { listenToKeys } from "./keys.js";
import { announce, clearNotices, dialog, notify } from "./notices.js";
import { arrangeQuiz, markTabs } from "./quiz.js";
import { addStage, changeDisplay, current, partInUse, show, stages, watchers } from "./screen.js";
import { fillShare, openShare } from "./share.js";
import { arrangeSlides } from "./slides.js";
import { keyOf } from "./stage.js";
import { choice, idOf, isChosen, readTable, recordOf, refusalOf, sourceOf, YOUR_DATA } from "./table_choice.js";
import { labelTableMenu, openTableMenu } from "./table_menu.js";
import { noteTables } from "./table_stages.js";

const slugs = Object.keys(boot.titles);
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const neighbor = (/** @type {number} */ offset) => slugs[slugs.indexOf(current.slug) + offset];

function kept() {
  const lessons = { ...beforeReload.lessons };
  for (const [key, stage] of stages) {
    const { hide, home, step, source } = stage;
    if (!source?.number) lessons[key] = { link: linkOf(stage, true), memos: stage.resume ? {} : stage.memos, hide, home, step, table: idOf(source) };
  }
  return { lessons, student: display.student, progress: progress.toJSON(), hadTable: choice.number > 0, wasOnTable: choice.onTable };
}

function remember(method = "replaceState") {
  writeAddress(addressOf(current, { student: display.student }), kept(), method);
  history.scrollRestoration = current.step ? "manual" : "auto"; // a step is found by its number
}

// Changing the address costs a browser more than a paint does, so it waits for a drag to rest.
let addressTimer = 0;
let addressWrittenAt = 0;
function followLink(inMotion = false) {
  const write = () => {
    addressWrittenAt = performance.now();
    remember();
    byId("full-screen").setAttribute("href", addressOf(current, { embed: false, hide: [], student: display.student }));
    if (dialog("share").open) fillShare();
  };
  clearTimeout(addressTimer);
  const overdue = performance.now() - addressWrittenAt > (inMotion ? 2000 : 100);
  addressTimer = setTimeout(write, overdue ? 0 : 200);
}

const stageOf = (/** @type {string} */ slug) => stages.get(keyOf(slug, sourceOf(slug)));

function keptOf(/** @type {string} */ slug) {
  const lesson = beforeReload.lessons?.[keyOf(slug, sourceOf(slug))];
  return (lesson?.table ?? "") === idOf(sourceOf(slug)) ? lesson : undefined;
}

/** @param {{slug: string, link: string, hide: string[], step: number, slide?: number}} place */
function showLesson({ slug, link, hide, step, slide }) {
  const refusal = refusalOf(slug);
  if (refusal) notify(refusal);
  if (slug === YOUR_DATA) link ||= choice.columns;
  const opening = keptOf(slug) ?? { link, hide, home: display.embed && !display.questions ? link : undefined };
  const answers = progress.lessons.get(recordOf(slug)) ?? {};
  const stage = stageOf(slug) ?? Object.assign(addStage(slug, opening.link, sourceOf(slug)), opening, { answers });
  Object.assign(stage, { stepDue: step, slideDue: slide, student: display.student });
  root.dataset.lesson = slug;
  document.title = `${boot.titles[slug]} · Logistic Regression Lab`;
  showPlace(slug);
  labelTableMenu(slug);
  show(stage);
}

function goTo(/** @type {string | undefined} */ slug) {
  dialog("contents").close();
  dialog("data").close();
  if (!slug || slug === current.slug) return;
  const step = (stageOf(slug) ?? keptOf(slug))?.step || (display.whole ? 0 : 1);
  remember();
  clearNotices();
  display.part = stageOf(slug)?.part ?? 1;
  scrollTo(0, 0);
  showLesson({ slug, link: "", hide: [], step });
  remember("pushState");
  byId("lesson").focus({ preventScroll: true });
  announce(document.title);
}

/** Puts the lesson on screen on the data that is now chosen. */
function followChoice() {
  const { slug, hide } = current;
  if (stageOf(slug) !== current) showLesson({ slug, link: "", hide, step: current.stepDue ?? Math.min(current.step, 1) });
  else if (refusalOf(slug)) notify(String(refusalOf(slug)));
  remember();
}

function chooseData(/** @type {boolean} */ onTable, /** @type {string} */ slug) {
  choice.onTable = onTable;
  if (slug !== current.slug) return goTo(slug);
  clearNotices();
  scrollTo(0, 0);
  followChoice();
}

const scrollToPart = () =>
  display.embed || display.present || current.stepsFirst || current.find(`.part + [data-part="${display.part}"]`)[0]?.scrollIntoView();

function labelTools() {
  byId("theme").ariaPressed = String(display.dark);
  byId("present").textContent = display.present ? "Exit" : "Present";
}

const isDark = () => (display.theme ? display.theme === "dark" : systemDark.matches);

function followAddress(/** @type {PopStateEvent | null} */ event = null) {
  const { present } = display;
  const place = readAddress();
  const damage = event ? "" : readTable(place.table);
  if (damage) notify(damage);
  if (!event) openProgress();
  if (event) display.present = present; // Back changes the lesson, and not how it is shown
  display.dark = isDark();
  // An address typed over this one differs from it only after the #, and so does not load the page again.
  if (event && !event.state && (stageOf(place.slug) || place.table.has("table-data"))) return location.reload();
  // Settings that were meant for other data are left behind. Back, too, leaves the choice of data as it is.
  const otherData = event ? !isChosen(place.slug, place.table) : damage || refusalOf(place.slug);
  if (otherData) place.link = "";
  showLesson(place);
  labelTools();
  followLink();
  if (place.homework) openHomework(place.homework);
}

on(document, "click", "a[data-lesson]", (anchor, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo(anchor.dataset.lesson);
});
on(document, "click", ".skip", (_, event) => {
  event.preventDefault();
  byId("lesson").focus();
});
byId("theme").onclick = () => changeDisplay({ dark: !display.dark, theme: display.dark ? "light" : "dark" });
systemDark.onchange = () => changeDisplay({ dark: isDark() });
byId("present").onclick = () => {
  const [part, step] = [partInUse(), current.slide || current.step];
  scrollTo(0, 0);
  if (display.present) current.stepDue = step;
  changeDisplay({ present: !display.present, part });
  scrollToPart();
};
byId("share").onclick = openShare;
byId("data").onclick = () => openTableMenu(current.slug, chooseData);
addEventListener("popstate", followAddress);
listenToKeys((offset) => {
  const slug = neighbor(offset);
  goTo(slug);
  return Boolean(slug);
});
watchers.link = followLink;
watchers.tables = (stage, reply) => {
  if (noteTables(stage, reply)) followChoice();
  if (reply.data) labelTableMenu(current.slug);
};
watchers.frame = (stage, frame) => {
  if (!display.embed || display.questions) noteAnswers(stage, frame);
  markTabs();
};
watchers.arranged = () => {
  const step = current.stepDue;
  current.stepDue = undefined;
  dropHiddenSteps();
  arrangeQuiz();
  const last = current.find(".step:not([hidden])").at(-1) ?? current.element;
  if (pager.parentElement !== last) last.append(pager);
  if (step !== undefined) Object.assign(current, { step, stepsFirst: step > 0 });
  if (step && !display.embed && !display.present) goToStep(step);
  arrangeSlides();
};
watchers.display = () => {
  labelTools();
  remember();
};
followAddress();
/** An export calls this again, if the lesson’s layout comes after the page. */
export const scrollToFirstPart = () => beforeReload.lessons || scrollToPart();
scrollToFirstPart();
keepOnLeaving(kept);
if (beforeReload.hadTable) {
  const where = beforeReload.wasOnTable ? ", and the lessons are back on their usual data. Open it again in Your data" : ". Open it again";
  notify(`Your table is never saved, so the reload closed it${where} to carry on.`);
}
