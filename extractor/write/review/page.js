// Selection, the list of pages, and the keyboard.

const ROWS_AT_ONCE = 80;
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const pages = [...document.querySelectorAll("script[data-source]")].map((script, index) => {
  const { name, headline, source, terms, doubts } = script.dataset;
  return { script, index, name, headline, source, doubts: +doubts, words: fold([name, headline, source, terms].join(" ")) };
});
const [textPane, recordPane, list] = ["text", "record", "list"].map(byId);
let current = null;
let view = null;
let matches = pages;
let selected = [];
let place = 0;

const factsOf = (node) => node.dataset.facts.split(" ").filter(Boolean).map(Number);
const entryOf = (number) => recordPane.querySelector(`[data-fact="${number}"]`);
const selectedMarks = () => [...textPane.querySelectorAll("mark.selected")];

function select(numbers) {
  selected = numbers;
  const chosen = new Set(numbers);
  if (numbers.length) styled(textPane, { "--chosen": `var(--${view.facts[numbers[0]].kind})` });
  for (const mark of textPane.querySelectorAll("mark")) {
    mark.classList.toggle("selected", factsOf(mark).some((number) => chosen.has(number)));
  }
  for (const node of recordPane.querySelectorAll("[data-facts]")) {
    node.classList.toggle("selected", numbers.length > 0 && node.dataset.facts === numbers.join(" "));
  }
  for (const entry of recordPane.querySelectorAll("[data-fact]")) {
    entry.classList.toggle("selected", chosen.has(+entry.dataset.fact));
    entry.ariaCurrent = chosen.has(+entry.dataset.fact) ? "true" : null;
  }
}

// Shows facts in the text. Picking them again moves on to the next place that states them.
function pick(numbers, { both = false } = {}) {
  place = String(numbers) === String(selected) ? place + 1 : 0;
  select(numbers);
  const starts = selectedMarks().filter((mark) => !mark.previousSibling?.classList?.contains("selected"));
  if (starts.length) reveal(starts[place % starts.length], textPane);
  if (both) reveal(entryOf(numbers[0]), recordPane);
}

// Where facts overlap, picking the mark again moves on to the next of them.
function pickMark(mark) {
  const numbers = factsOf(mark);
  const number = numbers[(numbers.indexOf(selected[0]) + 1) % numbers.length];
  select([number]);
  reveal(entryOf(number), recordPane);
}

function activate(target) {
  if (target.closest("a")) return;
  const [mark, entry] = [target.closest("mark"), target.closest("[data-fact]")];
  if (mark) pickMark(mark);
  if (!entry) return;
  // Closing the entry that was open must not move this one from under the pointer.
  const top = entry.getBoundingClientRect().top;
  pick([+entry.dataset.fact]);
  recordPane.scrollTop += entry.getBoundingClientRect().top - top;
}

function stepFact(by) {
  const number = selected.length ? selected[0] + by : 0;
  if (!entryOf(number)) return;
  pick([number], { both: true });
  entryOf(number).focus({ preventScroll: true });
}

function crossOver() {
  const inText = textPane.contains(document.activeElement);
  (inText ? entryOf(selected[0]) : selectedMarks()[0])?.focus();
}

function open(page) {
  if (page === current) return;
  [current, selected] = [page, []];
  view = JSON.parse(page.script.textContent);
  document.title = `${view.name} · Profile review`;
  const source = view.source === "-" ? "" : view.source;
  byId("source").replaceChildren(view.url ? link(source || view.url, view.url) : source);
  byId("page-heading").textContent = view.text === null ? "Evidence" : "Page";
  byId("legend").replaceChildren(...drawLegend(view));
  textPane.lang = view.language ?? "";
  textPane.replaceChildren(drawText(view));
  recordPane.replaceChildren(...drawRecord(view, pick));
  textPane.scrollTop = recordPane.scrollTop = 0;
  markCurrentRow();
}

// The address keeps the page's number, so that reloading and going back both work.
function go(page) {
  if (!page) return;
  open(page);
  location.hash = page.index + 1;
}

function markCurrentRow() {
  const position = matches.indexOf(current);
  while (position >= list.children.length) addRows();
  const hadFocus = list.contains(document.activeElement);
  [...list.children].forEach((row, index) => {
    row.ariaCurrent = index === position ? "page" : null;
    row.tabIndex = index === Math.max(position, 0) ? 0 : -1;
  });
  if (position < 0) return;
  reveal(list.children[position], list);
  if (hadFocus) list.children[position].focus({ preventScroll: true });
}

function addRows() {
  for (const page of matches.slice(list.children.length, list.children.length + ROWS_AT_ONCE)) {
    const doubts = page.doubts && labelled(element("span.confidence.low", String(page.doubts)), `${page.doubts} to check`);
    const about = element("span.clipped.detail", page.headline || page.source.split(/[\\/]/).at(-1) || page.source);
    const row = button("row", () => go(page), element("span.clipped.title", page.name), doubts, about);
    list.append(Object.assign(row, { title: page.source, tabIndex: -1 }));
  }
}

function filter() {
  const words = fold(byId("search").value).split(/\s+/);
  const onlyDoubts = byId("only-doubts").checked;
  matches = pages.filter((page) => (page.doubts || !onlyDoubts) && words.every((word) => page.words.includes(word)));
  const all = counted(pages.length, "page");
  byId("found").textContent = matches.length < pages.length ? `${matches.length.toLocaleString("en")} of ${all}` : all;
  list.replaceChildren();
  addRows();
  markCurrentRow();
}

const stepPage = (by) => go(matches[matches.indexOf(current) + by]);

function keyAction({ key, target }) {
  if (target.id === "search") {
    const enterList = () => {
      go(matches[0]);
      list.firstChild?.focus();
    };
    return { Enter: enterList, ArrowDown: enterList, Escape: target.value ? null : () => target.blur() }[key];
  }
  const press = target.matches("mark, [data-fact]") && (() => activate(target));
  return {
    j: () => stepFact(1),
    k: () => stepFact(-1),
    o: crossOver,
    n: () => stepPage(1),
    p: () => stepPage(-1),
    "/": () => byId("search").select(),
    Escape: () => select([]),
    Enter: press,
    " ": press,
    ArrowDown: list.contains(target) && (() => stepPage(1)),
    ArrowUp: list.contains(target) && (() => stepPage(-1)),
  }[key];
}

document.addEventListener("keydown", (event) => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey) && keyAction(event);
  if (!action) return;
  event.preventDefault();
  action();
});
document.querySelector("main").addEventListener("click", ({ target }) => activate(target));
byId("search").addEventListener("input", filter);
byId("only-doubts").addEventListener("change", filter);
list.addEventListener("scroll", () => list.scrollHeight - list.scrollTop < 3 * list.clientHeight && addRows());
byId("theme").addEventListener("click", () => {
  const style = document.documentElement.style;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});

if (pages.length) {
  const openAddressed = () => open(pages[location.hash.slice(1) - 1] ?? pages[0]);
  addEventListener("hashchange", openAddressed);
  byId("pages").hidden = byId("page-keys").hidden = pages.length === 1;
  filter();
  openAddressed();
} else {
  recordPane.append(element("p.empty", "There are no pages to review."));
}
