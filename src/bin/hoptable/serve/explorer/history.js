// The states to undo and redo, within a bound on their memory.

/** @typedef {import("./state.js").State} State */

const MAX_STEPS = 1000;
/** On the largest board, 128 strokes of walls or 25 of costs. */
const MAX_BYTES = 128 << 20;

export class History {
  /** Oldest first. The last is the present. @type {State[]} */
  #done;
  /** The next to redo is last. @type {State[]} */
  #undone = [];
  /** What the last edit cleared from `#undone`, in case that edit is refused. @type {State[]} */
  #cleared = [];
  /** The drag that made the present. @type {object | null} */
  #gesture = null;
  /** The states that the service has answered for. @type {WeakSet<State>} */
  #accepted = new WeakSet();

  /** @param {State} state */
  constructor(state) {
    this.#done = [state];
  }

  get present() {
    return this.#done[this.#done.length - 1];
  }

  get canUndo() {
    return this.#done.length > 1;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** The edits of one gesture are one step. @param {State} state @param {object | null} gesture */
  push(state, gesture) {
    if (gesture && gesture === this.#gesture) this.#done.pop();
    else [this.#cleared, this.#undone] = [this.#undone, []];
    this.#done.push(state);
    this.#gesture = gesture;
    this.#forgetOldest();
  }

  /** Replaces the present, without a step. @param {State} state */
  amend(state) {
    if (this.#accepted.has(this.present)) this.accept(state);
    this.#done.splice(-1, 1, state);
  }

  undo() {
    if (this.canUndo) this.#move(this.#done, this.#undone);
  }

  redo() {
    if (this.canRedo) this.#move(this.#undone, this.#done);
  }

  /** @param {State} state */
  accept(state) {
    this.#accepted.add(state);
  }

  /**
   * Takes back the edit that the service refused, and says whether it did. Unless the state before it was
   * answered, the fault may lie in an earlier edit, and so every edit stays.
   */
  withdraw() {
    if (this.#accepted.has(this.present) || !this.#accepted.has(this.#done[this.#done.length - 2])) return false;
    this.#dropPresent();
    return true;
  }

  /** Takes back a gesture's edits, if they made the present, and says whether it did. @param {object} gesture */
  cancel(gesture) {
    if (gesture !== this.#gesture) return false;
    this.#dropPresent();
    return true;
  }

  #dropPresent() {
    this.#done.pop();
    if (!this.canRedo) this.#undone = this.#cleared;
    [this.#cleared, this.#gesture] = [[], null];
  }

  /** @param {State[]} from @param {State[]} to */
  #move(from, to) {
    to.push(...from.splice(-1));
    [this.#cleared, this.#gesture] = [[], null];
  }

  /** States share the arrays that an edit left alone, so each array counts once. */
  #forgetOldest() {
    const counted = new Set();
    let [bytes, kept] = [0, 0];
    for (const { walls, costs, map } of [...this.#done].reverse()) {
      for (const array of [walls, costs, map?.walls, map?.costs]) {
        if (array && !counted.has(array)) bytes += array.byteLength;
        counted.add(array);
      }
      if (bytes > MAX_BYTES || kept > MAX_STEPS) break;
      kept++;
    }
    this.#done = this.#done.slice(-kept);
  }
}
