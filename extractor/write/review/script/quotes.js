// Places in a page's text. Offsets count code points, and JavaScript's strings count UTF-16 units.

const NEIGHBOURS = 30; // code points kept on each side of a quote

/** @type {WeakMap<PageText, string | string[]>} */
const pointLists = new WeakMap();

/** @param {PageText} page @param {number} start @param {number} [end] */
export function slice(page, start, end) {
  const text = page.text ?? "";
  const points = pointLists.get(page) ?? (/[\ud800-\udbff]/.test(text) ? Array.from(text) : text);
  pointLists.set(page, points);
  const part = points.slice(start, end);
  return typeof part === "string" ? part : part.join("");
}

/** @param {string} text */
export const pointCount = (text) => Array.from(text).length;

/** @param {PageText} page @param {Place} place */
export const wordsAt = (page, [start, end, words]) => words ?? slice(page, start, end);

/** @param {PageText} page @param {Place} place @returns {Quote} */
export function quoteOf(page, place) {
  const [start, end] = place;
  const quote = { words: wordsAt(page, place), at: start };
  if (!page.text) return quote;
  const before = slice(page, Math.max(0, start - NEIGHBOURS), start).replace(/^.*\n/s, "");
  return { ...quote, before, after: slice(page, end, end + NEIGHBOURS).split("\n")[0] };
}

/** @param {string} words */
const patternOf = (words) =>
  words
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
    .join("\\s+");

/** @param {string} text @param {number} from @param {number} to @returns {Place} */
function placeOf(text, from, to) {
  const start = pointCount(text.slice(0, from));
  return [start, start + pointCount(text.slice(from, to))];
}

/** Where a quote is now. `known` are the places that a record without its text has.
 * @param {PageText} page @param {Quote} quote @param {Place[]} known @returns {Place | undefined} */
export function findQuote(page, { words, at = -1 }, known) {
  if (!page.text) {
    const same = known.filter((place) => place[2] === words);
    return same.find(([start]) => start === at) ?? same[0];
  }
  const end = at + pointCount(words);
  if (at >= 0 && slice(page, at, end) === words) return [at, end];
  const found = new RegExp(patternOf(words)).exec(page.text);
  return found ? placeOf(page.text, found.index, found.index + found[0].length) : undefined;
}

/** Every place of typed words, in any case. "First words … last words" stands for all between.
 * @param {PageText} page @param {string} typed @returns {Place[]} */
export function findTyped(page, typed) {
  const text = page.text ?? "";
  const pieces = typed.split(/…|\.{3}/).filter((piece) => piece.trim());
  if (!pieces.length) return [];
  const ends = pieces.length > 1 ? [pieces[0], pieces[pieces.length - 1]] : pieces;
  const found = text.matchAll(new RegExp(ends.map(patternOf).join("[^]{0,2000}?"), "giu"));
  return [...found].slice(0, 2).map((match) => placeOf(text, match.index, match.index + match[0].length));
}

/** By half of the shorter place, as the command counts it.
 * @param {Place[]} ours @param {Place[]} theirs */
export const overlaps = (ours, theirs) =>
  ours.some(([a, b]) => theirs.some(([c, d]) => 2 * (Math.min(b, d) - Math.max(a, c)) >= Math.min(b - a, d - c)));
