// The part of the URL that says how the page is shown. The rest of the URL is Python's.

import { display } from "./display.js";
import { boot } from "./dom.js";
import { notify } from "./notices.js";

const PAGE_SETTINGS = ["lesson", "embed", "present", "theme", "hide", "part"];

// Returns the lesson that the URL names, and that lesson's own share of the query.
export function readAddress() {
  const given = new URLSearchParams();
  for (const [name, value] of new URLSearchParams(location.search)) {
    given.set(PAGE_SETTINGS.includes(name.toLowerCase()) ? name.toLowerCase() : name, value);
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
  display.dark = oneOf("theme", ["light", "dark"], "light") === "dark";
  display.part = Number(oneOf("part", [..."123456789"], "1"));
  display.hide = (given.get("hide") ?? "")
    .split(",")
    .map((name) => name.trim().toLowerCase())
    .filter(Boolean);
  for (const name of PAGE_SETTINGS) given.delete(name);
  return { slug, link: given.toString() };
}

/** @param {Stage} stage */
export function addressOf({ slug, link }, changes = {}) {
  const shown = { ...display, ...changes };
  const query = [
    slug !== boot.landing && `lesson=${slug}`,
    link,
    shown.part > 1 && `part=${shown.part}`,
    shown.hide.length && `hide=${shown.hide.map(encodeURIComponent).join(",")}`,
    shown.dark && "theme=dark",
    shown.present && "present=1",
    shown.embed && "embed=1",
  ].filter(Boolean);
  return location.href.split(/[?#]/)[0] + (query.length ? `?${query.join("&")}` : "");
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
