// The keyboard.

import {
  activate,
  askEntry,
  askOwner,
  askSamePerson,
  crossOver,
  desk,
  doDeed,
  select,
  stepFact,
  turnTo,
} from "./desk.js";
import { byId, element, inputById, showPane } from "./dom.js";
import { saveFile } from "./file.js";
import { closeSheet, isSheetOpen, openSheet } from "./sheet.js";
import { enterList, stepDoubt, stepPerson } from "./side.js";
import { travel } from "./store.js";

function focusSearch() {
  showPane("side");
  inputById("search").select();
}

/** @type {[Record<string, () => unknown>, string][]} */
const KEYS = [
  [{ q: () => stepDoubt(1), Q: () => stepDoubt(-1) }, "Next and previous in the queue"],
  [{ j: () => stepFact(1), k: () => stepFact(-1) }, "Next and previous fact"],
  [{ n: () => stepPerson(1), p: () => stepPerson(-1) }, "Next and previous person"],
  [{ "]": () => turnTo(desk.page + 1), "[": () => turnTo(desk.page - 1) }, "The person’s next and previous page"],
  [{ o: crossOver }, "Go to the selected fact on the other side"],
  [{ "/": focusSearch }, "Search"],
  [{ c: () => doDeed("c") }, "Confirm the selected fact"],
  [{ x: () => doDeed("x") }, "Reject it, or dismiss a warning"],
  [{ e: () => doDeed("e") }, "Edit its values"],
  [{ t: () => doDeed("t") }, "Take back what was said of it"],
  [{ a: askEntry }, "Add an entry from selected or typed words"],
  [{ w: askOwner }, "Say whose page this is"],
  [{ m: askSamePerson }, "Say that this person and another are one"],
  [{ u: () => travel("undo"), U: () => travel("redo") }, "Undo and redo"],
  [{ s: saveFile, l: () => byId("file").click() }, "Save and load the corrections"],
  [{ "?": () => openHelp() }, "These keys"],
];

export function openHelp() {
  const rows = KEYS.map(([keys, meaning]) => {
    const signs = Object.keys(keys).map((key) => element("kbd", key));
    return [element("dt", signs), element("dd", meaning)];
  });
  openSheet(
    "Keys",
    element("dl.keys", rows),
    element("p.note", "Tab and Enter reach all else. Esc clears the selection."),
  );
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined | false} */
function actionFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!(target instanceof HTMLElement)) return false;
  if (isSheetOpen()) return key === "Escape" && closeSheet;
  if (target instanceof HTMLInputElement && target.type === "search") {
    if (key === "Escape") return !target.value && (() => target.blur());
    return target.id === "search" && (key === "Enter" || key === "ArrowDown") && enterList;
  }
  // On many keyboards a bracket is typed with AltGr, which counts as Ctrl and Alt.
  if ((ctrlKey || metaKey || altKey) && !(altKey && "[]".includes(key))) {
    return !altKey && key.toLowerCase() === "z" && (() => travel(shiftKey ? "redo" : "undo"));
  }
  if (key === "Escape") return () => select([]);
  if (key === "Enter" || key === " ") return target.matches("mark, [data-fact]") && (() => activate(target));
  if (key === "ArrowDown" || key === "ArrowUp") {
    return byId("list").contains(target) && (() => stepPerson(key === "ArrowDown" ? 1 : -1));
  }
  return KEYS.find(([keys]) => Object.hasOwn(keys, key))?.[0][key];
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const action = !event.isComposing && !event.defaultPrevented && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}
