// Reaches Python in a worker, on Pyodide. What the first lesson needs comes first, and the rest once it is working.

import { scrollToFirstPart } from "./course.js";
import { all, boot, pause } from "./dom.js";
import { Errands } from "./errands.js";
import { notify, showActivity } from "./notices.js";
import { parcel, piecesOf } from "./parcels.js";
import { Python } from "./python.js";
import { channel, current, drawAhead, watchers } from "./screen.js";

const DOWNLOAD_SHARE = 0.7; // of the progress bar; the rest is Python starting
const QUIET_MS = 500; // before fetching what nobody has asked for
const RETRY_MS = 3000;
const CHECK = "check the connection and that the “lab” folder is beside this page";

const { first, later, needs, pictures } = boot.python;
const firstStage = current;
const essential = [...first, ...needs[current.slug]];
const sizeOf = (pieces) => pieces.reduce((sum, piece) => sum + piece.size, 0);
const startup = { share: 0, words: "Starting Python", finished: false, answered: false, failed: false };
/** @type {Python} */ let python;
/** @type {Errands} */ let errands;
/** Requests that wait for a download, by lesson. @type {Map<string, string[]>} */
const held = new Map();

function showStartup() {
  if (startup.finished) return;
  const pieces = piecesOf(essential);
  const arrived = sizeOf(pieces.filter((piece) => piece.arrived)) / sizeOf(pieces);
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
  python?.worker.terminate();
  errands?.end();
  channel.lost();
}

async function fetchPicture(/** @type {string} */ key) {
  const picture = pictures[key] && (await parcel(pictures[key]));
  if (picture) boot.lessons[key] = picture;
}

async function showPicture(/** @type {Stage} */ stage) {
  await fetchPicture(stage.key);
  if (!stage.plots && drawAhead(stage) && stage === firstStage && stage === current) scrollToFirstPart();
}

/** So that a lecture goes on if the network does not. */
async function fetchTheRest() {
  await pause(QUIET_MS);
  await Promise.all(Object.keys(pictures).map(fetchPicture));
  while (!startup.failed && !(await python.bring(later, 1))) await new Promise((resolve) => addEventListener("online", resolve, { once: true }));
}

/** A lesson's requests wait for this, while the other lessons go on. */
async function hold(/** @type {string} */ key, /** @type {Promise<void>} */ arrival) {
  /** @type {string[]} */ const texts = [];
  held.set(key, texts);
  await arrival;
  if (held.get(key) !== texts) return;
  held.delete(key);
  for (const text of texts) transmit(text);
}

async function fetchLesson(/** @type {string} */ slug) {
  showActivity("Loading the lesson.");
  while (!startup.failed && !(await python.bring(needs[slug]))) {
    if (current.slug === slug) showActivity(`The lesson has not loaded: ${CHECK}. Trying again.`);
    await pause(RETRY_MS);
  }
}

// All at once, because a compiled module that is stopped while it starts cannot start again.
async function fetchMissing(/** @type {string} */ bundle) {
  showActivity("Loading the rest of the lab.");
  if ((await python.bring(later)) && (await python.bring([bundle]))) return;
  notify(`Part of the lab did not load: ${CHECK}, then reload.`);
  python.worker.postMessage({ doWithout: true });
}

function transmit(/** @type {string} */ text) {
  const key = JSON.parse(text).lesson;
  const [slug] = key.split("@");
  if (!held.has(key) && !needs[slug].every((name) => python.has.has(name))) hold(key, fetchLesson(slug));
  if (held.has(key)) held.get(key)?.push(text);
  else python.worker.postMessage(text);
}

/** Python gave up a request halfway, so every lesson starts again from its link. */
function askAgain({ bundle, lesson }) {
  for (const texts of held.values()) texts.length = 0;
  channel.lost();
  hold(lesson, fetchMissing(bundle));
  python.worker.postMessage({ carryOn: true });
  channel.connected(transmit, 1, true);
}

function hear(data) {
  if (startup.failed) return;
  if (typeof data === "string") {
    channel.receive(data);
    if (!startup.answered) fetchTheRest();
    startup.answered = true;
  } else if (data.missing) askAgain(data.missing);
  else if (data.errand) errands.take(data.errand);
  else if (data.failure) giveUp(startup.finished ? "Reload the page." : "Reload the page, or try an up-to-date browser.", data.failure);
  else {
    Object.assign(startup, data.step);
    showStartup();
    if (!data.ready) return;
    startup.finished = true;
    channel.connected(transmit, 1, true);
  }
}

async function startPython() {
  watchers.shown = showPicture;
  showPicture(current);
  showStartup();
  python = new Python(hear);
  errands = new Errands(python);
  python.onPiece = showStartup;
  const arrived = await python.bring(essential);
  if (!arrived && !startup.finished) giveUp(`A file did not load: ${CHECK}, then reload.`, "a download");
}

startPython().catch((error) => giveUp("Try an up-to-date browser.", error));
