// The corrections: whose they are, keeping them across reloads, and undoing.

import { say } from "./dom.js";
import { recall, remember, storageKey } from "./memory.js";
import { hashOf, people, plainUrl } from "./people.js";
import { fold } from "./words.js";

const LEAST_SHARED_MARKS = 3;

/** `seen` are the corrections that came with the file and were taken in once: one taken back must not return. */
const NO_WORK = { reviews: /** @type {Review[]} */ ([]), seen: /** @type {string[]} */ ([]), isSaved: true };
let work = NO_WORK;
let isKept = true;
/** @type {Map<string, Review[]>} */
let reviewsByClue = new Map();
/** @type {Record<"undo" | "redo", {label: string, reviews: Review[]}[]>} */
const steps = { undo: [], redo: [] };
/** @type {(() => void)[]} */
const listeners = [];

export const everyReview = () => work.reviews;
export const isSaved = () => work.isSaved;
export const canUndo = () => steps.undo.length > 0;
export const isAtRisk = () => !isKept && !work.isSaved;

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

/** Without what a run said of it, and whatever the order of its keys.
 * @param {Correction} correction */
export function signatureOf({ action, of, was, values, quotes, names, pair }) {
  const sorted = [was, values].map((each) => Object.entries(each ?? {}).sort());
  return JSON.stringify([action, of, sorted, (quotes ?? []).map(({ words }) => words), names ?? [], pair]);
}

/** Two corrections with one target cannot both hold.
 * @param {Correction} correction */
export function targetOf({ action, of, was, values, quotes, names, pair }) {
  if (of === "person" || of === "pages") return `${of} ${pair}`;
  const { role, name, title, organization, start, end } = (action === "add" ? values : (was ?? values)) ?? {};
  const words = quotes?.[0]?.words;
  return JSON.stringify([of, words, was?.code, [...(names ?? [])].sort(), role, name, title, organization, start, end]);
}

/** @param {Review} review */
const cluesTo = ({ sha256, owner }) => (owner ? [sha256, fold(owner)] : [sha256]);

/** The command's own rules are finer; it reports what they do not bear out.
 * @param {Review} review @param {Page} page */
function belongsTo(review, { blank, applied }) {
  const hasUrl = review.url && blank.url ? plainUrl(review.url) === plainUrl(blank.url) : undefined;
  const isHere = hasUrl ?? review.file === blank.file;
  if (review.sha256 === blank.sha256) return Boolean(review.owner) || isHere;
  if (review.sha256 === applied?.sha256) return true;
  if (!isHere || !review.owner || fold(review.owner) !== fold(blank.owner ?? "")) return false;
  const marks = (blank.marks ?? "").split(" ");
  return hasUrl ?? (review.marks ?? "").split(" ").filter((mark) => marks.includes(mark)).length >= LEAST_SHARED_MARKS;
}

/** @param {Page} page */
const cluesOfPage = ({ blank, applied }) => [...cluesTo(blank), ...(applied ? [applied.sha256] : [])];

/** @param {Page} page @param {Map<string, Review[]>} [index] */
export const reviewOf = (page, index = reviewsByClue) =>
  cluesOfPage(page)
    .flatMap((clue) => index.get(clue) ?? [])
    .find((review) => belongsTo(review, page));

/** @template T @param {T[]} things @param {(thing: T) => string[]} cluesOf */
function indexed(things, cluesOf) {
  /** @type {Map<string, T[]>} */
  const index = new Map();
  for (const thing of things) {
    for (const clue of cluesOf(thing)) index.get(clue)?.push(thing) ?? index.set(clue, [thing]);
  }
  return index;
}

/** @param {typeof work} next */
function adopt(next) {
  work = next;
  reviewsByClue = indexed(work.reviews, cluesTo);
  for (const listener of listeners) listener();
}

/** @param {typeof work} next @param {string} message */
function commit(next, message) {
  isKept = remember("localStorage", "work", next);
  say(isKept || !next.reviews.length ? message : `${message} This browser cannot keep your work: save it.`);
  adopt(next);
}

