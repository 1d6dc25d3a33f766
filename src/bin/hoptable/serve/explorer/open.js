// Opens a map file, by picker or drop. The service reads it; if it needs a legend, a dialog asks for one.
import * as api from "./api.js";
import { messageOf, note, report } from "./banner.js";
import { element, input, onClick, say } from "./dom.js";
import { current, onEdit, open } from "./editor.js";
import { madeUpEnds, openedState, withEdits } from "./opened.js";
import { readTitle, withTitle } from "./saved.js";
import { sameSize } from "./squares.js";

const dialog = /** @type {HTMLDialogElement} */ (element("legend"));
const form = /** @type {HTMLFormElement} */ (element("legend-form"));
/** The space, comma or semicolon after one `KEY=COST`. A key may itself hold any of them. */
const BETWEEN_COSTS = /(?<==\s*[\d.]+)(?:[,;]\s*|\s+)/;
/** A space before the first key, and not one that is the key. */
const INDENT = /^\s+(?=[^\s=])/;
/** A word of a legend for numbers. */
const VALUE = /\d|^[-+]?(nan|inf|infinity|true|false),?$/i;
const FIELDS = ["legend-walls", "legend-open", "legend-costs"].map(input);

/** The file that is being opened, or that the dialog is about. @type {File | null} */
let chosen = null;
/** Counts the readings, of which only the last may open or close the dialog. */
let readings = 0;

/** @param {File} file @param {string} message */
function askForLegend(file, message) {
  say("legend-file", file.name);
  say("legend-message", message);
  if (!dialog.open) dialog.showModal();
}

/** The position in a file, with the edits made since if it is the file on show. @param {File} file @param {URLSearchParams} parameters */
async function position(file, parameters) {
  const legend = FIELDS.map(({ value }) => value);
  const title = await readTitle(file);
  if (title?.isCosts && !parameters.size) parameters.set("as", "costs");
  const grid = await api.readMap(file, parameters);
  const reading = title ? withTitle(grid, title) : grid;
  const [opened, source] = [openedState(reading, current()), shownSource()];
  const state = source?.file === file ? withEdits(opened, source.opened, current()) : opened;
  return { state: { ...state, source: { file, legend, opened } }, remark: madeUpEnds(reading, opened, state) };
}

/** @param {File} file @param {URLSearchParams} parameters */
async function read(file, parameters) {
  const [mine, isRetry] = [++readings, dialog.open];
  const isWanted = () => mine === readings && dialog.open === isRetry;
  let remark = "";
  await open(async () => {
    form.ariaBusy = "true";
    try {
      const found = await position(file, parameters);
      if (!isWanted()) return null;
      dialog.close();
      remark = found.remark;
      return found.state;
    } catch (error) {
      if (!isWanted()) return null;
      if (!isRetry && !(error instanceof api.Refusal && error.needsLegend)) throw new Error(`${file.name}: ${messageOf(error)}`);
      askForLegend(file, messageOf(error));
      return null;
    } finally {
      if (mine === readings) form.ariaBusy = "false";
    }
  });
  if (remark && shownSource()?.file === file) note(remark);
}

/** The file of the board on show. A board that was resized no longer lines up with it. */
function shownSource() {
  const { source } = current();
  return source && sameSize(source.opened, current()) ? source : null;
}

function showReread() {
  const source = shownSource();
  Object.assign(element("reread"), { hidden: !source, title: source ? `Read ${source.file.name} again, with a legend` : "" });
}

function reread() {
  const source = shownSource();
  if (!source) return;
  if (chosen !== source.file) FIELDS.forEach((field, at) => (field.value = source.legend[at]));
  chosen = source.file;
  readings++;
  form.ariaBusy = "false";
  askForLegend(chosen, "");
}

/** @param {FileList | null | undefined} files */
function choose(files) {
  if (!files?.length) return;
  if (files.length > 1) return report("open one file at a time");
  chosen = files[0];
  dialog.close();
  form.reset();
  read(chosen, new URLSearchParams());
}

/** Spaces only set walls apart, as in `+ - |`, unless there is nothing else. @param {string} text */
function wallList(text) {
  const words = text.match(/\S+/g) ?? [text];
  return words.join(words.every((word) => VALUE.test(word)) ? "," : "");
}

/** @param {string[][]} others More parameters. */
function typedLegend(others) {
  const lists = [["walls", wallList(input("legend-walls").value)], ["open", input("legend-open").value]];
  return new URLSearchParams([...lists, ...others].filter(([, text]) => text));
}

const typedCosts = () => input("legend-costs").value.replace(INDENT, "").split(BETWEEN_COSTS).map((cost) => ["cost", cost]);

/** @param {DragEvent} event */
const holdsFiles = (event) => event.dataTransfer?.types.includes("Files");

export function watchFiles() {
  onClick("open", () => input("file").click());
  input("file").addEventListener("change", () => {
    choose(input("file").files);
    // Otherwise choosing the same file again would be no change.
    input("file").value = "";
  });

  addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    choose(event.dataTransfer?.files);
  });

  onEdit(showReread);
  onClick("reread", reread);
  onClick("legend-cancel", () => dialog.close());
  onClick("legend-as-costs", () => chosen && read(chosen, typedLegend([["as", "costs"]])));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (chosen) read(chosen, typedLegend(typedCosts()));
  });
}
