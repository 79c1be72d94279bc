// Saving and loading the file of corrections.

import { counted, say } from "./dom.js";
import { FIELDS } from "./people.js";
import { everyReview, markSaved, takeIn } from "./store.js";

const FORMAT_VERSION = 1;
const FILE_NAME = "corrections.json";
const ACTIONS = ["confirm", "edit", "add", "reject", "same", "different"];

/** @param {Review[]} reviews */
export const correctionCount = (reviews) =>
  reviews.reduce((sum, { corrections }) => sum + (corrections?.length ?? 0), 0);

/** With spaces after its commas, and without the characters that an editor would obey.
 * @param {unknown} value */
const asLine = (value) =>
  JSON.stringify(value, null, "\t")
    .replace(/,\n\t*/g, ", ")
    .replace(/\n\t*/g, "")
    .replace(
      /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
      (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );

/** A line a page and a line a correction, so that it reads well and compares well. */
function fileText() {
  const pages = everyReview().map(({ corrections = [], ...page }) => {
    const lines = corrections.map((correction) => `    ${asLine(correction)}`).join(",\n");
    return `  ${asLine(page).slice(0, -1)}, "corrections": [\n${lines}\n  ]}`;
  });
  return `{"extractor_corrections": ${FORMAT_VERSION}, "pages": [\n${pages.join(",\n")}\n]}\n`;
}

export function saveFile() {
  const url = URL.createObjectURL(new Blob([fileText()], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href: url, download: FILE_NAME }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  markSaved(`Saved ${counted(correctionCount(everyReview()), "correction")}. Apply with --corrections ${FILE_NAME}`);
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @param {unknown} list @param {(item: any) => boolean} test */
const isListOf = (list, test) => list === undefined || (Array.isArray(list) && list.every(test));

/** @param {unknown} value */
const isValue = (value) => value === null || typeof value === "boolean" || isText(value) || isListOf(value, isText);

/** @param {any} each */
const isCorrection = (each) =>
  ACTIONS.includes(each?.action) &&
  [...Object.keys(FIELDS.of), "warnings", "coauthors", "pages"].includes(each.of) &&
  [each.was, each.values].every((values) => Object.values(values ?? {}).every(isValue)) &&
  isListOf(each.quotes, (quote) => isText(quote?.words) && quote.words.trim() !== "") &&
  isListOf(each.names, isText);

/** @param {any} page */
const isReview = (page) =>
  [page?.file, page?.sha256, page?.owner ?? "", page?.url ?? "", page?.marks ?? ""].every(isText) &&
  isListOf(page.corrections, isCorrection);

/** @param {string} text @returns {Review[] | string} the reviews, or what is wrong */
function parseFile(text) {
  let content;
  try {
    content = JSON.parse(text);
  } catch {
    return "it is not JSON";
  }
  if (!content?.extractor_corrections || !Array.isArray(content.pages)) return "it is not a file of corrections";
  if (content.extractor_corrections !== FORMAT_VERSION) return "a later release wrote it";
  const faulty = content.pages.findIndex((/** @type {unknown} */ page) => !isReview(page));
  return faulty < 0 ? content.pages : `its page ${faulty + 1} is damaged`;
}

/** @param {File} file */
export async function loadFile(file) {
  const reviews = await file.text().then(parseFile, () => "it cannot be read");
  if (typeof reviews === "string") return say(`${file.name} was not loaded: ${reviews}.`);
  const label = `Loaded ${counted(correctionCount(reviews), "correction")}`;
  const strangers = takeIn(label, reviews);
  if (strangers) say(`${label}, ${strangers} of them for pages that are not here. Those are kept too.`);
}
