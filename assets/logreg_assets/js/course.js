// The whole course as a page of its own: its lessons, its address and its masthead.

import { addressOf, readAddress, writeAddress } from "./address.js";
import { display } from "./display.js";
import { all, boot, byId, make, on } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { announce, clearNotices, dialog, notify } from "./notices.js";
import { addStage, changeDisplay, current, show, stages, watchers } from "./screen.js";
import { fillShare, openShare } from "./share.js";

const slugs = Object.keys(boot.titles);
const beforeReload = history.state ?? {};
const neighbor = (/** @type {number} */ offset) => slugs[slugs.indexOf(current.slug) + offset];

function remember(method = "replaceState") {
  const links = { ...beforeReload.links };
  for (const [slug, stage] of stages) links[slug] = stage.link;
  writeAddress(addressOf(current), { links, hadTable: [...stages.values()].some((stage) => stage.resume) }, method);
}

// Changing the address costs a browser more than a paint does, so it waits for a drag to rest.
let addressTimer = 0;
let addressWrittenAt = 0;
function followLink(inMotion = false) {
  const write = () => {
    addressWrittenAt = performance.now();
    if (current.answered) remember();
    byId("full-screen").setAttribute("href", addressOf(current, { embed: false, hide: [] }));
    if (dialog("share").open) fillShare();
  };
  clearTimeout(addressTimer);
  const overdue = performance.now() - addressWrittenAt > (inMotion ? 2000 : 100);
  addressTimer = setTimeout(write, overdue ? 0 : 200);
}

function showLesson(/** @type {string} */ slug, link = beforeReload.links?.[slug] ?? "") {
  const stage = stages.get(slug) ?? Object.assign(addStage(slug, link), { home: display.embed ? link : undefined });
  show(stage);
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
  if (current.answered) remember();
  clearNotices();
  display.part = stages.get(slug)?.part ?? 1;
  showLesson(slug);
  remember("pushState");
  scrollTo(0, 0);
  byId("lesson").focus({ preventScroll: true });
  announce(document.title);
}

function labelTools() {
  byId("theme").ariaPressed = String(display.dark);
  byId("present").textContent = display.present ? "Exit" : "Present";
}

function followAddress() {
  const { slug, link } = readAddress();
  showLesson(slug, link);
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
byId("theme").onclick = () => changeDisplay({ dark: !display.dark });
byId("present").onclick = () => {
  changeDisplay({ present: !display.present });
  scrollTo(0, 0);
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
if (beforeReload.hadTable) notify("Your table is never saved, so the reload closed it. Open it again to carry on.");