/** @param {string} label @param {Review[]} reviews */
function step(label, reviews) {
  steps.undo.push({ label, reviews: work.reviews });
  steps.redo = [];
  commit({ ...work, reviews: reviews.filter((review) => review.corrections?.length), isSaved: false }, `${label}.`);
}

/** One step, which may touch several pages. A review keeps its checksum, which tells the command that its earlier
 * corrections were made on another crawl.
 * @param {string} label @param {Edit[]} edits */
export function change(label, edits) {
  let reviews = work.reviews;
  for (const [page, edit] of edits) {
    const old = reviewOf(page, indexed(reviews, cluesTo));
    const kept = old ?? page.applied ?? page.blank;
    const corrections = edit(old?.corrections ?? []);
    const review = { ...page.blank, owner: kept.owner, sha256: kept.sha256, marks: kept.marks, corrections };
    reviews = old ? reviews.map((each) => (each === old ? review : each)) : [...reviews, review];
  }
  step(label, reviews);
}

/** @param {"undo" | "redo"} way */
export function travel(way) {
  const last = steps[way].pop();
  if (!last) return say(`Nothing to ${way}.`);
  steps[way === "undo" ? "redo" : "undo"].push({ label: last.label, reviews: work.reviews });
  commit({ ...work, reviews: last.reviews, isSaved: false }, `${way === "undo" ? "Undone" : "Redone"}: ${last.label}.`);
}

/** The reviews with others added. Where two corrections have one target, the newcomer wins unless told not to.
 * @param {Review[]} more @param {boolean} wins */
function mergedWith(more, wins) {
  const pages = indexed(
    people.flatMap((person) => person.pages),
    cluesOfPage,
  );
  const merged = new Map(work.reviews.map((review) => [review, review]));
  let strangers = 0;
  for (const review of more) {
    const page = cluesTo(review)
      .flatMap((clue) => pages.get(clue) ?? [])
      .find((each) => belongsTo(review, each));
    const twin = reviewsByClue.get(review.sha256)?.find(({ file, url }) => file === review.file && url === review.url);
    const key = (page && reviewOf(page)) ?? twin ?? review;
    const old = key === review ? undefined : merged.get(key);
    const added = (review.corrections ?? []).map(({ unfit: _, ...correction }) => correction);
    const [weak, strong] = wins ? [old?.corrections ?? [], added] : [added, old?.corrections ?? []];
    const taken = new Set(strong.map(targetOf));
    const corrections = [...weak.filter((each) => !taken.has(targetOf(each))), ...strong];
    merged.set(key, { ...(old && old.sha256 !== page?.blank.sha256 ? old : review), corrections });
    if (!page) strangers += added.length;
  }
  return { reviews: [...merged.values()], strangers };
}

/** Returns how many of the corrections are for pages that this file lacks. They are kept, and saved with the rest.
 * @param {string} label @param {Review[]} more */
export function takeIn(label, more) {
  const { reviews, strangers } = mergedWith(more, true);
  const wasEmpty = !work.reviews.length;
  step(label, reviews);
  if (wasEmpty) markSaved(`${label}.`);
  return strangers;
}

/** @param {string} message */
export const markSaved = (message) => commit({ ...work, isSaved: true }, message);

export function startStore() {
  adopt(recall("localStorage", "work", NO_WORK));
  const seen = new Set(work.seen);
  const applied = people.flatMap(({ pages }) => pages.flatMap((page) => page.applied ?? []));
  /** @param {Review} review @param {Correction} correction */
  const keyOf = (review, correction) => hashOf(review.sha256 + review.file + signatureOf(correction));
  const unseen = applied
    .map((review) => ({ ...review, corrections: review.corrections?.filter((each) => !seen.has(keyOf(review, each))) }))
    .filter((review) => review.corrections?.length);
  if (unseen.length) {
    const keys = unseen.flatMap((review) => (review.corrections ?? []).map((each) => keyOf(review, each)));
    commit({ ...work, reviews: mergedWith(unseen, work.isSaved).reviews, seen: [...seen, ...keys] }, "");
  }
  // The same file may be open in another tab.
  addEventListener("storage", ({ key }) => {
    if (key !== storageKey("work")) return;
    steps.undo = [];
    steps.redo = [];
    adopt(recall("localStorage", "work", NO_WORK));
  });
}
