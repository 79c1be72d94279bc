// The co-authors, and saying which spellings are one person.

import { standingFor } from "./charts.js";
import { checked, isGone } from "./checked.js";
import { judgeCoauthors } from "./correct.js";
import { button, counted, element, fill, labelled, panel, styled } from "./dom.js";
import { viewOf } from "./people.js";
import { chooser, closeSheet, openSheet } from "./sheet.js";
import { listOf, wordsOf } from "./words.js";

const COAUTHORS_UP_FRONT = 6;

/** @typedef {{name: string, spellings: string[], papers: Item[]}} Coauthor */

/** Whose list is open, and what is typed above it. This outlasts a redrawing.
 * @type {{person: Person, query: string} | undefined} */
let wholeList;

/** Grouped as the command will group them: a spelling is set apart before any is joined.
 * @param {Person} person @returns {Coauthor[]} */
function coauthorsOf(person) {
  const { items, others } = checked(person);
  const groupOf = new Map(viewOf(person).coauthors.flatMap((names) => names.map((name) => [name, names[0]])));
  const verdicts = others.map(([, each]) => each).filter(({ of }) => of === "coauthors");
  for (const { action, names = [] } of verdicts.sort((a, b) => a.action.localeCompare(b.action))) {
    const [kept, other] = names.map((name) => groupOf.get(name));
    if (!kept || !other) continue;
    if (action === "different" && kept === other) groupOf.set(names[1], `apart from ${names}`);
    for (const [name, group] of groupOf) if (action === "same" && group === other) groupOf.set(name, kept);
  }
  const uses = items.flatMap((paper) =>
    listOf(paper.values.authors).flatMap((name) => (groupOf.has(name) && !isGone(paper) ? [{ name, paper }] : [])),
  );
  return [...Map.groupBy(uses, ({ name }) => groupOf.get(name)).values()]
    .map((group) => {
      const spellings = [...new Set(group.map(({ name }) => name))].sort((a, b) => b.length - a.length);
      return { name: spellings[0], spellings, papers: [...new Set(group.map(({ paper }) => paper))] };
    })
    .sort((a, b) => b.papers.length - a.papers.length);
}

/** @param {Coauthor[]} coauthors @param {string} query */
function fitting(coauthors, query) {
  const asked = wordsOf(query);
  /** @param {string[]} words */
  const fits = (words) => asked.every((word) => words.some((own) => own.startsWith(word)));
  return coauthors.filter(({ spellings }) => spellings.map(wordsOf).some(fits));
}

/** @param {Person} person @param {Coauthor} coauthor @param {Coauthor[]} coauthors */
function openCoauthor(person, coauthor, coauthors) {
  const { name, spellings } = coauthor;
  const splits = spellings.slice(1).map((spelling) => {
    const split = () => {
      closeSheet();
      judgeCoauthors(person, "different", [name, spelling]);
    };
    const action = labelled(button("action", split, "Someone else"), `${spelling} is someone else`);
    return element("div.line", element("span", `Also written ${spelling}`), action);
  });
  const own = wordsOf(name).filter((word) => word.length > 1);
  /** @param {Coauthor} other */
  const nearness = (other) => wordsOf(other.name).filter((word) => own.includes(word)).length;
  const rest = coauthors.filter((other) => other !== coauthor).sort((a, b) => nearness(b) - nearness(a));
  /** @param {string} query */
  const choices = (query) =>
    fitting(rest, query).map((other) => ({
      title: other.spellings.join("; "),
      detail: counted(other.papers.length, "paper"),
      choose: () => judgeCoauthors(person, "same", [name, other.name]),
    }));
  openSheet(name, splits, chooser("is the same person as", choices));
}

/** @param {Person} person @param {(numbers: number[]) => void} pick */
export function drawCoauthors(person, pick) {
  const coauthors = coauthorsOf(person);
  if (!coauthors.length) return null;
  const most = coauthors[0].papers.length;
  /** @param {Coauthor} coauthor */
  const row = (coauthor) => {
    const { name, spellings, papers } = coauthor;
    const bar = styled(element("span.bar"), { width: `${(100 * papers.length) / most}%` });
    const also = spellings.length > 1 && element("span.detail", ` · ${spellings.slice(1).join("; ")}`);
    const parts = [element("span", name, also), element("span", bar), element("span.when", String(papers.length))];
    const shows = button("coauthor.publications", () => pick(papers.map(({ number }) => number)), parts);
    const asks = button("plain", () => openCoauthor(person, coauthor, coauthors), "Who?");
    return element(
      "div.line",
      labelled(standingFor(shows, papers), `${name}: ${counted(papers.length, "paper")}`),
      labelled(asks, `Say who ${name} is`),
    );
  };
  const body = element("div");
  /** @param {{query: string}} state */
  const drawAll = (state) => {
    const rows = element("div.every-coauthor", fitting(coauthors, state.query).map(row));
    const input = Object.assign(document.createElement("input"), { type: "search", value: state.query });
    input.placeholder = input.ariaLabel = "Find a co-author";
    input.addEventListener("input", () => {
      state.query = input.value;
      fill(rows, fitting(coauthors, state.query).map(row));
    });
    fill(body, input, rows);
    return input;
  };
  const showAll = () => {
    wholeList = { person, query: "" };
    drawAll(wholeList).focus();
  };
  const more = coauthors.length > COAUTHORS_UP_FRONT && button("plain", showAll, `Show all ${coauthors.length}`);
  if (wholeList?.person === person) drawAll(wholeList);
  else fill(body, coauthors.slice(0, COAUTHORS_UP_FRONT).map(row), more);
  return panel("coauthors", "Co-authors", String(coauthors.length), body);
}
