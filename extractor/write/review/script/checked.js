// A person's facts as they stand after the corrections.

import { viewOf } from "./people.js";
import { findQuote, overlaps } from "./quotes.js";
import { reviewOf, signatureOf } from "./store.js";

const STATUS = /** @type {const} */ ({ confirm: "confirmed", edit: "edited", add: "added", reject: "rejected" });
const NAMING = ["role", "organization", "name", "level", "title"];
const DATING = ["start", "end", "date"];
export const ABOUT_THE_OWNER = ["no_owner", "unnamed_owner"];

/** @param {Fact} fact @param {number} page */
export const placesOn = (fact, page) => fact.parts.flatMap((part) => (part.page === page ? part.places : []));

/** @param {Item} item */
export const isGone = (item) => item.status === "rejected" || item.status === "dismissed";

/** @param {Item} item */
export const isInDoubt = (item) => Boolean(item.doubtful && !item.status);

/** Nothing if they differ in what names or dates an entry, and else the more the more values are equal.
 * @param {Values} ours @param {Values} theirs */
function likeness(ours, theirs) {
  const shared = [...NAMING, ...DATING].filter((name) => ours[name] && theirs[name]);
  if (!shared.length || shared.some((name) => ours[name] !== theirs[name])) return 0;
  return Object.keys(theirs).filter((name) => String(ours[name]) === String(theirs[name])).length;
}

/** The fact that a correction is about, among those on its words.
 * @param {Item[]} items @param {Made} made @param {Place[]} places */
function subjectOf(items, [page, correction], places) {
  const near = items.filter((item) => item.of === correction.of && overlaps(placesOn(item, page), places));
  const readings = [correction.was ?? {}, correction.values ?? {}];
  /** @param {Item} item */
  const score = (item) =>
    Math.max(
      ...[item.values, ...item.parts.map(({ was }) => was)].flatMap((own) => readings.map((r) => likeness(own, r))),
    );
  const [best] = near.sort((a, b) => score(b) - score(a));
  const isOnlyChoice = near.length === 1 && !correction.shares_words && correction.action !== "reject";
  return best && (score(best) || isOnlyChoice) ? best : undefined;
}

/** Says whether the correction found its fact.
 * @param {Item[]} items @param {Made} made @param {View} view */
function applyToFacts(items, made, view) {
  const [page, { action, of, was, values = {}, quotes = [] }] = made;
  if (action === "same" || action === "different" || of === "pages" || of === "coauthors") return false;
  if (of === "person") return items[0].made.includes(made);
  const known = view.pages[page].text ? [] : items.flatMap((item) => placesOn(item, page));
  const places = quotes.flatMap((quote) => [findQuote(view.pages[page], quote, known)].filter((place) => !!place));
  if (of === "warnings") {
    const warnings = items.filter((item) => item.values.code === was?.code && item.parts.some((p) => p.page === page));
    const found = warnings.filter((item) => !quotes.length || overlaps(placesOn(item, page), places));
    for (const item of found) Object.assign(item, { status: "dismissed", made: [...item.made, made] });
    return found.length > 0;
  }
  if (!places.length || (action !== "reject" && places.length < quotes.length)) return false;
  let item = subjectOf(items, made, places);
  if (!item && action === "reject") return false;
  if (!item) {
    item = { of, values, parts: [{ page, was: {}, places }], number: items.length, made: [], isNew: true };
    items.push(item);
  }
  item.made.push(made);
  item.status = STATUS[action];
  if (action === "edit" && JSON.stringify(values) !== JSON.stringify(item.values) && !item.corrected) item.derived = {};
  if (Object.keys(values).length) item.values = values;
  return true;
}

/** That one page of several is somebody else's, or nobody's, leaves the person as they are.
 * @param {Item} owner @param {Made[]} every */
function applyToOwner(owner, every) {
  const said = every.filter(([, { of }]) => of === "person");
  const named = owner.parts.filter(({ was }) => was.name).length;
  const isUnanimous = said.length >= named && new Set(said.map(([, { values }]) => values?.name)).size === 1;
  owner.made = said.filter(([, { values }]) => isUnanimous || values?.name === owner.values.name);
  for (const [, { action, values }] of owner.made) {
    owner.values = { ...owner.values, ...values };
    owner.status = action === "reject" ? "rejected" : action === "confirm" ? "confirmed" : "edited";
  }
}

/** What follows from the corrections: pages that are nobody's, warnings that are answered, the main job.
 * @param {Item[]} items @param {Made[]} every */
function followUp(items, every) {
  const owned = every.filter(([, { of }]) => of === "person");
  const disowned = owned.filter(([, { action }]) => action === "reject").map(([page]) => page);
  const stated = items.filter((item) => item.number && item.status && !isGone(item));
  for (const item of items) {
    const code = String(item.values.code);
    const isAnswered = item.parts.some(
      ({ page, places }) =>
        (ABOUT_THE_OWNER.includes(code) && owned.some(([number]) => number === page)) ||
        (code === "unparsed_entry" && stated.some((entry) => overlaps(placesOn(entry, page), places))),
    );
    const { unfit } = item;
    const isDropped = unfit && !every.some(([, each]) => signatureOf(each) === signatureOf(unfit));
    if (isAnswered || isDropped) item.status = "dismissed";
    if (item.parts.length && item.parts.every(({ page }) => disowned.includes(page))) item.status = "rejected";
  }
  const chosen = stated.findLast((item) => item.values.is_main);
  for (const item of items) item.main = (chosen ? item === chosen : item.main) && !isGone(item);
}

/** @type {WeakMap<Person, {reviews: (Review | undefined)[], checked: Checked}>} */
const checkedCache = new WeakMap();

/** @param {Person} person */
export const hasCorrections = (person) => person.pages.some((page) => page.applied || reviewOf(page));

/** @param {Person} person @returns {Checked} */
export function checked(person) {
  const reviews = person.pages.map((page) => reviewOf(page));
  const cached = checkedCache.get(person);
  if (cached?.reviews.every((review, place) => review === reviews[place])) return cached.checked;
  const view = viewOf(person);
  /** @type {Item[]} */
  const items = view.facts.map((fact, number) => ({ ...fact, number, status: fact.corrected, made: [] }));
  /** @type {Made[]} */
  const every = reviews.flatMap((review, page) =>
    (review?.corrections ?? []).map((each) => /** @type {Made} */ ([page, each])),
  );
  const unfit = new Set(view.facts.flatMap((fact) => (fact.unfit ? [signatureOf(fact.unfit)] : [])));
  applyToOwner(items[0], every);
  const others = every.filter((made) => !unfit.has(signatureOf(made[1])) && !applyToFacts(items, made, view));
  followUp(items, every);
  const result = { items, others };
  checkedCache.set(person, { reviews, checked: result });
  return result;
}

/** @param {Person} person @param {number} number */
export const isSettled = (person, number) => hasCorrections(person) && Boolean(checked(person).items[number].status);

/** @param {Person} person */
export const openDoubts = (person) => person.doubts.filter(([, number]) => !isSettled(person, number)).length;
