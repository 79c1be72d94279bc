// The left side: a page's text with its facts marked.

import { isGone, isInDoubt, placesOn } from "./checked.js";
import { byId, element, visible } from "./dom.js";
import { pointCount, slice } from "./quotes.js";
import { caption, KINDS } from "./words.js";

/** @typedef {{start: number, end: number, words: string | undefined, item: Item}} Marked */

/** Facts may overlap, so the text is cut wherever one starts or ends. The shortest fact gives a piece its colour.
 * @param {Marked[]} places @param {(start: number, end?: number) => string} wordsOf @param {number} from
 * @param {number} [to] */
function markedText(places, wordsOf, from, to) {
  const cuts = [...new Set([from, ...places.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  const waiting = [...places].sort((a, b) => b.start - a.start);
  /** @param {Marked} place */
  const size = ({ start, end, item }) => (isGone(item) ? Number.MAX_SAFE_INTEGER : end - start);
  /** @type {Marked[]} */
  let open = [];
  return cuts.map((cut, index) => {
    const starting = [];
    while (waiting.at(-1)?.start === cut) starting.push(...waiting.splice(-1));
    open = [...open, ...starting].filter(({ end }) => end > cut).sort((a, b) => size(a) - size(b));
    const words = wordsOf(cut, cuts[index + 1] ?? to);
    if (!open.length) return words;
    const items = [...new Set(open.map(({ item }) => item))];
    const mark = element(`mark.${items[0].of}`, words);
    mark.classList.toggle("doubtful", isInDoubt(items[0]));
    mark.classList.toggle("gone", isGone(items[0]));
    mark.dataset.facts = items.map(({ number }) => number).join(" ");
    mark.title = visible(items.map((item) => `${KINDS[item.of]}: ${caption(item).title}`).join("\n"));
    mark.role = "button";
    mark.tabIndex = starting.length ? 0 : -1;
    return mark;
  });
}

/** @param {PageText} text @param {Item[]} items @param {number} page */
export function drawText(text, items, page) {
  const places = items.flatMap((item) =>
    placesOn(item, page).map(([start, end, words]) => ({ start, end, words, item })),
  );
  if (text.text) {
    return element(
      "div.words",
      markedText(places, (start, end) => slice(text, start, end), 0),
    );
  }
  places.sort((a, b) => a.start - b.start);
  const excerpts = [...Map.groupBy(places, ({ start, end }) => `${start} ${end}`).values()].map((same) => {
    const { start, end, words = "" } = same[0];
    return element(
      "p.words",
      markedText(same, (from) => (from === start ? words : ""), start, end),
    );
  });
  const note =
    text.text === ""
      ? "The page has no text."
      : "This record was saved without its text, so only its evidence is shown. To keep the text, use --include-text.";
  return element("div", element("p.note", note), excerpts);
}

/** @param {Item[]} items @param {number} page */
export function drawLegend(items, page) {
  return Object.entries(KINDS)
    .filter(([of]) => items.some((item) => item.of === of && placesOn(item, page).length))
    .map(([of, name]) => element(`span.${of}`, name));
}

/** The words that are selected in the text, without the space around them.
 * @returns {Place | undefined} */
export function selectedPlace() {
  const [selection, words] = [getSelection(), byId("text").querySelector("div.words")];
  if (!words || !selection?.rangeCount || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0).cloneRange();
  if (!words.contains(range.startContainer)) return undefined;
  if (!words.contains(range.endContainer)) range.setEnd(words, words.childNodes.length);
  const before = new Range();
  before.setStart(words, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const chosen = range.toString();
  const start = pointCount(before.toString()) + chosen.length - chosen.trimStart().length;
  return chosen.trim() ? [start, start + pointCount(chosen.trim())] : undefined;
}
