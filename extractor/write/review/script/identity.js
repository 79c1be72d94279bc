// A person's pages, who else they may be, and the corrections that no fact shows.

import { checked } from "./checked.js";
import { dropPageVerdict, judgePages, takeBack } from "./correct.js";
import { button, element, labelled, panel } from "./dom.js";
import { namesakesOf, people } from "./people.js";
import { search } from "./search.js";
import { chooser, openSheet } from "./sheet.js";
import { reviewOf, signatureOf } from "./store.js";
import { asText, joined, oneLine, shortened } from "./words.js";

const MOST_NAMESAKES = 5;

/** @param {Person} person */
const aboutPerson = ({ headline, pages }) => joined([headline, pages[0].id], " · ");

/** @param {Person} person @param {number} page */
export function openSamePerson(person, page) {
  const others = people.filter((other) => other !== person);
  /** @param {string} query */
  const choices = (query) =>
    search(others, query).map((other) => ({
      title: other.name,
      detail: aboutPerson(other),
      choose: () => judgePages("same", person.pages[page], [other.pages[0]]),
    }));
  const family = asText(checked(person).items[0].values.family);
  openSheet(person.name, chooser("is the same person as", choices, search(others, family).length ? family : ""));
}

/** @param {Page} page */
const pairsOf = (page) => (reviewOf(page)?.corrections ?? []).flatMap(({ pair }) => pair ?? []);

/** @param {Person} person @param {number} shown @param {(page: number) => void} showPage */
export function drawPages(person, shown, showPage) {
  const { pages } = person;
  const own = pages.map((page, number) => {
    const rest = pages.filter((other) => other !== page);
    const open = button("plain.page-name", () => showPage(number), page.id);
    open.ariaCurrent = number === shown ? "true" : null;
    const part = button("action", () => judgePages("different", page, rest), "Someone else’s");
    return element("div.line", open, labelled(part, `${page.id} is someone else’s`));
  });
  const judged = new Set(pages.flatMap(pairsOf));
  const namesakes = namesakesOf(person)
    .filter((other) => !other.pages.flatMap(pairsOf).some((pair) => judged.has(pair)))
    .slice(0, MOST_NAMESAKES)
    .map((other) => {
      const name = Object.assign(element("a", other.name), { href: `#${other.address}` });
      return element(
        "div.line",
        element("span", "Same name: ", name, element("span.detail", ` · ${aboutPerson(other)}`)),
        button("action", () => judgePages("same", pages[0], [other.pages[0]]), "Same"),
        button("action", () => judgePages("different", pages[0], [other.pages[0]]), "Different"),
      );
    });
  if (pages.length === 1 && !namesakes.length) return null;
  const note = pages.length > 1 && `${pages.length}, merged into this record`;
  return panel("pages", "Pages", note, pages.length > 1 && own, namesakes);
}

/** @param {Correction} correction @param {Page} page */
function inWords({ action, of, was, values, names = [], quotes }, page) {
  const { file } = page.blank;
  if (of === "pages") return `${file} and ${joined(names)}: ${action === "same" ? "one person" : "different people"}`;
  if (of === "coauthors") return `${names.join(" and ")}: ${action === "same" ? "one co-author" : "two co-authors"}`;
  if (of === "person") return `${file} is ${values ? `the page of ${values.name}` : "nobody’s page"}`;
  if (of === "warnings") return `Dismissed the warning ${was?.code} ${shortened(quotes?.[0]?.words ?? "", 80)}`;
  const entry = oneLine({ of, values: values ?? was ?? {} });
  return action === "reject" ? `Rejected: ${entry}` : `No longer fits the page: ${entry}`;
}

/** @param {Person} person */
export function drawOtherCorrections(person) {
  const { others } = checked(person);
  const once = others.filter(([, { pair }], place) => !pair || others.findIndex(([, e]) => e.pair === pair) === place);
  const rows = once.map((made) => {
    const [page, correction] = [person.pages[made[0]], made[1]];
    const { pair } = correction;
    const holders = () => people.flatMap(({ pages }) => pages).filter((each) => pairsOf(each).includes(pair ?? ""));
    const undo = () => (pair ? dropPageVerdict(holders(), pair) : takeBack(person, [made]));
    const isApplied = page.applied?.corrections?.some((each) => signatureOf(each) === signatureOf(correction));
    const state = element("span.detail", isApplied ? " · applied" : " · not applied yet");
    return element("div.line", element("span", inWords(correction, page), state), button("action", undo, "Take back"));
  });
  return rows.length && panel("others", "Other corrections", null, rows);
}
