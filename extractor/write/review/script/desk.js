// The open person: the two panes, what is selected in them, and what can be done to it.

import { ABOUT_THE_OWNER, checked, isGone, placesOn } from "./checked.js";
import { confirmItem, correctOwner, rejectItem, takeBack } from "./correct.js";
import { all, button, byId, element, fill, link, reveal, say, showPane, styled, visible } from "./dom.js";
import { openAddForm, openEditForm, openOwnerForm } from "./forms.js";
import { openSamePerson } from "./identity.js";
import { people, viewOf } from "./people.js";
import { drawDetails, drawRecord } from "./record.js";
import { closeSheet } from "./sheet.js";
import { drawLegend, drawText, selectedPlace } from "./text.js";
import { caption } from "./words.js";

const [textPane, recordPane] = [byId("text"), byId("record")];

export const desk = {
  /** @type {Person | undefined} */
  person: undefined,
  page: 0,
  /** @type {number[]} */
  selected: [],
  /** How often the selected facts have been picked again. */
  turn: 0,
  /** The words last selected in the text. A tap on a button clears the selection itself.
   * @type {Place | undefined} */
  place: undefined,
};

/** @param {HTMLElement} node */
const factsOf = (node) => (node.dataset.facts ?? "").split(" ").filter(Boolean).map(Number);

/** @param {number | undefined} number */
const entryOf = (number) => all(recordPane, `[data-fact="${number}"]`).at(0);

const selectedItem = () =>
  desk.person && desk.selected.length === 1 ? checked(desk.person).items[desk.selected[0]] : undefined;

/** What can be done to a fact: the key, the label and the deed.
 * @param {Person} person @param {Item} item @returns {[string, string, () => void][]} */
function deedsFor(person, item) {
  /** @type {([string, string, () => void] | false)[]} */
  let deeds;
  if (item.of === "person") {
    deeds = [
      Boolean(item.values.name) && ["c", "Confirm", () => confirmItem(person, item)],
      ["e", "Edit", () => openEditForm(person, item)],
      ["x", "Nobody’s page", () => correctOwner(person, [desk.page], "reject")],
      people.length > 1 && ["m", "Same person as…", askSamePerson],
    ];
  } else if (item.of === "warnings") {
    const isAboutOwner = ABOUT_THE_OWNER.includes(String(item.values.code));
    deeds = [
      !isGone(item) && ["x", item.unfit ? "Drop the correction" : "Dismiss", () => rejectItem(person, item)],
      isAboutOwner && ["w", "Whose page?", askOwner],
      item.values.code === "unparsed_entry" && ["a", "Add as an entry", askEntry],
    ];
  } else if (item.parts.length) {
    deeds = [
      ["c", "Confirm", () => confirmItem(person, item)],
      ["e", "Edit", () => openEditForm(person, item)],
      !isGone(item) && ["x", "Reject", () => rejectItem(person, item)],
    ];
  } else deeds = [];
  deeds.push(item.made.length > 0 && ["t", "Take back", () => takeBack(person, item.made)]);
  return deeds.filter((deed) => deed !== false);
}

/** @param {string} key */
export function doDeed(key) {
  const item = selectedItem();
  if (!desk.person || !item) return say("Select one fact first.");
  const deeds = deedsFor(desk.person, item);
  // To confirm a warning is to say that it has been seen.
  const wanted = key === "c" && item.of === "warnings" && !item.unfit ? "x" : key;
  deeds.find(([own]) => own === wanted)?.[2]();
}

export const askOwner = () => desk.person && openOwnerForm(desk.person, desk.page, desk.place);

export const askSamePerson = () => desk.person && openSamePerson(desk.person, desk.page);

export function askEntry() {
  if (!desk.person) return;
  const item = selectedItem();
  const warned = item?.of === "warnings" && !desk.place ? placesOn(item, desk.page)[0] : undefined;
  const isPaper = warned && /publication/i.test(String(item?.values.message));
  openAddForm(desk.person, desk.page, desk.place ?? warned, isPaper ? "publications" : "affiliations", (number) => {
    desk.place = undefined;
    goToFact(number);
  });
}

/** @param {number[]} numbers */
export function select(numbers) {
  const { person } = desk;
  if (!person) return;
  const { items } = checked(person);
  desk.selected = numbers.filter((number) => items[number]);
  const chosen = new Set(desk.selected);
  if (chosen.size) styled(textPane, { "--chosen": `var(--${items[desk.selected[0]].of})` });
  for (const mark of all(textPane, "mark")) {
    mark.classList.toggle(
      "selected",
      factsOf(mark).some((number) => chosen.has(number)),
    );
  }
  for (const node of all(recordPane, "[data-facts]")) {
    node.classList.toggle("selected", chosen.size > 0 && node.dataset.facts === numbers.join(" "));
  }
  for (const entry of all(recordPane, "[data-fact]")) {
    entry.ariaCurrent = entry.classList.toggle("selected", chosen.has(Number(entry.dataset.fact))) ? "true" : null;
  }
  recordPane.querySelector(".details")?.remove();
  const item = selectedItem();
  if (!item) return;
  const actions = deedsFor(person, item).map(([key, label, deed]) =>
    button("action", deed, label, element("kbd", key)),
  );
  const inPage = button("action.narrow-only", showInPage, "Show in the page");
  entryOf(item.number)?.append(drawDetails(person, item, [actions, inPage]));
}

export function showInPage() {
  showPane("page");
  reveal(textPane.querySelector("mark.selected"), textPane);
}

