// Whose numbers and answers these are. course/exercise.py seeds the questions from the same name.

export const LONGEST_NAME = 255; // as long as an LMS's own

/** A name as it is shown. */
export const tidied = (/** @type {string} */ name) => name.trim().split(/\s+/).join(" ");

/** The same however the name was typed. The round trip through capitals folds ß, ı and ς. */
export const folded = (/** @type {string} */ name) => tidied(name.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase().normalize("NFKC"));

const KEY = "logreg-lab student 1"; // with its version

/** A course page loads its frames from their first address, so the tab has to hold a name that was typed in one. */
export function nameInTab(storage = () => sessionStorage) {
  try {
    return storage().getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

export function keepNameInTab(/** @type {string} */ name, storage = () => sessionStorage) {
  try {
    storage().setItem(KEY, name);
  } catch {
    // A frame that is denied storage keeps no answers either.
  }
}
