// What a person can say, as changes to the corrections.

import { checked, isGone, placesOn } from "./checked.js";
import { viewOf } from "./people.js";
import { overlaps, quoteOf } from "./quotes.js";
import { change, signatureOf, targetOf } from "./store.js";
import { listOf, oneLine, shortened } from "./words.js";

const DONE = { confirm: "Confirmed", edit: "Edited", reject: "Rejected" };

/** @param {{of: string, values: Values}} fact */
const quoted = (fact) => `“${shortened(oneLine(fact), 60)}”`;

/** @param {Page} page @param {Correction} correction @returns {Edit} */
const putting = (page, correction) => [
  page,
  (old) => [...old.filter((each) => targetOf(each) !== targetOf(correction)), correction],
];

/** @param {Person} person @param {Made[]} made @returns {Edit[]} */
const removing = (person, made) =>
  made.map(([page, correction]) => [
    person.pages[page],
    (old) => old.filter((each) => signatureOf(each) !== signatureOf(correction)),
  ]);

/** @param {Person} person @param {Of} of @param {Part} part @param {Item} [self] */
function anchorOf(person, of, { page, places }, self) {
  const text = viewOf(person).pages[page];
  const quotes = places.map((place) => quoteOf(text, place)).filter(({ words }) => words.trim());
  const siblings = checked(person).items.filter((item) => item.of === of && item.number !== self?.number);
  const isShared = of !== "warnings" && siblings.some((item) => overlaps(placesOn(item, page), places));
  return { ...(quotes.length ? { quotes } : {}), ...(isShared ? { shares_words: true } : {}) };
}

/** A correction for each page that states the entry. One that was made before keeps what it was made to.
 * @param {Person} person @param {Item} item @param {"confirm" | "edit" | "reject"} action @param {Values} values */
function correctEntry(person, item, action, values) {
  const spare = [...item.made];
  const edits = item.parts.map((part) => {
    const place = spare.findIndex(([page]) => page === part.page);
    const earlier = place < 0 ? undefined : spare.splice(place, 1)[0][1];
    const hadValues = earlier?.values && earlier.action !== "confirm";
    const was = earlier?.was ?? (earlier?.action === "add" ? undefined : part.was);
    /** @type {Correction} */
    const correction = {
      action: action === "reject" ? action : !was ? "add" : hadValues ? "edit" : action,
      of: item.of,
      was,
      values: action !== "reject" || hadValues ? values : undefined,
      ...anchorOf(person, item.of, part, item),
    };
    return putting(person.pages[part.page], correction);
  });
  // Only one job can be the chosen one.
  const rivals = checked(person).items.filter((each) => values.is_main && each.values.is_main && each !== item);
  const unchosen = rivals.flatMap(({ made }) =>
    made.map(([page, each]) =>
      putting(person.pages[page], { ...each, values: { ...each.values, is_main: undefined } }),
    ),
  );
  const label = `${item.of === "warnings" ? "Dismissed" : DONE[action]} ${quoted({ of: item.of, values })}`;
  change(label, [...removing(person, item.made), ...edits, ...unchosen]);
}

/** @param {Person} person @param {number[]} pages @param {"confirm" | "edit" | "reject"} action
 * @param {Values} [values] only those that change, and the name @param {Place} [place] */
export function correctOwner(person, pages, action, values, place) {
  const [owner] = checked(person).items;
  const edits = pages.map((page) => {
    const earlier = owner.made.find(([number]) => number === page)?.[1];
    const isEdit = action === "confirm" && earlier?.action === "edit";
    return putting(person.pages[page], {
      action: isEdit ? "edit" : action,
      of: "person",
      was: earlier?.was ?? owner.parts[page].was,
      values: values && { ...(earlier?.values?.name === values.name ? earlier?.values : {}), ...values },
      quotes: place && [quoteOf(viewOf(person).pages[page], place)],
    });
  });
  const file = person.pages[pages[0]].blank.file;
  change(values ? `${DONE[action]} the owner, ${values.name}` : `Marked ${file} as nobody’s page`, edits);
}

/** The pages that name the owner, or all if none does.
 * @param {Item} owner */
export function pagesNaming({ parts }) {
  const named = parts.filter(({ was }) => was.name);
  return (named.length ? named : parts).map(({ page }) => page);
}

/** @param {Person} person @param {Item} item */
export function confirmItem(person, item) {
  if (item.of === "warnings") rejectItem(person, item);
  else if (item.of === "person") correctOwner(person, pagesNaming(item), "confirm", { name: item.values.name });
  else correctEntry(person, item, "confirm", item.values);
}

/** @param {Person} person @param {Item} item */
export function rejectItem(person, item) {
  if (item.unfit) takeBack(person, [[item.parts[0].page, item.unfit]]);
  else if (item.isNew) takeBack(person, item.made);
  else correctEntry(person, item, "reject", item.values);
}

/** @param {Person} person @param {Item} item @param {Values} values */
export const editItem = (person, item, values) => correctEntry(person, item, "edit", values);

/** @param {Person} person @param {EntryList} of @param {Values} values @param {number} page @param {Place} place */
export function addItem(person, of, values, page, place) {
  const anchor = anchorOf(person, of, { page, was: {}, places: [place] });
  change(`Added ${quoted({ of, values })}`, [putting(person.pages[page], { action: "add", of, values, ...anchor })]);
}

/** @param {Person} person @param {Made[]} made */
export const takeBack = (person, made) => change("Took a correction back", removing(person, made));

/** Each of two pages gets the verdict, under a label that they share.
 * @param {"same" | "different"} action @param {Page} page @param {Page[]} others */
export function judgePages(action, page, others) {
  const edits = others.flatMap((other) => {
    const signs = [page, other].map(({ blank }) => blank.sha256.slice(0, 8));
    const pair = signs.sort().join("-");
    /** @param {Page} partner @returns {Correction} */
    const verdict = ({ blank }) => ({
      action,
      of: "pages",
      pair,
      names: [blank.owner ?? "", blank.file].filter(Boolean),
    });
    return [putting(page, verdict(other)), putting(other, verdict(page))];
  });
  change(`Marked the pages as ${action === "same" ? "one person’s" : "different people’s"}`, edits);
}

/** @param {Page[]} pages @param {string} pair */
export function dropPageVerdict(pages, pair) {
  change(
    "Took a correction back",
    pages.map((page) => [page, (old) => old.filter((each) => each.pair !== pair)]),
  );
}

/** The verdict goes on the first page that has either spelling, and holds for the person's whole record.
 * @param {Person} person @param {"same" | "different"} action @param {[string, string]} names */
export function judgeCoauthors(person, action, names) {
  const { items, others } = checked(person);
  const paper = items.find((item) => !isGone(item) && listOf(item.values.authors).some((name) => names.includes(name)));
  /** @type {Correction} */
  const verdict = { action, of: "coauthors", names };
  const earlier = others.filter(([, each]) => targetOf(each) === targetOf(verdict));
  const label = `Marked ${names.join(" and ")} as ${action === "same" ? "one person" : "two people"}`;
  change(label, [...removing(person, earlier), putting(person.pages[paper?.parts[0]?.page ?? 0], verdict)]);
}
