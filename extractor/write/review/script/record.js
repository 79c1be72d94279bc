// The right side: the person, their pages, three charts, and every entry.

import { drawTimeline, drawYears } from "./charts.js";
import { checked, isGone, isInDoubt } from "./checked.js";
import { drawCoauthors } from "./coauthors.js";
import { element, link, panel } from "./dom.js";
import { drawOtherCorrections, drawPages } from "./identity.js";
import { viewOf } from "./people.js";
import { wordsAt } from "./quotes.js";
import { asText, caption, joined, KINDS, listOf, oneLine, shortened } from "./words.js";

// What a fact's own lines show already, and its table of values need not repeat.
const SHOWN_ABOVE = ["authors", "authors_truncated", "title", "message", "code", "is_main"];

/** @param {Person} person @param {Item} item */
export function wordsInDoubt(person, item) {
  const { pages } = viewOf(person);
  return [...new Set(item.parts.flatMap(({ page, places }) => places.map((place) => wordsAt(pages[page], place))))];
}

/** The main job or the degree in progress: as the record has it, unless a correction has changed it.
 * @param {Person} person */
export function headlineOf(person) {
  const { items } = checked(person);
  const { facts } = viewOf(person);
  /** @param {Fact} fact */
  const isStudies = (fact) => fact.of === "degrees" && Boolean(fact.values.ongoing);
  const built = [facts.findIndex(({ main }) => main), facts.findIndex(isStudies)].find((number) => number >= 0);
  const jobs = items.filter((item) => item.of === "affiliations" && item.values.ongoing && !isGone(item));
  const item =
    jobs.find(({ main }) => main) ??
    jobs.find(({ status }) => status) ??
    items.find((each) => isStudies(each) && !isGone(each));
  if (!item) return { words: "", isDoubtful: false };
  const isAsBuilt = item.number === built && (item.status !== "edited" || item.corrected);
  const words = isAsBuilt ? person.headline : joined([oneLine(item), item.of === "degrees" && "(in progress)"], " ");
  return { words, isDoubtful: isInDoubt(item) };
}

/** @param {Item} item */
export function drawStanding(item) {
  if (item.status) return element(`span.confidence.${isGone(item) ? "off" : "sure"}`, item.status);
  if (item.confidence === undefined) return null;
  const node = element(`span.confidence${item.doubtful ? ".low" : ""}`, item.confidence.toFixed(2));
  node.title = "Confidence";
  return node;
}

/** @param {Person} person */
function drawHeadline(person) {
  const { words, isDoubtful } = headlineOf(person);
  return words && element("div.headline", words, isDoubtful && element("span.tag.low", "doubtful"));
}

/** @param {Person} person @param {Item} item */
function drawFact(person, item) {
  const { of, number, values } = item;
  const { title, detail, when } = caption(item);
  const names = [...listOf(values.authors), ...(values.authors_truncated ? ["et al."] : [])];
  const authors = names.map((name, place) => [place && ", ", element(name === item.owner ? "b" : "bdi", name)]);
  let below = detail;
  if (of === "person") below = joined([...listOf(values.aliases), ...listOf(values.emails)], " · ");
  if (of === "warnings") below = shortened(wordsInDoubt(person, item)[0] ?? "", 160);
  const node = element(
    `div.fact.${of}${isGone(item) ? ".gone" : ""}`,
    element(
      "div.body",
      element(number ? "div.title" : "h2.title", element("bdi", title), item.main && element("span.tag", "main job")),
      !number && drawHeadline(person),
      authors.length && element("div.detail.authors", authors),
      below && element("div.detail", below),
      item.links &&
        element(
          "div.links",
          item.links.map(([label, url]) => link(label, url)),
        ),
    ),
    element("span.when", when),
    drawStanding(item),
  );
  node.dataset.fact = String(number);
  node.tabIndex = 0;
  return node;
}

/** What a fact shows once it is selected: its values, and the words that it rests on.
 * @param {Person} person @param {Item} item @param {Child} actions */
export function drawDetails(person, item, actions) {
  const rows = Object.entries({ ...item.values, ...item.derived })
    .filter(([name, value]) => asText(value) && !SHOWN_ABOVE.includes(name))
    .map(([name, value]) => [element("dt", name), element("dd", asText(value))]);
  const quotes = wordsInDoubt(person, item).slice(0, 3);
  return element(
    "div.details",
    quotes.map((words) => element("blockquote", shortened(words, 3000))),
    element("div.actions", actions),
    rows.length && element("dl", rows),
  );
}

/** @param {Person} person @param {number} shown @param {(numbers: number[]) => void} pick
 * @param {(page: number) => void} showPage */
export function drawRecord(person, shown, pick, showPage) {
  const { items } = checked(person);
  const standing = items.filter((item) => !isGone(item));
  const lists = Object.entries(KINDS)
    .slice(1)
    .map(([of, name]) => {
      const entries = items.filter((item) => item.of === of).map((item) => drawFact(person, item));
      const count = standing.filter((item) => item.of === of).length;
      return entries.length && panel(`entries.${of}`, name, String(count), entries);
    });
  return [
    drawFact(person, items[0]),
    drawPages(person, shown, showPage),
    drawOtherCorrections(person),
    drawTimeline(standing, pick),
    drawYears(
      standing.filter(({ of }) => of === "publications"),
      pick,
    ),
    drawCoauthors(person, pick),
    lists,
  ];
}