function drawPage() {
  const { person, page } = desk;
  if (!person) return;
  const [text, { items }] = [viewOf(person).pages[page], checked(person)];
  const { id, link: url } = person.pages[page];
  const count = person.pages.length > 1 && element("span.detail", ` · ${page + 1} of ${person.pages.length}`);
  fill(byId("source"), link(id, url), count);
  fill(byId("legend"), drawLegend(items, page));
  fill(textPane, drawText(text, items, page)).lang = visible(text.language ?? "");
  all(recordPane, ".page-name").forEach((name, number) => {
    name.ariaCurrent = number === page ? "true" : null;
  });
}

/** @param {number} page */
export function turnTo(page) {
  if (!desk.person || page === desk.page) return;
  Object.assign(desk, { page: (page + desk.person.pages.length) % desk.person.pages.length, place: undefined });
  drawPage();
  textPane.scrollTop = 0;
  select(desk.selected);
}

/** Draws the open person anew, and keeps the place in both panes. */
export function redraw() {
  const { person } = desk;
  if (!person) return;
  const hadFocus = recordPane.contains(document.activeElement);
  const [top, scrolls] = [
    entryOf(desk.selected[0])?.getBoundingClientRect().top,
    [textPane.scrollTop, recordPane.scrollTop],
  ];
  /** @param {number} page */
  const showPage = (page) => {
    turnTo(page);
    showPane("page");
  };
  fill(recordPane, drawRecord(person, desk.page, pickFromChart, showPage));
  drawPage();
  select(desk.selected);
  [textPane.scrollTop, recordPane.scrollTop] = scrolls;
  const entry = entryOf(desk.selected[0]);
  if (entry && top) recordPane.scrollTop += entry.getBoundingClientRect().top - top;
  if (hadFocus) (entry ?? entryOf(0))?.focus({ preventScroll: true });
  for (const chart of all(recordPane, ".scroller")) chart.scrollLeft = chart.scrollWidth;
  document.title = visible(`${caption(checked(person).items[0]).title} · Profile review`);
}

/** @param {Person} person */
export function openPerson(person) {
  if (person === desk.person) return;
  closeSheet();
  Object.assign(desk, { person, page: 0, selected: [], place: undefined });
  redraw();
  textPane.scrollTop = recordPane.scrollTop = 0;
}

/** @param {Child} message */
export function showNobody(message) {
  closeSheet();
  desk.person = undefined;
  for (const id of ["source", "legend", "text"]) fill(byId(id));
  fill(recordPane, element("p.empty", message));
  document.title = "Profile review";
}

/** Shows facts in the text. Picking them again moves on to the next place that states them, on whichever page.
 * @param {number[]} numbers */
export function pick(numbers) {
  if (!desk.person) return;
  const { items } = checked(desk.person);
  const parts = numbers.flatMap((number) => items[number].parts);
  const stops = parts.flatMap(({ page, places }) => places.map(([start]) => ({ page, start })));
  stops.sort((a, b) => a.page - b.page || a.start - b.start);
  const isAgain = String(numbers) === String(desk.selected);
  desk.turn = isAgain
    ? desk.turn + 1
    : Math.max(
        stops.findIndex(({ page }) => page === desk.page),
        0,
      );
  const stop = stops[desk.turn % stops.length];
  turnTo(stop?.page ?? (numbers[0] ? parts[0]?.page : undefined) ?? desk.page);
  select(numbers);
  const starts = all(textPane, "mark.selected").filter((mark) => {
    const before = mark.previousSibling;
    return !(before instanceof Element && before.matches(".selected"));
  });
  reveal(starts[stops.filter(({ page }) => page === desk.page).indexOf(stop)] ?? starts[0], textPane);
}

/** Where the text is out of sight, a chart leads to the entries.
 * @param {number[]} numbers */
function pickFromChart(numbers) {
  pick(numbers);
  if (!textPane.offsetParent) reveal(entryOf(numbers[0]), recordPane);
}

/** @param {number} number */
export function goToFact(number) {
  showPane("record");
  desk.selected = [];
  pick([number]);
  reveal(entryOf(number), recordPane);
  entryOf(number)?.focus({ preventScroll: true });
}

/** @param {number} by */
export function stepFact(by) {
  const order = all(recordPane, "[data-fact]").map((entry) => Number(entry.dataset.fact));
  const number = order[desk.selected.length ? order.indexOf(desk.selected[0]) + by : 0];
  if (number !== undefined) goToFact(number);
}

/** Where facts overlap, picking the mark again moves on to the next of them.
 * @param {HTMLElement} mark */
function pickMark(mark) {
  const numbers = factsOf(mark);
  const number = numbers[(numbers.indexOf(desk.selected[0]) + 1) % numbers.length];
  select([number]);
  showPane("record");
  reveal(entryOf(number), recordPane);
}

/** @param {Element} target */
export function activate(target) {
  if (target.closest("a, button, .details") || getSelection()?.isCollapsed === false) return;
  const [mark, entry] = [target.closest("mark"), target.closest("[data-fact]")];
  if (mark) pickMark(mark);
  if (!(entry instanceof HTMLElement)) return;
  // Closing the entry that was open must not move this one from under the pointer.
  const top = entry.getBoundingClientRect().top;
  pick([Number(entry.dataset.fact)]);
  recordPane.scrollTop += entry.getBoundingClientRect().top - top;
  if (!textPane.offsetParent) reveal(entry, recordPane);
}

export function crossOver() {
  const inText = textPane.contains(document.activeElement);
  showPane(inText ? "record" : "page");
  (inText ? entryOf(desk.selected[0]) : all(textPane, "mark.selected").at(0))?.focus();
}

/** A selection is let go by a click in the text or the record, and not by one on a button. */
export function noteSelection() {
  const node = getSelection()?.anchorNode ?? null;
  if (textPane.contains(node) || recordPane.contains(node)) desk.place = selectedPlace();
  byId("add").classList.toggle("primary", Boolean(desk.place));
}
