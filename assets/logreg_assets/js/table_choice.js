// Which data the lessons are on: their own, or a table. One choice holds for every lesson that can take a table.

import { boot } from "./dom.js";

/** What Python is told, to find the table. @typedef {{packed: string, columns: string, number: number}} Source */

export const YOUR_DATA = "your-data";
export const TABLE_SETTINGS = ["on-table", "table-columns", "table-data"];

/** The table is the one in Your data: the visitor's file, if it has a `number`, or else the sample. The sample is the table
 * that is `packed` in the link, or else the course's, or else the penguins. */
export const choice = { onTable: Boolean(boot.tables.course), packed: "", columns: "", number: 0, name: boot.tables.course?.name ?? "" };

/** A graded package keeps the data that its instructor gave it. */
export const isFixed = Object.hasOwn(boot, "homework");

const hasOwnSample = () => Boolean(choice.packed || boot.tables.course);

/** Tells one table from another, and quotes none. A packed table ends with its checksum. */
export function idOf(/** @type {Source | undefined} */ source) {
  if (!source) return "";
  const table = source.number ? `file ${source.number}` : source.packed.slice(-8) || (boot.tables.course?.id ?? "sample");
  return source.columns ? `${table} ${source.columns}` : table;
}

/** Why a lesson cannot use a table, by its slug and the table's id. @type {Map<string, string>} */
const refusals = new Map(Object.entries(boot.tables.course?.refusals ?? {}).map(([slug, why]) => [`${slug} ${boot.tables.course?.id}`, why]));

function wanted(/** @type {string} */ slug) {
  const { packed, columns, number } = choice;
  if (!boot.tables.lessons.includes(slug)) return;
  if (isFixed) return boot.tables.course && { packed: "", columns: "", number: 0 };
  if (slug === YOUR_DATA) return hasOwnSample() ? { packed, columns: "", number: 0 } : undefined;
  return choice.onTable ? { packed, columns, number } : undefined;
}

export const refusalOf = (/** @type {string} */ slug) => refusals.get(`${slug} ${idOf(wanted(slug))}`);
export const noteRefusal = (/** @type {Stage} */ stage, /** @type {string} */ why) => refusals.set(`${stage.slug} ${idOf(stage.source)}`, why);

/** Undefined if the lesson is on its built-in data. @type {(slug: string) => Source | undefined} */
export const sourceOf = (slug) => (refusalOf(slug) ? undefined : wanted(slug));

/** Where a lesson's answers are stored. Each table has its own, and a visitor's has none: an answer may quote it. */
export function recordOf(/** @type {string} */ slug, /** @type {Source | null | undefined} */ source = sourceOf(slug)) {
  if (!source || isFixed || slug === YOUR_DATA) return slug;
  return source.number ? "" : `${slug}@${idOf(source)}`;
}

/** Takes the table that an address names. Returns what is wrong with it, if anything is. */
export function readTable(/** @type {URLSearchParams} */ given) {
  if (isFixed) return "";
  const [packed, most] = [given.get("table-data") ?? "", boot.tables.mostCharacters];
  if (packed.length > most) return `The link’s table was not used. It takes more than the limit of ${most.toLocaleString("en")} characters.`;
  if (/[^\w.-]/.test(packed)) return "The link’s table was not used. The table is damaged, or was cut short.";
  Object.assign(choice, { packed, columns: given.get("table-columns") ?? "" }, packed && { name: "" });
  choice.onTable = given.has("on-table") ? given.get("on-table") === "1" : hasOwnSample();
  return "";
}

/** The parts of an address that name a table. A visitor's own is never among them. */
export function writeTable(/** @type {string} */ slug, { onTable, packed, columns, number } = choice) {
  const usual = Boolean(packed || boot.tables.course);
  const query = new URLSearchParams();
  // A server cannot see the fragment, so this also stops it from drawing the built-in data first.
  if (onTable ? !number && (packed || columns || !usual) : usual) query.set("on-table", onTable ? "1" : "0");
  if (onTable && columns && !number && slug !== YOUR_DATA) query.set("table-columns", columns);
  return { query: query.toString(), fragment: packed && `table-data=${packed}` };
}

/** Whether an address, by its table's settings, shows the lesson on the data that it is on now. */
export function isChosen(/** @type {string} */ slug, /** @type {URLSearchParams} */ given) {
  if (isFixed || !boot.tables.lessons.includes(slug) || slug === YOUR_DATA) return true;
  const now = new URLSearchParams(writeTable(slug).query);
  return !sourceOf(slug)?.number && ["on-table", "table-columns"].every((name) => given.get(name) === now.get(name));
}
