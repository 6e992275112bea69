// How the page is shown, and the part of the URL that says so. The rest of the URL is Python's.

const root = document.documentElement;
const display = { embed: false, present: false, dark: false, hide: [], part: 1 };
const PAGE_SETTINGS = ["lesson", "embed", "present", "theme", "hide", "part"];

// Returns the lesson that the URL names, and that lesson's own share of the query.
function readAddress() {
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
  display.part = Number(oneOf("part", ["1", "2", "3"], "1"));
  display.hide = (given.get("hide") ?? "").split(",").map((name) => name.trim().toLowerCase()).filter(Boolean);
  for (const name of PAGE_SETTINGS) given.delete(name);
  return { slug, link: given.toString() };
}

function addressOf(slug, link, changes = {}) {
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
function writeAddress(address, kept, method = "replaceState") {
  if (address === location.href && JSON.stringify(kept) === JSON.stringify(history.state)) return;
  try {
    history[method](kept, "", address);
  } catch {
    // A sandboxed frame may not change its address. Share still gives the link.
  }
}

function applyDisplay() {
  root.dataset.theme = display.dark ? "dark" : "light";
  root.classList.toggle("embed", display.embed);
  root.classList.toggle("present", display.present);
  root.classList.toggle("one-screen", display.embed || display.present);
  byId("theme").setAttribute("aria-pressed", display.dark);
  byId("present").textContent = display.present ? "Exit" : "Present";
}

// A canvas is out of the style sheet's reach, so plots are told.
function plotLook() {
  const scale = Math.round(parseFloat(getComputedStyle(root).fontSize) / 0.8) / 20;
  const narrow = innerWidth < 560;
  return {
    dark: display.dark,
    type: narrow ? scale * 0.88 : scale,
    markers: narrow ? scale * 0.68 : Math.min(scale, 1.15 * Math.max(1, innerHeight / 720)),
    lines: display.present ? scale * 1.3 : narrow ? scale * 0.8 : scale,
  };
}
