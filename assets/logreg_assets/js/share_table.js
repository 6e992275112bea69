// The part of Share that puts a small table in the link.

import { ask } from "./ask.js";
import { all, boot, byId } from "./dom.js";
import { current } from "./screen.js";
import { choice } from "./table_choice.js";

const LEFT_OUT = "Your table is not in this link, and neither is anything worked out from it.";
const WARNING = "Whoever has the link or the snippet has the data: the file’s name and every row of the columns in use.";

const box = () => all(byId("share-table"), "input")[0];
/** The visitor's own table, once they have asked for it. @type {{packed: string, link: string} | undefined} */
let carried;

function say(problem = "") {
  const without = current.isPrivate ? LEFT_OUT : "The table is not in this link.";
  byId("share-note").textContent = problem || (box().checked ? WARNING : `${without} If you put it in, ${WARNING.replace("W", "w")}`);
  byId("share-note").className = problem ? "warning" : "hint";
}

/** As the dialog opens. A visitor's table is left out each time; one that came in a link stays in. */
export function offerTable(/** @type {() => void} */ refill) {
  carried = undefined;
  byId("share-table").hidden = !current.isPrivate && !choice.packed;
  box().checked = !current.isPrivate && Boolean(current.source?.packed);
  box().onchange = async () => {
    carried = undefined;
    say();
    refill();
    if (!box().checked || !current.isPrivate) return;
    const { packed, link, problem } = await ask("table", {});
    if (!box().checked) return;
    if (problem) box().checked = false;
    else carried = { packed, link };
    say(problem);
    refill();
  };
  say();
}

/** What `addressOf` must change. */
export function tableInShare() {
  if (carried) return { link: carried.link, table: { ...choice, onTable: true, packed: carried.packed, columns: "", number: 0 } };
  if (!choice.packed || (box().checked && !current.isPrivate)) return {};
  const table = { ...choice, onTable: choice.onTable && Boolean(boot.tables.course), packed: "", columns: "" };
  return current.source ? { table, link: "" } : { table }; // the settings mean nothing without their table
}
