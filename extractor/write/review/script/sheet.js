// The sheet that covers the record while something is asked. The page's text stays in view beside it.

import { button, byId, element, fill, showPane } from "./dom.js";

const MOST_CHOICES = 30;
/** @type {Element | null} */
let sheetOpener = null;

export const isSheetOpen = () => !byId("sheet").hidden;

export function closeSheet() {
  if (!isSheetOpen()) return;
  fill(byId("sheet")).hidden = true;
  byId("record").inert = false;
  if (sheetOpener instanceof HTMLElement) sheetOpener.focus({ preventScroll: true });
}

/** @param {string} title @param {Child[]} content */
export function openSheet(title, ...content) {
  if (!isSheetOpen()) sheetOpener = document.activeElement;
  const heading = Object.assign(element("h2", title), { id: "sheet-title" });
  const close = button("action", closeSheet, "Close", element("kbd", "Esc"));
  const sheet = fill(byId("sheet"), element("div.sheet-head", heading, close), content);
  sheet.hidden = false;
  sheet.scrollTop = 0;
  byId("record").inert = true;
  showPane("record");
  const first = sheet.querySelector(".first") ?? sheet.querySelector("input, select, textarea") ?? close;
  /** @type {HTMLElement} */ (first).focus();
}

/** A box to type in, above the choices that fit. Enter takes the first.
 * @param {string} label @param {(query: string) => {title: string, detail: string, choose: () => void}[]} choicesFor
 * @param {string} [query] */
export function chooser(label, choicesFor, query = "") {
  const input = Object.assign(document.createElement("input"), { type: "search", value: query });
  const rows = element("div.choices");
  const draw = () => {
    const choices = choicesFor(input.value).slice(0, MOST_CHOICES);
    const buttons = choices.map(({ title, detail, choose }) => {
      const take = () => {
        closeSheet();
        choose();
      };
      return button("row", take, element("span.title", title), element("span.detail", detail));
    });
    fill(rows, buttons.length ? buttons : element("p.note", "Nobody fits."));
  };
  input.addEventListener("input", draw);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    rows.querySelector("button")?.click();
  });
  draw();
  return element("div", element("label.field", element("span", label), input), rows);
}
