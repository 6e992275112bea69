// Who can open an address, and the public one that an instructor gives in its place. docs/lecture.md has the stored format.

import { readStored, writeStored } from "./stored.js";

const KEY = "logreg-lab addresses";
const VERSION = 1;
const THIS_COMPUTER = /^((.+\.)?localhost|(127|0)(\.\d+){3}|\[::1?\]|\[::ffff:7f..:.+\])$/;
const PRIVATE_V4 = /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
const PRIVATE_V6 = /^\[(f[cd]..|fe[89ab].):/;
const PRIVATE_NAME = /^[^.[]+$|\.(local|lan|internal|home\.arpa)$/;

/** Why not everyone can open it, or "". */
export function limitOf(/** @type {string} */ address) {
  const { protocol, hostname } = new URL(address);
  const host = hostname.replace(/\.$/, "");
  if (!protocol.startsWith("http") || THIS_COMPUTER.test(host)) return "This address works only on this computer, so the room cannot reach it.";
  const isPrivate = [PRIVATE_V4, PRIVATE_V6, PRIVATE_NAME].some((pattern) => pattern.test(host));
  return isPrivate ? "This is a private address. It works only on the same network, and not on mobile data." : "";
}

/** What was typed, as an address to which a lesson's settings can be added. Throws the reason if it is none. */
export function readPublic(/** @type {string} */ typed) {
  const text = typed.trim();
  if (!text) return "";
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i.test(text); // and not a host with its port
  let url;
  try {
    url = new URL(hasScheme ? text : `https://${text}`);
  } catch {
    // Refused below.
  }
  if (!url || !/^https?:$/.test(url.protocol) || !/^[\w.:[\]-]+$/.test(url.hostname)) {
    throw new Error("That is not a web address. One looks like https://example.edu/lab/");
  }
  if (url.username || url.password) throw new Error("Leave out the user name and password: the whole room would get them.");
  if (!hasScheme && limitOf(url.href)) url.protocol = "http:"; // a lab on the local network has no certificate
  return url.origin + url.pathname;
}

/** The public address of the lab whose own address is `home`. Where storage is blocked, it lasts as long as the page. */
export class PublicAddress {
  value = "";
  #home;
  #storage;

  /** @param {string} home @param {() => Storage} storage */
  constructor(home, storage) {
    [this.#home, this.#storage] = [home, storage];
    try {
      const stored = readStored(storage, KEY);
      if (stored?.version === VERSION) this.value = readPublic(stored.addresses[home] ?? "");
    } catch {
      // What is stored is damaged.
    }
  }

  set(/** @type {string} */ typed) {
    this.value = readPublic(typed);
    const stored = readStored(this.#storage, KEY);
    if (stored?.version > VERSION) return;
    const addresses = { ...stored?.addresses, [this.#home]: this.value || undefined };
    writeStored(this.#storage, KEY, { version: VERSION, addresses });
  }
}
