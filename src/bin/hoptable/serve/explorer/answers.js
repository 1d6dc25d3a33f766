// Asks the service about each state, and knows whether the answer in hand is still true.
import * as api from "./api.js";
import { dismiss, note, report, retract } from "./banner.js";
import { element } from "./dom.js";
import { accept, amend, current, withdraw } from "./editor.js";
import { onReloadedMap } from "./edits.js";
import { sameSize } from "./squares.js";

/** @typedef {import("./state.js").State} State */

/** An old answer outlives an edit by this long, so that a drag does not flicker. */
const GRACE_MS = 200;

/** The last answer, or null if the service gave none. @type {{state: State, answer: api.Answer | null} | null} */
let last = null;
/** Why the service last gave no answer, until it gives one. @type {unknown} */
let failure = null;
/** Settles when no question is left to ask. */
let asking = Promise.resolve();
let isOverdue = false;
let isAsking = false;
let mustAsk = false;
let graceTimer = 0;
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener Is called when `outcome` may have changed. */
export const onOutcome = (listener) => void listeners.push(listener);

/** The last answer that fits the board, the state that it is for, and how it stands to the present one. */
export function outcome() {
  const fitting = last && sameSize(last.state, current()) ? last : null;
  const isCurrent = fitting?.state === current();
  return { asked: fitting?.state ?? current(), answer: fitting?.answer ?? null, isCurrent, isWaiting: !isCurrent && (isOverdue || !fitting) };
}

function announce() {
  if (outcome().isCurrent) {
    clearTimeout(graceTimer);
    [graceTimer, isOverdue] = [0, false];
  } else {
    graceTimer ||= setTimeout(() => {
      isOverdue = true;
      announce();
    }, GRACE_MS);
  }
  listeners.forEach((listener) => listener());
}

/** @param {State} state @param {api.Answer | null} answer */
function keep(state, answer) {
  last = { state, answer };
  clearTimeout(graceTimer);
  graceTimer = 0;
  announce();
}

function retry() {
  dismiss();
  last = null;
  ask();
}

/** Takes up the service's map if it is no longer the state's, and says so. @param {State} state */
async function followReload({ map }) {
  const loaded = map && (await api.map(map.name, map));
  if (!loaded || loaded === map) return false;
  if (current().map === map) {
    amend(onReloadedMap(current(), loaded));
    const hasShrunk = loaded.rows < map.rows || loaded.cols < map.cols;
    note(`The service has reloaded the map ${map.name}.${hasShrunk ? " It is smaller, and anything painted outside it is gone." : ""}`);
  }
  return true;
}

/** @param {State} state */
async function askAbout(state) {
  try {
    const [solved] = await Promise.allSettled([api.solve(state)]);
    // Checked afterwards, since either an answer or a refusal may come from a map that was reloaded meanwhile.
    if (await followReload(state)) return;
    if (solved.status === "rejected") throw solved.reason;
    accept(state);
    if (failure && state === current()) {
      retract(failure);
      failure = null;
    }
    // After an undo, the answer in hand may be the true one again.
    if (state === current() || !outcome().isCurrent) keep(state, solved.value);
  } catch (error) {
    if (state !== current()) return;
    const isRefusal = error instanceof api.Refusal;
    const isWithdrawn = isRefusal && withdraw();
    failure = isWithdrawn ? null : error;
    if (!isWithdrawn) keep(state, null);
    report(error, isRefusal ? null : retry);
  }
}

/** Keeps one question in flight. Edits made meanwhile are asked about together afterwards. */
export function ask() {
  mustAsk = true;
  announce();
  if (!isAsking) asking = askUntilCurrent();
}

/** Waits for the service's word on the present state, and gives its refusal, if any. */
export async function refusal() {
  while (isAsking) await asking;
  return failure instanceof api.Refusal ? failure : null;
}

async function askUntilCurrent() {
  isAsking = true;
  element("board").ariaBusy = "true";
  while (mustAsk) {
    mustAsk = false;
    await askAbout(current());
  }
  isAsking = false;
  element("board").ariaBusy = "false";
}
