// What outlives a reload without being in the address: the other lessons, Undo, answers, and the last moment's changes.

import { readStored, writeStored } from "./stored.js";

/** @typedef {{link: string, memos: object, hide: string[], home?: string, step?: number, table?: string}} KeptLesson
 * @typedef {{lessons?: Record<string, KeptLesson>, hadTable?: boolean, wasOnTable?: boolean, progress?: unknown, student?: string}} Kept */

const KEY = "logreg-lab";
// Of a table in the address, only its checksum is stored. Share's preview stores nothing, since its link may never be used.
const place = () => `${KEY} ${location.href.replace(/table-data=[\w.-]*([\w-]{8})/, "$1")}`;
const isPreview = Boolean(globalThis.frameElement?.closest("#share-preview"));

/** Where answers are kept for good. A host that keeps them itself says so before course.js runs. */
export const keeper = { storage: () => localStorage, words: "This is kept in your browser alone.", namesInLinks: true };

// The history entry is written only as the address is, which lags behind a run. Storage is written as the page goes,
// but a frame may be denied it.
function lastMoment() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return arrival?.type === "navigate" ? null : readStored(() => sessionStorage, place());
}

/** @type {Kept} */
export const beforeReload = lastMoment() ?? history.state ?? {};

export function keepOnLeaving(/** @type {() => Kept} */ kept) {
  if (isPreview) return;
  addEventListener("pagehide", () => writeStored(() => sessionStorage, place(), kept()));
}
