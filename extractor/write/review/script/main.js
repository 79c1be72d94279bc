// Wiring, and the start.

import { activate, askEntry, askOwner, noteSelection, openPerson, redraw, showInPage, showNobody } from "./desk.js";
import { all, button, byId, fill, inputById, showPane } from "./dom.js";
import { correctionCount, loadFile, saveFile } from "./file.js";
import { onKey, openHelp } from "./keys.js";
import { recall, remember } from "./memory.js";
import { people, personAt } from "./people.js";
import { filter, markRows, refreshSide, showQueue, startSide, stepDoubt } from "./side.js";
import { canUndo, everyReview, isAtRisk, isSaved, onChange, startStore, travel } from "./store.js";

function addressInBar() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

function openAddressed() {
  const address = addressInBar();
  const person = address ? personAt(address) : people[0];
  const name = address.split("/")[0].replaceAll("-", " ");
  const lookFor = () => {
    inputById("search").value = name;
    showQueue(false);
    filter();
    showPane("side");
  };
  if (person) openPerson(person);
  else if (!people.length) showNobody("There are no pages to review.");
  else {
    const offer = people.length > 1 && button("plain", lookFor, `Search for “${name}”`);
    showNobody(["The page that this link names is not in this file. ", offer]);
  }
  markRows();
}

function drawHeader() {
  const count = correctionCount(everyReview());
  inputById("undo").disabled = !canUndo();
  const save = fill(byId("save"), count ? `Save ${count.toLocaleString("en")}` : "Save");
  save.classList.toggle("primary", !isSaved());
  save.title = isSaved() ? "Save the corrections as a file" : "There are changes that are in no file yet";
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  remember("localStorage", "theme", style.colorScheme);
}

const CLICKS = {
  next: () => stepDoubt(1),
  undo: () => travel("undo"),
  load: () => byId("file").click(),
  save: saveFile,
  help: openHelp,
  theme: switchTheme,
  whose: askOwner,
  add: askEntry,
  "show-people": () => showQueue(false),
  "show-queue": () => showQueue(true),
};
for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);
for (const tab of all(document, "footer button")) {
  const pane = tab.dataset.pane ?? "";
  tab.addEventListener("click", () => (pane === "page" ? showInPage() : showPane(pane)));
}
for (const id of ["text", "record"]) {
  byId(id).addEventListener("click", ({ target }) => target instanceof Element && activate(target));
}
byId("search").addEventListener("input", filter);
byId("only-doubts").addEventListener("change", filter);
byId("file").addEventListener("change", async () => {
  const input = inputById("file");
  for (const file of [...(input.files ?? [])]) await loadFile(file);
  input.value = "";
});
document.addEventListener("keydown", onKey);
document.addEventListener("selectionchange", noteSelection);
addEventListener("hashchange", openAddressed);
addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());

document.documentElement.style.colorScheme = recall("localStorage", "theme", "");
showPane("record");
startStore();
startSide();
openAddressed();
drawHeader();
onChange(() => {
  redraw();
  refreshSide();
  drawHeader();
});
