// The forms: editing a fact, adding an entry, and saying whose page it is.

import { checked } from "./checked.js";
import { addItem, correctOwner, editItem, pagesNaming } from "./correct.js";
import { button, element, fill, visible } from "./dom.js";
import { FIELDS, viewOf } from "./people.js";
import { findTyped, wordsAt } from "./quotes.js";
import { closeSheet, openSheet } from "./sheet.js";
import { asText, listOf, shortened } from "./words.js";

const LISTS = ["aliases", "emails", "phones", "interests", "advisors", "authors", "editors", "issns"];
const FLAGS = ["ongoing", "is_main", "authors_truncated"];
const DATES = ["start", "end", "date"];
const DATE_PATTERN = "\\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\\d|3[01]))?)?";
/** @type {Record<string, string>} */
const LABELS = {
  is_main: "choose as main job",
  authors_truncated: "more authors (et al.)",
  ongoing: "current",
  issns: "ISSNs",
};
/** @type {Record<EntryList, string>} */
const ONE_OF = {
  affiliations: "Job",
  degrees: "Degree",
  publications: "Publication",
  awards: "Award",
  activities: "Activity",
};

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @param {[string, string][]} options @param {string} value */
function menu(options, value) {
  const node = document.createElement("select");
  node.append(...options.map(([key, label]) => new Option(label, key)));
  node.value = value;
  return node;
}

/** @param {string} name @param {Value | undefined} value @returns {Control} */
function controlOf(name, value) {
  const choices = FIELDS.choices[name];
  if (choices) {
    const options = (name === "kind" ? choices : ["", ...choices]).map(
      (key) => /** @type {[string, string]} */ ([key, key]),
    );
    return menu(options, asText(value) || (name === "kind" ? "other" : ""));
  }
  if (LISTS.includes(name)) {
    const lines = listOf(value);
    const rows = Math.min(Math.max(lines.length + 1, 2), 8);
    const settings = { value: visible(lines.join("\n")), rows, placeholder: "One a line" };
    return Object.assign(document.createElement("textarea"), settings);
  }
  const input = document.createElement("input");
  if (FLAGS.includes(name)) return Object.assign(input, { type: "checkbox", checked: value === true });
  const hint = "2020, 2020-09 or 2020-09-30";
  if (DATES.includes(name)) Object.assign(input, { pattern: DATE_PATTERN, placeholder: hint, title: hint });
  return Object.assign(input, { value: visible(asText(value)), autocomplete: "off" });
}

/** @param {Control} control @returns {Value} */
function valueIn(control) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked;
  if (!(control instanceof HTMLTextAreaElement)) return control.value.trim();
  const lines = control.value.split(/[\n;]/).map((line) => line.trim());
  return lines.filter(Boolean);
}

/** @param {string} label @param {Control} control */
const fieldOf = (label, control) => element("label.field", element("span", label), control);

/** @param {string[]} names @param {Values} values */
function fieldSet(names, values) {
  const controls = names.map((name) => Object.assign(controlOf(name, values[name]), { name }));
  /** @returns {Values} */
  const read = () => Object.fromEntries(controls.map((control) => [control.name, valueIn(control)]));
  return { read, nodes: controls.map((control) => fieldOf(LABELS[control.name] ?? control.name, control)) };
}

/** @param {Values} values @returns {Values} */
const withoutBlanks = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => asText(value)));

/** What the command would refuse.
 * @param {string} of @param {Values} values */
function faultOf(of, { name, title, role, organization, level, ongoing, is_main, start, end }) {
  if (of === "person") return !name && "Give the name.";
  if ((of === "publications" || of === "awards") && !title) return "Give the title.";
  if (!(name || title || role || organization || level)) return "Say what the entry is, or where.";
  if (of === "affiliations" && !organization && !ongoing) return "Only a current job may lack an organization.";
  if (is_main && !ongoing) return "The main job must be a current one.";
  const [from, to] = [asText(start), asText(end)];
  return Boolean(from && to) && from.slice(0, to.length) > to && "It ends before it starts.";
}

