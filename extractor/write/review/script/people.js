// The people of the file, and their addresses in it.

import { all } from "./dom.js";
import { NO_NAME, wordsOf } from "./words.js";

/** @param {Element | null} script */
const dataOf = (script) => JSON.parse(script?.textContent ?? "null");

/** @type {{of: Record<string, string[]>, choices: Record<string, string[]>}} */
export const FIELDS = dataOf(document.querySelector("script.fields"));

/** FNV-1a.
 * @param {string} text */
export function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let place = 0; place < text.length; place++) hash = Math.imul(hash ^ text.charCodeAt(place), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** @param {string} url */
export const plainUrl = (url) =>
  url
    .split("#")[0]
    .toLowerCase()
    .replace(/^\w+:\/\/(www\.)?/, "")
    .replace(/\/(index\.\w+)?$/, "");

/** @param {string[]} names */
const slugOf = (names) => wordsOf(names[0] ?? "").join("-") || "page";

/** A page's text and its URL, either of which finds it in a later file. Nameless pages are often all alike.
 * @param {Page} page */
function signsOf({ id, blank }) {
  const text = blank.owner ? blank.sha256.slice(0, 10) : hashOf(blank.sha256 + id);
  return blank.url ? [text, hashOf(plainUrl(blank.url))] : [text];
}

/** @type {Map<string, number>} */
const addressUses = new Map();

/** @type {Person[]} */
export const people = all(document, "script.listing").map((script) => {
  /** @type {Listing} */
  const listing = dataOf(script);
  const address = [slugOf(listing.names), ...signsOf(listing.pages[0])].join("/");
  const uses = (addressUses.get(address) ?? 0) + 1;
  addressUses.set(address, uses);
  const data = /** @type {Element} */ (script.nextElementSibling);
  return { ...listing, name: listing.names[0] ?? NO_NAME, address: uses > 1 ? `${address}/${uses}` : address, data };
});

/** An address names a person by their page, never by their place in the file.
 * @param {string} address */
export function personAt(address) {
  const [slug, text, url] = address.split("/");
  /** @param {number} which @param {string} sign */
  const having = (which, sign) => people.filter(({ pages }) => pages.some((page) => signsOf(page)[which] === sign));
  const exact = people.find((person) => person.address === address);
  if (exact || !text) return exact;
  const sameText = having(0, text);
  const named = [...sameText, ...(url ? having(1, url) : [])].find(({ names }) => slugOf(names) === slug);
  // A name may have been corrected since the link was made.
  return named ?? (sameText.length === 1 ? sameText[0] : undefined);
}

/** @type {WeakMap<Person, View>} */
const views = new WeakMap();

/** @param {Person} person @returns {View} */
export function viewOf(person) {
  const view = views.get(person) ?? dataOf(person.data);
  views.set(person, view);
  return view;
}

/** @param {Person} person */
export function namesakesOf(person) {
  const slug = slugOf(person.names);
  return person.names.length ? (bySlug().get(slug) ?? []).filter((other) => other !== person) : [];
}

/** @type {Map<string, Person[]> | undefined} */
let slugs;
function bySlug() {
  slugs ??= Map.groupBy(people, ({ names }) => slugOf(names));
  return slugs;
}
