// What the browser keeps for this file. Storage may be full or switched off, and the page must work without it.

/** @param {string} name */
export const storageKey = (name) => `profile-review ${name} ${location.pathname}`;

/** @template T @param {"localStorage" | "sessionStorage"} place @param {string} name @param {T} otherwise
 * @returns {T} */
export function recall(place, name, otherwise) {
  try {
    return JSON.parse(window[place].getItem(storageKey(name)) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Says whether it worked.
 * @param {"localStorage" | "sessionStorage"} place @param {string} name @param {unknown} value */
export function remember(place, name, value) {
  try {
    window[place].setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
