// The whole course as a page of its own: its lessons, its address and its masthead.

import { addressOf, linkOf, readAddress, writeAddress } from "./address.js";
import { noteAnswers, openProgress, pager, progress, showPlace } from "./contents.js";
import { display } from "./display.js";
import { boot, byId, on, root } from "./dom.js";
import { dropHiddenSteps, followSteps, goToStep } from "./guide.js";
import { openHomework } from "./homework.js";
import { beforeReload, keepOnLeaving } from "./kept.js";
import { listenToKeys } from "./keys.js";
import { announce, clearNotices, dialog, notify } from "./notices.js";
import { arrangeQuiz, markTabs } from "./quiz.js";
import { addStage, changeDisplay, current, partInUse, show, stages, watchers } from "./screen.js";
import { fillShare, openShare } from "./share.js";

const slugs = Object.keys(boot.titles);
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const neighbor = (/** @type {number} */ offset) => slugs[slugs.indexOf(current.slug) + offset];

function kept() {
  const lessons = { ...beforeReload.lessons };
  for (const [slug, stage] of stages) {
    lessons[slug] = { link: linkOf(stage, true), memos: stage.resume ? {} : stage.memos, hide: stage.hide, home: stage.home, step: stage.step };
  }
  return { lessons, student: display.student, progress: progress.toJSON(), hadTable: [...stages.values()].some((stage) => stage.resume) };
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

/** @param {Omit<ReturnType<typeof readAddress>, "homework">} place */
function showLesson({ slug, link, hide, step }) {
  const opening = beforeReload.lessons?.[slug] ?? { link, hide, home: display.embed && !display.questions ? link : undefined };
  const stage = stages.get(slug) ?? Object.assign(addStage(slug, opening.link), opening, { answers: progress.lessons.get(slug) ?? {} });
  Object.assign(stage, { stepDue: step, student: display.student });
  root.dataset.lesson = slug;
  document.title = `${boot.titles[slug]} · Logistic Regression Lab`;
  showPlace(slug);
  show(stage);
}

function goTo(/** @type {string | undefined} */ slug) {
  dialog("contents").close();
  if (!slug || slug === current.slug) return;
  const step = (stages.get(slug) ?? beforeReload.lessons?.[slug])?.step || (display.whole ? 0 : 1);
  remember();
  clearNotices();
  display.part = stages.get(slug)?.part ?? 1;
  scrollTo(0, 0);
  showLesson({ slug, link: "", hide: [], step });
  remember("pushState");
  byId("lesson").focus({ preventScroll: true });
  announce(document.title);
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
  if (!event) openProgress();
  if (event) display.present = present; // Back changes the lesson, and not how it is shown
  display.dark = isDark();
  // An address typed over this one differs from it only after the #, and so does not load the page again.
  if (event && !event.state && stages.has(place.slug)) return location.reload();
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
  const [part, step] = [partInUse(), current.step];
  scrollTo(0, 0);
  if (display.present) current.stepDue = step;
  changeDisplay({ present: !display.present, part });
  scrollToPart();
};
byId("share").onclick = openShare;
addEventListener("popstate", followAddress);
listenToKeys((offset) => goTo(neighbor(offset)));
watchers.link = followLink;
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
  followSteps(true);
};
watchers.display = () => {
  labelTools();
  remember();
};
followAddress();
if (!beforeReload.lessons) scrollToPart();
keepOnLeaving(kept);
if (beforeReload.hadTable) notify("Your table is never saved, so the reload closed it. Open it again to carry on.");
