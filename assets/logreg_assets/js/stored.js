// JSON in the browser's storage, which may be blocked, full or damaged. Merely naming it can throw, so it comes as a function.

/** Null if nothing is stored, and undefined if it cannot be read. @type {(storage: () => Storage, key: string) => any} */
export function readStored(storage, key) {
  try {
    return JSON.parse(storage().getItem(key) ?? "null");
  } catch {
    return undefined;
  }
}

/** Null removes it. Returns whether that worked. @type {(storage: () => Storage, key: string, value: object | null) => boolean} */
export function writeStored(storage, key, value) {
  try {
    if (value) storage().setItem(key, JSON.stringify(value));
    else storage().removeItem(key);
    return true;
  } catch {
    return false;
  }
}
