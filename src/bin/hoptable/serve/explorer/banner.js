// The banner, for errors and notes. It lies beside the board, so it neither covers nor moves a square.
import { element, say } from "./dom.js";

/** Whether the message came after the last press of a key or a pointer, and the last input. */
let isNew = false;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {"error" | "note"} kind @param {string} text @param {(() => void) | null} retry */
function show(kind, text, retry) {
  isNew = true;
  element("banner").dataset.kind = kind;
  element("banner").hidden = !text;
  Object.assign(element("retry"), { hidden: !retry, onclick: retry });
  say("error", kind === "error" ? text : "");
  say("note", kind === "note" ? text : "");
  // The banner takes its room from the panel.
  if (text && document.activeElement?.closest(".panel")) document.activeElement.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error @param {(() => void) | null} retry */
export const report = (error, retry = null) => show("error", messageOf(error), retry);
/** @param {string} text */
export const note = (text) => show("note", text, null);
export const dismiss = () => show("note", "", null);
/** One press may both commit a field and make an edit. The edit must not hide the field's error. */
export const dismissIfOld = () => isNew || dismiss();
/** Leaves any other message up. @param {unknown} error */
export const retract = (error) => element("error").textContent === messageOf(error) && dismiss();

export function watchBanner() {
  for (const press of ["pointerdown", "keydown", "input"]) addEventListener(press, () => (isNew = false), { capture: true });
}
