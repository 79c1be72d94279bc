// The side: the people who match the search, and the queue of their doubts.

import { checked, hasCorrections, isSettled, openDoubts } from "./checked.js";
import { desk, goToFact, openPerson, turnTo } from "./desk.js";
import { all, button, byId, counted, element, fill, inputById, labelled, reveal, say, showPane } from "./dom.js";
import { recall, remember } from "./memory.js";
import { people } from "./people.js";
import { drawStanding, headlineOf, wordsInDoubt } from "./record.js";
import { search } from "./search.js";
import { caption, joined, oneLine, shortened } from "./words.js";

const ROWS_AT_ONCE = 60;
// By the weights of listing.py.
const WEIGHTS = ["Owner", "Main job", "Doctorate", "Conflict", "Career", "Publication", "Left out", "Other"];
const [peopleList, queueList] = [byId("list"), byId("queue")];

/** @type {Person[]} */
let matches = people;
/** What has been settled stays in the queue, ticked off, so that no row moves.
 * @type {Doubt[]} */
let doubts = [];
/** @type {Doubt | undefined} */
let lastDoubt;

/** The address keeps the person, so that reloading and going back both work.
 * @param {Person | undefined} person */
export function go(person) {
  if (!person) return;
  openPerson(person);
  location.hash = person.address;
  markRows();
}

/** @param {Person} person */
const nameNow = (person) => (hasCorrections(person) ? caption(checked(person).items[0]).title : person.name);

/** @param {Person} person */
function personRow(person) {
  const open = openDoubts(person);
  const { words, isDoubtful } = hasCorrections(person)
    ? headlineOf(person)
    : { words: person.headline, isDoubtful: person.isHeadlineDoubtful };
  const choose = () => {
    go(person);
    showPane("record");
  };
  const row = button(
    "row",
    choose,
    element("span.clipped.title", nameNow(person)),
    open && labelled(element("span.confidence.low", String(open)), `${open} to check`),
    element("span.clipped.detail", isDoubtful && element("span.tag.low", "doubtful"), words || person.pages[0].id),
    person.pages.length > 1 && element("span.detail.page-count", counted(person.pages.length, "page")),
  );
  const pages = person.pages.map(({ id }, number) => {
    const turn = () => {
      go(person);
      turnTo(number);
      showPane("page");
    };
    return button("subrow.clipped", turn, id);
  });
  return element("div", row, pages.length > 1 && element("div.subrows", pages));
}

/** @param {Doubt} doubt */
function openDoubt(doubt) {
  lastDoubt = doubt;
  remember("sessionStorage", "doubt", [doubt.person.address, doubt.number]);
  go(doubt.person);
  goToFact(doubt.number);
  markRows();
}

/** @param {Doubt} doubt */
function doubtRow(doubt) {
  const { person, weight, number } = doubt;
  const item = checked(person).items[number];
  const [words] = wordsInDoubt(person, item);
  const whose = people.length > 1 && (person.names.length ? nameNow(person) : person.pages[0].id);
  const row = button(
    `row.doubt${item.status ? ".settled" : ""}`,
    () => openDoubt(doubt),
    element("span.clipped.about", joined([WEIGHTS[weight], whose], " · ")),
    drawStanding(item),
    element("span.title", shortened(oneLine(item), 110)),
    words && element("q.detail", shortened(words, 130)),
  );
  return element("div", row);
}

/** Rows are made as they come near the view.
 * @param {HTMLElement} list @param {number} count */
function growTo(list, count) {
  const from = list.children.length;
  const rows = list === queueList ? doubts.slice(from, count).map(doubtRow) : matches.slice(from, count).map(personRow);
  for (const row of rows) list.append(row);
}

/** @param {HTMLElement} list @param {number} position */
function markRow(list, position) {
  if (list.hidden) return;
  growTo(list, Math.max(position + ROWS_AT_ONCE / 2, ROWS_AT_ONCE));
  const [rows, hadFocus] = [all(list, ".row"), list.contains(document.activeElement)];
  rows.forEach((row, index) => {
    row.ariaCurrent = index === position ? "true" : null;
    row.tabIndex = index === Math.max(position, 0) ? 0 : -1;
  });
  reveal(rows[position], list);
  if (hadFocus) rows[position]?.focus({ preventScroll: true });
}

