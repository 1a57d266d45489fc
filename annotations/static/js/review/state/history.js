/**
 * The steps of this page, so that undo and redo can show their result at once.
 * Beyond them, a turn with no id asks the server for its last step, which is how undo works after a reload.
 */
/** @import { Effect } from "./types.js" */

/** @typedef {{ id: string, before: Effect[], after: Effect[], movedBy?: string }} Turn */

const MOST_REMEMBERED = 500;

export class History {
  /** @type {Turn[]} */
  #done = [];
  /** @type {Turn[]} */
  #undone = [];

  /** @param {Turn} turn */
  add(turn) {
    this.#done = [...this.#done.slice(1 - MOST_REMEMBERED), turn];
    this.#undone = [];
  }

  /**
   * Move the last turn to the other pile, and return the step to aim at and what that will do.
   * @param {"undo" | "redo"} kind
   * @param {string} stepId The id of the undo or redo step itself.
   */
  turn(kind, stepId) {
    const [from, to] = kind === "undo" ? [this.#done, this.#undone] : [this.#undone, this.#done];
    const turn = from.pop() ?? { id: "", before: [], after: [] };
    to.push({ ...turn, movedBy: stepId });
    return { target: turn.id, effects: kind === "undo" ? turn.before : turn.after };
  }

  /** @param {string} stepId A step that the server refused. */
  forget(stepId) {
    const isOther = (/** @type {Turn} */ turn) => turn.id !== stepId && turn.movedBy !== stepId;
    this.#done = this.#done.filter(isOther);
    this.#undone = this.#undone.filter(isOther);
  }
}
