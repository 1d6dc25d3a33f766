// The present state. Every change goes through here, so every change can be undone.
import { dismiss, dismissIfOld, report } from "./banner.js";
import { element } from "./dom.js";
import { welcome } from "./examples.js";
import { History } from "./history.js";
import { sameState } from "./state.js";

/** @typedef {import("./state.js").State} State */

let history = new History(welcome());
let opens = 0;
/** @type {(() => void)[]} */
const listeners = [];
const changed = () => listeners.forEach((listener) => listener());

export const current = () => history.present;
export const canUndo = () => history.canUndo;
export const canRedo = () => history.canRedo;
/** @param {() => void} listener Is called after each change of state. */
export const onEdit = (listener) => void listeners.push(listener);

/**
 * Makes an edit, or reports why not.
 * @param {(state: State) => State} change @param {object | null} gesture The same for all the edits of one drag.
 */
export function edit(change, gesture = null) {
  let state;
  try {
    state = change(current());
  } catch (error) {
    return report(error);
  }
  dismissIfOld();
  if (sameState(state, current())) return;
  history.push(state, gesture);
  changed();
}

/**
 * Replaces the whole position, unless another is opened before this one is ready.
 * @param {() => State | null | Promise<State | null>} make Gives null to leave the position as it is.
 * @param {{isFirst?: boolean}} options The first position has nothing before it to undo to.
 */
export async function open(make, { isFirst = false } = {}) {
  const mine = ++opens;
  element("opening").hidden = false;
  try {
    const state = await make();
    if (mine !== opens || !state) return;
    if (isFirst && !history.canUndo) {
      history = new History(state);
      return changed();
    }
    dismiss();
    edit(() => state);
  } catch (error) {
    if (mine === opens) report(error);
  } finally {
    if (mine === opens) element("opening").hidden = true;
  }
}

export function undo() {
  if (!history.canUndo) return;
  dismiss();
  history.undo();
  changed();
}

export function redo() {
  if (!history.canRedo) return;
  dismiss();
  history.redo();
  changed();
}

/** Takes back what a drag has done, and leaves nothing to redo. @param {object} gesture */
export function cancel(gesture) {
  if (history.cancel(gesture)) changed();
}

/** Replaces the present state, with no step to undo. @param {State} state */
export function amend(state) {
  history.amend(state);
  changed();
}

/** Notes that the service has answered for a state. @param {State} state */
export const accept = (state) => history.accept(state);

/** Takes back the edit that the service refused, and says whether it did. */
export function withdraw() {
  const withdrawn = history.withdraw();
  if (withdrawn) changed();
  return withdrawn;
}
