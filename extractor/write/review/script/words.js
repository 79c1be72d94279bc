// Facts in words, and words made comparable.

/** @type {Record<Of, string>} */
export const KINDS = {
  person: "Person",
  affiliations: "Affiliations",
  degrees: "Degrees",
  publications: "Publications",
  awards: "Awards",
  activities: "Activities",
  warnings: "Warnings",
};
export const NO_NAME = "No owner named";

/** Unicode counts these as letters of their own, so no normal form takes them apart.
 * @type {Record<string, string>} */
const PLAIN_LETTERS = { ø: "o", ł: "l", ı: "i", đ: "d", ð: "d", ħ: "h", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** @param {string} text */
export const fold = (text) =>
  text
    .replace(/['’‘`´ʼʻ\u00ad]/g, "")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/[øłıđðħßæœþ]/g, (letter) => PLAIN_LETTERS[letter]);

/** Chinese, Japanese and Korean names have no spaces, so each of their characters counts as a word.
 * @param {string} text @returns {string[]} */
export const wordsOf = (text) =>
  fold(text).match(/[\u3040-\u9fff\uac00-\ud7af]|(?:(?![\u3040-\u9fff\uac00-\ud7af])[\p{L}\p{M}\p{N}])+/gu) ?? [];

/** @param {(Value | undefined)[]} parts @param {string} [by] */
export const joined = (parts, by = ", ") => parts.filter(Boolean).join(by);

/** @param {Value | undefined} value */
export const listOf = (value) => (Array.isArray(value) ? value : []);

/** @param {Value | undefined} value */
export const asText = (value) => (value === true ? "yes" : Array.isArray(value) ? value.join("; ") : value || "");

/** @param {string} text @param {number} most */
export function shortened(text, most) {
  const line = text.trim().replace(/\s+/g, " ");
  return line.length > most ? `${line.slice(0, most).toWellFormed()}…` : line;
}

/** In years, with an expected one in brackets.
 * @param {Values} values */
function period(values) {
  const [start, end] = [values.start, values.end].map((date) => asText(date).slice(0, 4));
  if (values.ongoing) return joined([start, end ? `(${end})` : "now"], "–");
  if (start && !end) return `from ${start}`;
  return start && start !== end ? `${start}–${end}` : end;
}

/** @param {{of: string, values: Values}} fact */
export function caption({ of, values }) {
  const detail = asText(values.organization || values.unit || values.venue || values.publisher);
  let title = asText(values.role || values.title || values.message);
  if (of === "person") title = asText(values.name) || NO_NAME;
  if (of === "degrees") {
    const level = asText(values.level) || "degree";
    title = joined([values.name || level[0].toUpperCase() + level.slice(1), values.field]);
  }
  const when = of === "publications" ? asText(values.date).slice(0, 4) : period(values);
  return { title: title || detail || "Untitled", detail: title ? detail : "", when };
}

/** @param {{of: string, values: Values}} fact */
export function oneLine(fact) {
  const { title, detail } = caption(fact);
  return joined([title, detail]);
}
