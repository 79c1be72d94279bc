// The timeline, and the papers of each year.

import { isInDoubt } from "./checked.js";
import { button, counted, element, labelled, panel, styled } from "./dom.js";
import { asText, caption, joined } from "./words.js";

const MOST_TICKS = 6;
const LONGEST_GAP = 3; // years without a paper that are still drawn

/** @typedef {(numbers: number[]) => void} Picker */

/** A date in years, in the middle of what it leaves open.
 * @param {string} date */
const momentOf = (date) => +date.slice(0, 4) + (date.length > 4 ? (+date.slice(5, 7) - 0.5) / 12 : 0.5);

/** @param {Item} item */
const momentsOf = ({ values }) => [values.start, values.end, values.date].map(asText).filter(Boolean).map(momentOf);

/** @param {HTMLElement} node @param {Item[]} items */
export function standingFor(node, items) {
  node.dataset.facts = items.map(({ number }) => number).join(" ");
  return node;
}

/** "Now" is just after the record's last date, not today.
 * @param {Item[]} items @param {Picker} pick */
export function drawTimeline(items, pick) {
  const career = items.filter(({ of }) => of === "affiliations" || of === "degrees");
  const moments = career.flatMap(momentsOf);
  if (!moments.length) return null;
  const past = items
    .filter((item) => item.of === "publications" || career.includes(item))
    .flatMap((item) => momentsOf(item).slice(0, item.values.ongoing && item.values.end ? -1 : undefined));
  const now = past.reduce((a, b) => Math.max(a, b), Math.min(...moments) - 1) + 0.5;
  const stages = career
    .map((item) => ({ item, ends: [...momentsOf(item), ...(item.values.ongoing && !item.values.end ? [now] : [])] }))
    .filter(({ ends }) => ends.length)
    .map(({ item, ends }) => ({ item, from: Math.min(...ends), to: Math.max(...ends) }))
    .sort((a, b) => b.to - a.to || b.from - a.from);
  const [first, last] = [Math.floor(Math.min(...stages.map(({ from }) => from))), stages[0].to + 0.4];
  /** @param {number} span */
  const percent = (span) => `${(100 * span) / (last - first)}%`;
  const step = [1, 2, 5, 10, 20, 50].find((each) => (last - first) / each <= MOST_TICKS) ?? 1000;
  /** @type {number[]} */
  const ticks = [];
  for (let year = Math.ceil(first / step) * step; year <= last; year += step) ticks.push(year);
  /** @param {(year: number) => HTMLElement} draw */
  const atTicks = (draw) => ticks.map((year) => styled(draw(year), { left: percent(year - first) }));
  const rows = stages.map(({ item, from, to }) => {
    const { title, detail, when } = caption(item);
    const doubt = isInDoubt(item) && element("span.tag.low", "doubtful");
    const label = element("span.label", title, detail && element("span.detail", ` · ${detail}`), doubt);
    const bar = styled(element("span.bar"), { "--left": percent(from - first), "--width": percent(to - from) });
    const track = element(
      "span.track",
      atTicks(() => element("i")),
      bar,
    );
    const classes = `stage.${item.of}${doubt ? ".doubtful" : ""}`;
    const row = button(classes, () => pick([item.number]), label, element("span.when", when), track);
    return labelled(standingFor(row, [item]), joined([title, detail, when, doubt && "doubtful"]));
  });
  const axis = element(
    "div.axis",
    atTicks((year) => element("span", String(year))),
  );
  const undated = career.length - rows.length;
  return panel("timeline", "Timeline", undated && `${undated} more without dates`, axis, rows);
}

/** Every count has room: a long career scrolls sideways.
 * @param {Item[]} papers @param {Picker} pick */
export function drawYears(papers, pick) {
  const byYear = Map.groupBy(papers, ({ values }) => +asText(values.date).slice(0, 4));
  const undated = byYear.get(0) ?? [];
  byYear.delete(0);
  if (!byYear.size) return null;
  const years = [...byYear.keys()].sort((a, b) => a - b);
  const most = Math.max(...[...byYear.values()].map((group) => group.length));
  /** @param {Item[]} group */
  const picking = (group) => () => pick(group.map(({ number }) => number));
  /** @param {number} year */
  const column = (year) => {
    const group = byYear.get(year) ?? [];
    const count = group.length && element("span.count", String(group.length));
    const bar = styled(element("span.bar", count), { height: `${(100 * group.length) / most}%` });
    const isNamed = years.length < 3 || year % 2 === years[years.length - 1] % 2;
    const node = button("column.publications", picking(group), bar, isNamed && element("span.year", String(year)));
    node.disabled = !group.length;
    return labelled(standingFor(node, group), `${year}: ${counted(group.length, "paper")}`);
  };
  const columns = years.map((year, place) => {
    const gap = place ? year - years[place - 1] - 1 : 0;
    const empty =
      gap > LONGEST_GAP ? element("span.gap", "…") : Array.from({ length: gap }, (_, n) => column(year - gap + n));
    return [empty, column(year)];
  });
  const note = undated.length && button("plain", picking(undated), `and ${undated.length} without a year`);
  return panel("years", "Papers by year", note, element("div.scroller", element("div.columns", columns)));
}