/** @param {() => string | false | (() => void)} check gives a fault, or what to do @param {Child[]} content */
function formOf(check, ...content) {
  const fault = Object.assign(element("p.fault"), { role: "alert" });
  const submit = element("button.action.primary", "Apply", element("kbd", "Enter"));
  const form = /** @type {HTMLFormElement} */ (element("form", content, element("div.form-foot", submit, fault)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const outcome = check();
    if (typeof outcome !== "function") return void fill(fault, outcome);
    closeSheet();
    outcome();
  });
  form.addEventListener("keydown", (event) => {
    const isEnter = event.key === "Enter" && !event.isComposing;
    if (isEnter && (event.ctrlKey || event.metaKey || event.target instanceof HTMLSelectElement)) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  return form;
}

/** @param {Person} person @param {Item} item */
export function openEditForm(person, item) {
  const fields = fieldSet(FIELDS.of[item.of], item.values);
  const before = fields.read();
  const check = () => {
    const values = fields.read();
    const changed = Object.entries(values).filter(([name, value]) => asText(value) !== asText(before[name]));
    const apply = () =>
      item.of === "person"
        ? correctOwner(person, pagesNaming(item), "edit", { name: values.name, ...Object.fromEntries(changed) })
        : editItem(person, item, withoutBlanks({ ...item.values, ...Object.fromEntries(changed) }));
    return faultOf(item.of, values) || apply;
  };
  const { pages } = viewOf(person);
  const said = item.parts.flatMap(({ page, places }) => places.map((place) => wordsAt(pages[page], place)));
  const quotes = [...new Set(said)].slice(0, 3).map((words) => element("blockquote", shortened(words, 600)));
  openSheet(
    `Edit the ${{ ...ONE_OF, person: "owner", warnings: "" }[item.of].toLowerCase()}`,
    quotes,
    formOf(check, fields.nodes),
  );
}

/** A start for the form: the years among the words, and the words as a title.
 * @param {EntryList} of @param {string} words @returns {Values} */
function firstGuess(of, words) {
  const years = words.match(/(?<!\d)(19|20)\d\d(?!\d)/g) ?? [];
  const title = shortened(words, 400);
  if (of === "publications") return { title, date: years.at(-1) };
  const [start, end] = years.length > 1 ? years.sort() : of === "affiliations" ? years : [undefined, years[0]];
  return { title, start, end };
}

/** @param {Person} person @param {number} page @param {Place | undefined} selected @param {EntryList} kind
 * @param {(number: number) => void} done is given the new entry's number */
export function openAddForm(person, page, selected, kind, done) {
  const text = viewOf(person).pages[page];
  const chosen = selected ? shortened(wordsAt(text, selected), 4000) : "";
  const typed = controlOf("words", chosen);
  Object.assign(typed, { name: "words", placeholder: "Select them, or type: first words … last words" });
  const kinds = Object.assign(menu(Object.entries(ONE_OF), kind), { name: "of" });
  (selected ? kinds : typed).classList.add("first");
  const box = element("div");
  let fields = fieldSet([], {});
  const draw = () => {
    const of = /** @type {EntryList} */ (kinds.value);
    fields = fieldSet(FIELDS.of[of], firstGuess(of, chosen));
    fill(box, fields.nodes);
  };
  kinds.addEventListener("change", draw);
  draw();
  const check = () => {
    const places = selected && typed.value === visible(chosen) ? [selected] : findTyped(text, typed.value);
    if (!text.text && !places.length) return "The record was saved without its text, so there are no words to add.";
    if (!places.length) return "Give the page’s words that state it. These were not found.";
    if (places.length > 1) return "These words stand in several places: give more of them.";
    const [of, values] = [/** @type {EntryList} */ (kinds.value), withoutBlanks(fields.read())];
    const apply = () => {
      addItem(person, of, values, page, places[0]);
      done(checked(person).items.length - 1);
    };
    return faultOf(of, values) || apply;
  };
  openSheet("Add an entry", formOf(check, fieldOf("words on the page", typed), fieldOf("kind of entry", kinds), box));
}

/** @param {Person} person @param {number} page @param {Place | undefined} selected */
export function openOwnerForm(person, page, selected) {
  const words = selected && shortened(wordsAt(viewOf(person).pages[page], selected), 200);
  const fields = fieldSet(["name"], { name: words || checked(person).items[0].values.name });
  const check = () => {
    const values = fields.read();
    const place = values.name === words ? selected : undefined;
    return faultOf("person", values) || (() => correctOwner(person, [page], "edit", values, place));
  };
  const disown = () => {
    closeSheet();
    correctOwner(person, [page], "reject");
  };
  openSheet(
    `Whose page is ${person.pages[page].blank.file}?`,
    formOf(check, fields.nodes),
    element("p.note", "A directory, a group’s site or an error page is nobody’s. Nothing is then taken from it."),
    button("action", disown, "It is nobody’s page"),
  );
}