const doubtPosition = () =>
  doubts.findIndex(({ person, number }) => person === lastDoubt?.person && number === lastDoubt.number);

export function markRows() {
  markRow(peopleList, desk.person ? matches.indexOf(desk.person) : -1);
  markRow(queueList, doubtPosition());
}

/** After a correction: the rows and the count, with the order and the place as they were. */
export function refreshSide() {
  for (const list of [peopleList, queueList]) {
    const [count, top] = [list.children.length, list.scrollTop];
    growTo(fill(list), list.hidden ? 0 : count);
    list.scrollTop = top;
  }
  const open = doubts.filter(({ person, number }) => !isSettled(person, number)).length;
  const next = fill(
    byId("next"),
    open ? [`${open.toLocaleString("en")} to check`, element("kbd", "q")] : "Nothing to check",
  );
  next.classList.toggle("alert", open > 0);
  markRows();
}

function rememberFilter() {
  const [query, only] = [inputById("search").value, inputById("only-doubts").checked];
  remember("sessionStorage", "filter", { query, only, isQueue: !queueList.hidden });
}

export function filter() {
  const found = search(people, inputById("search").value);
  matches = inputById("only-doubts").checked ? found.filter(openDoubts) : found;
  doubts = found.flatMap((person) => person.doubts.map(([weight, number]) => ({ person, weight, number })));
  doubts.sort((a, b) => a.weight - b.weight);
  const everyone = counted(people.length, "person", "people");
  fill(
    byId("found"),
    matches.length < people.length ? `${matches.length.toLocaleString("en")} of ${everyone}` : everyone,
  );
  for (const list of [peopleList, queueList]) fill(list).scrollTop = 0;
  rememberFilter();
  refreshSide();
}

/** @param {boolean} isQueue */
export function showQueue(isQueue) {
  [peopleList.hidden, queueList.hidden] = [isQueue, !isQueue];
  byId("show-people").ariaPressed = String(!isQueue);
  byId("show-queue").ariaPressed = String(isQueue);
  rememberFilter();
  markRows();
}

/** @param {number} by */
export const stepPerson = (by) => go(matches[(desk.person ? matches.indexOf(desk.person) : -1) + by]);

export function enterList() {
  showQueue(false);
  go(matches[0]);
  all(peopleList, ".row").at(0)?.focus();
}

/** Forwards to the next that is open, and round to the start; backwards to the one before, settled or not.
 * @param {1 | -1} by */
export function stepDoubt(by) {
  const position = doubtPosition();
  const ahead = [...doubts.slice(position + 1), ...doubts.slice(0, position + 1)];
  const next = by < 0 ? doubts[position - 1] : ahead.find(({ person, number }) => !isSettled(person, number));
  if (!next) return say(by < 0 ? "This is the start of the queue." : "Nothing is left to check.");
  showQueue(true);
  openDoubt(next);
}

export function startSide() {
  const kept = recall("sessionStorage", "filter", { query: "", only: false, isQueue: people.length === 1 });
  const [address, number] = recall("sessionStorage", "doubt", ["", 0]);
  const person = people.find((each) => each.address === address);
  lastDoubt = person && { person, weight: 0, number: Number(number) };
  inputById("search").value = kept.query;
  inputById("only-doubts").checked = kept.only;
  byId("finder").hidden = people.length < 2;
  byId("side").hidden = people.length < 2 && !people[0]?.doubts.length;
  showQueue(kept.isQueue);
  filter();
  for (const list of [peopleList, queueList]) {
    const isNearEnd = () => list.scrollHeight - list.scrollTop < 3 * list.clientHeight;
    list.addEventListener("scroll", () => isNearEnd() && growTo(list, list.children.length + ROWS_AT_ONCE));
  }
}
