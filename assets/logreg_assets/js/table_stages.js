// Keeps the lessons on the chosen table: one that was opened on another is closed, to be opened afresh.

import { boot } from "./dom.js";
import { notify } from "./notices.js";
import { channel, stages } from "./screen.js";
import { choice, idOf, isFixed, noteRefusal, YOUR_DATA } from "./table_choice.js";

function close(/** @type {Stage} */ stage) {
  if (stages.get(stage.key) === stage) stages.delete(stage.key);
  channel.queue = channel.queue.filter((event) => event.stage !== stage);
}

/** Takes what a reply says of tables. Returns whether any lesson may now be on other data. */
export function noteTables(/** @type {Stage} */ stage, /** @type {Reply} */ { data, refused, bad_table }) {
  if (refused) {
    if (bad_table) {
      notify(refused);
      Object.assign(choice, { onTable: Boolean(boot.tables.course), packed: "", columns: "", name: boot.tables.course?.name ?? "" });
    } else noteRefusal(stage, refused);
    close(stage);
    return true;
  }
  if (!data || isFixed) return false;
  if (stage.slug !== YOUR_DATA) {
    if (idOf(stage.source) === idOf(choice)) choice.name = data.name;
    return false;
  }
  // After a lost connection, Your data is on its sample until the visitor's file has arrived again.
  if (channel.isBusy(stage, "resume") || (stage.source?.packed ?? "") !== choice.packed) return false;
  const before = idOf(choice);
  Object.assign(choice, data);
  if (idOf(choice) === before) return false;
  for (const each of stages.values()) if (each.source && each.slug !== YOUR_DATA) close(each);
  return true;
}
