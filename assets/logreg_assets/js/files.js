// Files to and from Python, in pieces. A table is chosen, dropped or pasted, and checked here first.

import { make, on } from "./dom.js";
import { clearNotices, notify } from "./notices.js";

const PIECE_BYTES = 24 * 1024; // a second of a slow network; on a fast one, the channel sends many at once
const TABLE_PICKER = "input[type=file]:not([name=cases])";
let filesSent = 0;
/** The tables that a new Python might need again, by number. @type {Map<number, Action[]>} */
const tables = new Map();
let offered = 0; // the last table, until it is in use: Python may yet accept one that it refused

function toBase64(/** @type {Uint8Array} */ bytes) {
  if (bytes.toBase64) return bytes.toBase64();
  let letters = "";
  for (let at = 0; at < bytes.length; at += 8192) letters += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(letters);
}

/** The lines that surely are rows. A workbook, or a cell in quotes, can be judged only by the reader. */
function plainRows(/** @type {Uint8Array} */ bytes) {
  if (bytes.includes(0) || bytes.includes(34)) return 0;
  let [rows, filled] = [0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === 10 && filled) rows++;
    filled = byte !== 10 && (filled || byte > 64 || (byte >= 48 && byte <= 57));
  }
  return rows;
}

const tableInUse = (/** @type {Stage} */ stage) => Number(stage.find("[data-file]")[0]?.dataset.file);

/** @param {Stage} stage @param {Channel} channel @param {File | undefined} file @param {string} name "file" for the lesson's table */
async function sendFile(stage, channel, file, name = "file") {
  if (!file) return;
  clearNotices();
  const limits = stage.find("[data-most-bytes]")[0]?.dataset;
  const [mostBytes, mostRows] = [Number(limits?.mostBytes), Number(limits?.mostRows)];
  const refuse = (why) => notify(`Nothing changed: ${why}`);
  if (file.size > mostBytes) {
    return refuse(`the file is larger than the limit of ${mostBytes / 2 ** 20} MB. Save a copy with fewer rows or columns.`);
  }
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer) return refuse("the browser could not read that. Is it a folder?");
  const bytes = new Uint8Array(buffer);
  const rows = plainRows(bytes);
  // Titles and totals are lines, but not rows.
  if (rows > mostRows + 100)
    return refuse(`the file has ${rows.toLocaleString("en")} lines, and the limit is ${mostRows.toLocaleString("en")} rows.`);
  const [number, size] = [++filesSent, bytes.length];
  /** @type {Action[]} */ const events = [];
  for (let start = 0; start < size; start += PIECE_BYTES) {
    events.push({ stage, number, name: "piece", value: { start, size, text: toBase64(bytes.subarray(start, start + PIECE_BYTES)) } });
  }
  events.push({ stage, number, name, value: { name: file.name, size, number } });
  if (name === "file") {
    for (const [kept, [first]] of tables) {
      if (first.stage === stage && kept !== tableInUse(stage) && !channel.isBusy(stage, "file")) tables.delete(kept);
    }
    tables.set(number, events);
    offered = number;
  }
  channel.send(...events);
}

export function noteTableInUse(/** @type {Stage} */ stage) {
  if (offered && offered === tableInUse(stage)) offered = 0;
}

/** A new Python has never seen the table, so it is sent again, and then the choices made about it. */
export function resendTables(/** @type {Stage} */ stage, /** @type {Channel} */ channel) {
  const own = channel.queue.filter((event) => event.stage === stage);
  // If it was cut off again before this, the page shows only how far the last attempt got.
  const resume = own.find(({ name }) => name === "resume") ?? {
    stage,
    number: tableInUse(stage),
    name: "resume",
    value: { link: stage.resume, memos: stage.memos },
  };
  const eventsOf = (number) => tables.get(number)?.filter((event) => event.stage === stage) ?? [];
  const inUse = eventsOf(resume.number);
  const later = new Set([...own.filter(({ name }) => name === "file").map(({ number }) => number), offered]);
  later.delete(resume.number);
  if (inUse.length) stage.running = false;
  if (own.some(({ name }) => name === "cases")) notify("The connection dropped before the file of new cases was read. Choose it again.");
  channel.queue = [
    ...(inUse.length ? [...inUse, resume] : []),
    ...[...later].flatMap(eventsOf),
    ...channel.queue.filter((event) => event.stage !== stage || !event.number),
  ];
}

export function listenForFiles(/** @type {Stage} */ stage, /** @type {Channel} */ channel) {
  const open = (file) => sendFile(stage, channel, file);
  const openText = (text) => open(new File([text], "pasted table"));
  on(stage.element, "change", "input[type=file]", async (picker) => {
    await sendFile(stage, channel, picker.files?.[0], picker.matches(TABLE_PICKER) ? "file" : picker.name);
    picker.value = ""; // so that the same file, once mended, can be chosen again
  });
  if (!stage.find(TABLE_PICKER).length) return;
  on(stage.element, "click", "[data-paste]", () => openText(stage.find("textarea")[0].value));

  const whileShown = (type, handler) => addEventListener(type, (event) => stage.element.isConnected && handler(event));
  whileShown("paste", ({ target, clipboardData }) => {
    if (target.matches?.("textarea, input[type=text]")) return;
    const text = clipboardData.getData("text/plain"); // a spreadsheet offers a picture too
    if (text.includes("\n")) openText(text);
    else open(clipboardData.files[0]);
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    whileShown(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      stage.element.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
}

/** @type {string[]} */ let downloading = [];
/** @param {Download} piece */
export function takeDownload({ name, index, count, text }) {
  if (index === 0) downloading = [];
  downloading[index] = text;
  if (Object.keys(downloading).length < count) return;
  const link = make("a", { download: name, href: URL.createObjectURL(new Blob(downloading.splice(0), { type: "text/plain" })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
