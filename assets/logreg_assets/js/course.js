// The whole course as a page of its own: its lessons, its address and its masthead.

import { addressOf, linkOf, readAddress, writeAddress } from "./address.js";
import { display } from "./display.js";
import { all, boot, byId, make, on } from "./dom.js";
import { beforeReload, keepOnLeaving } from "./kept.js";
import { listenToKeys } from "./keys.js";
import { announce, clearNotices, dialog, notify } from "./notices.js";
import { addStage, changeDisplay, current, partInUse, show, stages, watchers } from "./screen.js";
import { fillShare, openShare } from "./share.js";

const slugs = Object.keys(boot.titles);
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const neighbor = (/** @type {number} */ offset) => slugs[slugs.indexOf(current.slug) + offset];

function kept() {
  const lessons = { ...beforeReload.lessons };
  for (const [slug, stage] of stages) {
    lessons[slug] = { link: linkOf(stage, []), memos: stage.resume ? {} : stage.memos, hide: stage.hide, home: stage.home };
  }
  return { lessons, hadTable: [...stages.values()].some((stage) => stage.resume) };
}

const remember = (method = "replaceState") => writeAddress(addressOf(current), kept(), method);

// Changing the address costs a browser more than a paint does, so it waits for a drag to rest.
let addressTimer = 0;
let addressWrittenAt = 0;
function followLink(inMotion = false) {
  const write = () => {
    addressWrittenAt = performance.now();
    remember();
    byId("full-screen").setAttribute("href", addressOf(current, { embed: false, hide: [] }));
    if (dialog("share").open) fillShare();
  };
  clearTimeout(addressTimer);
  const overdue = performance.now() - addressWrittenAt > (inMotion ? 2000 : 100);
  addressTimer = setTimeout(write, overdue ? 0 : 200);
}

function showLesson(/** @type {string} */ slug, link = "", hide = /** @type {string[]} */ ([])) {
  const opening = beforeReload.lessons?.[slug] ?? { link, hide, home: display.embed ? link : undefined };
  show(stages.get(slug) ?? Object.assign(addStage(slug, opening.link), opening));
  document.title = `${boot.titles[slug]} · Logistic Regression Lab`;
  for (const item of all(document, ".masthead [data-lesson]")) {
    item.ariaCurrent = item.dataset.lesson === slug ? "page" : null;
    if (item.ariaCurrent) item.parentElement?.scrollTo(item.offsetLeft - innerWidth / 2 + item.offsetWidth / 2, 0);
  }
  for (const [word, other] of Object.entries({ Previous: neighbor(-1), Next: neighbor(1) })) {
    const anchor = Object.assign(byId(word.toLowerCase()), { hidden: !other, href: `?lesson=${other}` });
    anchor.dataset.lesson = other;
    anchor.replaceChildren(make("small", { textContent: word }), " ", boot.titles[other] ?? "");
  }
}

function goTo(/** @type {string | undefined} */ slug) {
  if (!slug || slug === current.slug) return;
  remember();
  clearNotices();
  display.part = stages.get(slug)?.part ?? 1;
  showLesson(slug);
  remember("pushState");
  scrollTo(0, 0);
  byId("lesson").focus({ preventScroll: true });
  announce(document.title);
}

const scrollToPart = () => display.embed || display.present || current.find(`.part + [data-part="${display.part}"]`)[0]?.scrollIntoView();

function labelTools() {
  byId("theme").ariaPressed = String(display.dark);
  byId("present").textContent = display.present ? "Exit" : "Present";
}

const isDark = () => (display.theme ? display.theme === "dark" : systemDark.matches);

function followAddress(/** @type {PopStateEvent | null} */ event = null) {
  const { present } = display;
  const { slug, link, hide } = readAddress();
  if (event) display.present = present; // Back changes the lesson, and not how it is shown
  display.dark = isDark();
  // An address typed over this one differs from it only after the #, and so does not load the page again.
  if (event && !event.state && stages.has(slug)) return location.reload();
  showLesson(slug, link, hide);
  labelTools();
  followLink();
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
  changeDisplay({ present: !display.present, part: partInUse() });
  scrollTo(0, 0);
  scrollToPart();
};
byId("share").onclick = openShare;
addEventListener("popstate", followAddress);
listenToKeys((offset) => goTo(neighbor(offset)));
watchers.link = followLink;
watchers.display = () => {
  labelTools();
  remember();
};
followAddress();
if (!beforeReload.lessons) scrollToPart();
keepOnLeaving(kept);
if (beforeReload.hadTable) notify("Your table is never saved, so the reload closed it. Open it again to carry on.");
