// The masthead's Data button, and its dialog: which data a lesson is on, and from Your data, where to take the table.

import { all, boot, byId, make } from "./dom.js";
import { dialog } from "./notices.js";
import { choice, isFixed, refusalOf, sourceOf, YOUR_DATA } from "./table_choice.js";

const others = boot.tables.lessons.filter((slug) => slug !== YOUR_DATA);
const nameOfTable = () => choice.name || (choice.packed ? "the link’s table" : boot.tables.course ? "the course’s table" : "penguins.csv (sample)");

export function labelTableMenu(/** @type {string} */ slug) {
  const [title, detail] = all(byId("data"), "span");
  byId("data").hidden = isFixed || !boot.tables.lessons.includes(slug) || !others.length;
  title.textContent = slug === YOUR_DATA ? "Use this table" : "Data";
  byId("data").title = title.textContent;
  detail.textContent = slug === YOUR_DATA ? " in…" : sourceOf(slug) ? `: ${nameOfTable()}` : "";
}

function option(/** @type {string} */ title, /** @type {string} */ about, /** @type {object} */ properties) {
  const button = make("button", { type: "button", ...properties });
  button.append(make("b", { textContent: title }), " ", make("small", { textContent: about }));
  return button;
}

/** @param {string} slug the lesson on screen @param {(onTable: boolean, slug: string) => void} choose */
export function openTableMenu(slug, choose) {
  const pick = (/** @type {boolean} */ onTable, to = slug) => ({
    onclick() {
      dialog("data").close();
      choose(onTable, to);
    },
  });
  const inYourData = slug === YOUR_DATA;
  const onTable = Boolean(sourceOf(slug));
  const question = (/** @type {string} */ lesson) => all(dialog("contents"), `[data-lesson="${lesson}"] small`)[0].textContent;
  const options = inYourData
    ? others.map((other) => option(boot.titles[other], question(other), pick(true, other)))
    : [
        option("Built-in data", "Made for each lesson.", { ariaPressed: String(!onTable), ...pick(false) }),
        option(choice.name || nameOfTable().replace(/^the/, "The"), refusalOf(slug) ?? "With its own columns and classes.", {
          ariaPressed: String(onTable),
          ...pick(true),
        }),
      ];
  byId("data-title").textContent = inYourData ? `Use ${nameOfTable()} in…` : "Data for the lessons";
  byId("data-options").replaceChildren(...options);
  byId("data-note").textContent = inYourData
    ? "They follow the target and the features that you choose here. The same button in each lesson goes back to the built-in data."
    : `The choice holds in ${new Intl.ListFormat("en").format(others.map((other) => boot.titles[other]))}.`;
  byId("data-open").hidden = inYourData || !(YOUR_DATA in boot.titles);
  dialog("data").showModal();
  all(dialog("data"), "[aria-pressed=true]")[0]?.focus();
}
