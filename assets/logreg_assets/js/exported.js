// Reaches Python in a worker, on Pyodide. Python comes in scripts: unlike fetch, they load from a disk or a sandbox.

import "./course.js";
import { loaded } from "./bokeh.js";
import { all, boot, make, pause } from "./dom.js";
import { notify, showActivity } from "./notices.js";
import { channel } from "./screen.js";

const DOWNLOADS_AT_ONCE = 4;
const TRIES = 3;
const DOWNLOAD_SHARE = 0.7; // of the progress bar; the rest is Python starting

// Only the lessons that read a visitor's table wait for the readers.
const isEssential = (piece) => piece.bundle !== "readers";
const sizeOf = (pieces) => pieces.reduce((sum, piece) => sum + piece.size, 0);
const startup = { share: 0, words: "Starting Python", finished: false, failed: false };

function showStartup() {
  if (startup.finished) return;
  const essential = boot.python.pieces.filter(isEssential);
  const arrived = sizeOf(essential.filter((piece) => piece.arrived)) / sizeOf(essential);
  showActivity(
    `${arrived < 1 ? "Loading Python" : startup.words}. What you do meanwhile is kept.`,
    DOWNLOAD_SHARE * arrived + (1 - DOWNLOAD_SHARE) * startup.share,
  );
}

function giveUp(advice, cause) {
  if (startup.failed) return;
  console.error("The lab’s Python failed:", cause);
  showActivity(`Python ${startup.finished ? "has stopped" : "could not start"}, so the controls will not answer. ${advice}`);
  all(document, "#activity progress")[0].style.display = "none";
  startup.finished = startup.failed = true;
  channel.lost();
}

function readScript(path) {
  const script = make("script", { src: path });
  return new Promise((resolve) => {
    script.onload = script.onerror = () => {
      script.remove();
      resolve(Reflect.get(script, "piece")); // undefined if the file was missing or cut short
    };
    document.head.append(script);
  });
}

async function deliver(/** @type {Piece} */ piece, /** @type {Worker} */ worker) {
  let text;
  for (let tried = 0; !text && tried < TRIES; tried++) {
    if (tried) await pause(500 * tried);
    text = await readScript(piece.path);
  }
  const siblings = boot.python.pieces.filter(({ bundle }) => bundle === piece.bundle);
  worker.postMessage({ bundle: piece.bundle, index: siblings.indexOf(piece), count: siblings.length, text });
  piece.arrived = Boolean(text);
  if (text) showStartup();
  else if (isEssential(piece)) {
    giveUp("A file did not load: check the connection and that the “lab” folder is beside this page, then reload.", piece.path);
  }
}

async function deliverAll(waiting, worker) {
  while (waiting.length && !startup.failed) await deliver(waiting.shift(), worker);
}

function hear(data, /** @type {Worker} */ worker) {
  if (startup.failed) return;
  if (typeof data === "string") channel.receive(data);
  else if (data.notice) notify(data.notice);
  else if (data.waiting) showActivity(data.waiting);
  else if (data.failure) {
    giveUp(startup.finished ? "Reload the page." : "Reload the page, or try an up-to-date browser.", data.failure);
    worker.terminate();
  } else {
    Object.assign(startup, data.step);
    showStartup();
    if (!data.ready) return;
    startup.finished = true;
    channel.connected((text) => worker.postMessage(text));
  }
}

async function startPython() {
  showStartup();
  // A page with no origin of its own can start a worker only from a data: address.
  const worker = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(boot.python.worker)}`, { type: "module" });
  worker.postMessage({ tableLessons: boot.python.tableLessons });
  worker.onmessage = ({ data }) => hear(data, worker);
  worker.onerror = (event) => hear({ failure: event.message ?? "the worker was refused" }, worker);

  const waiting = [...boot.python.pieces];
  deliverAll(waiting, worker);
  await loaded; // on a slow network, the first picture comes first
  for (let lane = 1; lane < DOWNLOADS_AT_ONCE; lane++) deliverAll(waiting, worker);
}

startPython().catch((error) => giveUp("Try an up-to-date browser.", error));
