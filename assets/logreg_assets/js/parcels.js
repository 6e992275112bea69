// Fetches what an export keeps in its "lab" folder. It all comes in scripts: unlike fetch, they load from a disk or a sandbox.

import { boot, make, pause } from "./dom.js";

const TRIES = 3;
/** @type {Map<string, Promise<any>>} */ const parcels = new Map();

function readScript(/** @type {string} */ path) {
  const script = make("script", { src: path });
  return new Promise((resolve) => {
    script.onload = script.onerror = () => {
      script.remove();
      resolve(Reflect.get(script, "piece")); // undefined if the file was missing or cut short
    };
    document.head.append(script);
  });
}

async function keepTrying(/** @type {string} */ path) {
  for (let tried = 0; tried < TRIES; tried++) {
    if (tried) await pause(500 * tried);
    const value = await readScript(path);
    if (value) return value;
  }
  parcels.delete(path);
}

/** What a script carries, or undefined if it will not load for now. It is kept, so that a second worker needs no network. */
export function parcel(/** @type {string} */ path) {
  if (!parcels.has(path)) parcels.set(path, keepTrying(path));
  return /** @type {Promise<any>} */ (parcels.get(path));
}

export const piecesOf = (/** @type {string[]} */ bundles) => bundles.flatMap((name) => boot.python.pieces.filter(({ bundle }) => bundle === name));
