// The part of the URL that says how the page is shown. The rest of the URL is Python's.

import { display } from "./display.js";
import { boot } from "./dom.js";
import { keeper } from "./kept.js";
import { notify } from "./notices.js";
import { channel } from "./screen.js";
import { LONGEST_NAME, nameInTab, tidied } from "./student.js";
import { TABLE_SETTINGS, writeTable } from "./table_choice.js";

const PAGE_SETTINGS = ["lesson", "embed", "present", "theme", "hide", "part", "guide", "student", "questions", "homework", ...TABLE_SETTINGS];
const LONGEST_QUERY = 2000; // a web server may refuse a longer one, but never sees what follows a #

// Returns the lesson that the URL names, and that lesson's own share of the query.
export function readAddress() {
  const given = new URLSearchParams();
  for (const [name, value] of new URLSearchParams(`${location.search}&${location.hash.slice(1).includes("=") ? location.hash.slice(1) : ""}`)) {
    given[name === "then" ? "append" : "set"](PAGE_SETTINGS.includes(name.toLowerCase()) ? name.toLowerCase() : name, value);
  }
  const oneOf = (name, choices, fallback) => {
    const value = given.get(name)?.trim().toLowerCase() ?? fallback;
    if (choices.includes(value)) return value;
    notify(`The link’s ${name} is back at its default: “${value.slice(0, 30)}” is not one of ${choices.join(", ")}.`);
    return fallback;
  };
  const isOn = (name) => ["1", "true"].includes(oneOf(name, ["1", "0", "true", "false"], "0"));
  const slug = oneOf("lesson", Object.keys(boot.titles), boot.landing);
  display.embed = isOn("embed");
  display.present = isOn("present");
  display.questions = isOn("questions") && display.embed && !display.present;
  const homework = given.has("homework") ? oneOf("homework", ["results", "key"], "") : "";
  if (given.has("theme") && !display.theme) display.theme = oneOf("theme", ["light", "dark"], "");
  display.part = Number(oneOf("part", [..."123456789"], "1"));
  const hide = (given.get("hide") ?? "")
    .split(",")
    .map((name) => name.trim().toLowerCase())
    .filter(Boolean);
  const guide = given.get("guide")?.trim();
  if (guide && !/^\d+$/.test(guide)) notify(`The link’s guide is back at its default: “${guide.slice(0, 30)}” is not a step’s number.`);
  const student = tidied(given.get("student") ?? (display.questions ? nameInTab() : ""));
  if (student.length > LONGEST_NAME) notify(`The link’s student was left out: a name may have up to ${LONGEST_NAME} characters.`);
  else display.student ||= student;
  display.whole ||= guide === "0";
  const table = new URLSearchParams([...given].filter(([name]) => TABLE_SETTINGS.includes(name)));
  for (const name of PAGE_SETTINGS) given.delete(name);
  const link = given.toString();
  const named = guide && /^\d+$/.test(guide) ? Number(guide) : undefined;
  return { slug, link, table, hide, homework, step: named ?? usualStep(slug, link), slide: named };
}

/** A lesson opens on its first step. The login lab, and a link to some state, open on the whole widget. */
const usualStep = (/** @type {string} */ slug, /** @type {string} */ link) => Number(slug !== boot.opensWhole && !link);

function written(/** @type {Action} */ { name, value }) {
  const { kind, x = 0, y = 0, reach_x = 1, reach_y = 1, shift = false } = Object(value);
  return `then=${encodeURIComponent(`${name}:${kind ? [kind, x, y, reach_x, reach_y, Number(shift)].join("_") : value}`)}`;
}

/** The lesson's link, and after it what was done before Python started or during an outage. */
export function linkOf(/** @type {Stage} */ stage, withAnswers = false) {
  const waiting = channel.waitingFor(stage);
  if (stage.isPrivate || waiting.some(({ number }) => number)) return stage.link; // those speak of the visitor's table
  const later = waiting.filter(({ name }) => !["table", "train", "guide", "forget", "ask"].includes(name) && (withAnswers || !name.startsWith("q-")));
  return [stage.link, ...later.map(written)].filter(Boolean).join("&");
}

/** It names a student only if `changes` does, so that nothing shared gives the sharer away. */
export function addressOf(/** @type {Stage} */ stage, changes = {}) {
  const shown = { ...display, student: "", hide: stage.hide, link: linkOf(stage), table: undefined, ...changes };
  const { link } = shown;
  const table = writeTable(stage.slug, shown.table);
  const long = link.length > LONGEST_QUERY;
  const fragment = [table.fragment, long && link].filter(Boolean).join("&");
  const step = display.present ? (stage.slideDue ?? stage.slide) : (stage.stepDue ?? stage.step);
  const usual = shown.present ? 0 : usualStep(stage.slug, link);
  const namesStep = !shown.embed && step !== usual && (!stage.plots || stage.find(".stepped").length);
  const query = [
    stage.slug !== boot.landing && `lesson=${stage.slug}`,
    table.query,
    !long && link,
    shown.part > 1 && !(namesStep && step) && `part=${shown.part}`,
    namesStep && `guide=${step}`,
    shown.hide.length && `hide=${shown.hide.map(encodeURIComponent).join(",")}`,
    shown.student && keeper.namesInLinks && new URLSearchParams({ student: shown.student }),
    shown.theme && `theme=${shown.theme}`,
    shown.present && "present=1",
    shown.embed && "embed=1",
    shown.embed && shown.questions && "questions=1",
  ].filter(Boolean);
  return location.href.split(/[?#]/)[0] + (query.length ? `?${query.join("&")}` : "") + (fragment && `#${fragment}`);
}

// `kept` rides along in the history entry, where it outlives a reload but is never shared.
export function writeAddress(address, kept, method) {
  if (address === location.href && JSON.stringify(kept) === JSON.stringify(history.state)) return;
  try {
    history[method](kept, "", address);
  } catch {
    // A sandboxed frame may not change its address. Share still gives the link.
  }
}
