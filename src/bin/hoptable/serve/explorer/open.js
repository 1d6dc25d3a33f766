// Opens a map file, by picker or drop. The service reads it; if it needs a legend, a dialog asks for one.
import * as api from "./api.js";
import { messageOf, report } from "./banner.js";
import { element, input, onClick, say } from "./dom.js";
import { current, open } from "./editor.js";
import { openedState } from "./opened.js";

const dialog = /** @type {HTMLDialogElement} */ (element("legend"));
const form = /** @type {HTMLFormElement} */ (element("legend-form"));
/** The space, comma or semicolon after one `KEY=COST`. A key may itself hold any of them. */
const BETWEEN_COSTS = /(?<==\s*[\d.]+)(?:[,;]\s*|\s+)/;
/** A space before the first key, and not one that is the key. */
const INDENT = /^\s+(?=[^\s=])/;

/** The last file, kept so that it can be read again with another legend. @type {File | null} */
let chosen = null;

/** @param {File} file @param {string} message */
function askForLegend(file, message) {
  say("legend-file", file.name);
  say("legend-message", message);
  if (!dialog.open) dialog.showModal();
}

/** @param {File} file @param {URLSearchParams} legend */
function read(file, legend) {
  const isRetry = dialog.open;
  const isWanted = () => file === chosen && dialog.open === isRetry;
  return open(async () => {
    form.ariaBusy = "true";
    try {
      // Sending a folder, or a file that has changed, would fail as if the service were down.
      await file.slice(0, 1).arrayBuffer().catch(() => Promise.reject(new Error("the file cannot be read: choose it again")));
      const state = openedState(await api.readMap(file, legend), current());
      if (!isWanted()) return null;
      dialog.close();
      return state;
    } catch (error) {
      if (!isWanted()) return null;
      if (!isRetry && !(error instanceof api.Refusal && error.needsLegend)) throw new Error(`${file.name}: ${messageOf(error)}`);
      askForLegend(file, messageOf(error));
      return null;
    } finally {
      form.ariaBusy = "false";
    }
  });
}

/** @param {FileList | null | undefined} files */
function choose(files) {
  if (!files?.length) return;
  if (files.length > 1) return report("open one file at a time");
  chosen = files[0];
  dialog.close();
  form.reset();
  element("reread").hidden = false;
  element("reread").title = `Read ${chosen.name} again, with a legend`;
  read(chosen, new URLSearchParams());
}

function typedLegend() {
  const lists = ["walls", "open"].map((name) => [name, input(`legend-${name}`).value]);
  const costs = input("legend-costs").value.replace(INDENT, "").split(BETWEEN_COSTS).map((cost) => ["cost", cost]);
  return new URLSearchParams([...lists, ...costs].filter(([, text]) => text));
}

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

  onClick("reread", () => chosen && askForLegend(chosen, ""));
  onClick("legend-cancel", () => dialog.close());
  onClick("legend-as-costs", () => chosen && read(chosen, new URLSearchParams({ as: "costs" })));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (chosen) read(chosen, typedLegend());
  });
}
