/** Where the reviewer is. The options under the cursor are held still, whatever the server says later. */
/** @import { Loader } from "./loader.js" */
/** @import { Store } from "./store.js" */
/** @import { Item, Position, Span } from "./types.js" */
import { meaningOf } from "./answers.js";
import { compare } from "./spans.js";

/** Nobody has read the options this many milliseconds after a correction, so a reply by then is not late. */
const BLINK = 200;

export class Cursor {
  /** @type {Item | null} */
  #held = null;
  #unreadUntil = 0;
  /** Counts moves, so that a move that had to wait for the server can tell that it was overtaken. */
  moves = 0;
  /** Where it was last, for going on from there. */
  offset = 0;
  isFinished = false;
  #store;
  #loader;
  #locate;
  #changed;

  /**
   * @param {Store} store
   * @param {Loader} loader
   * @param {(at: number, open: boolean) => Promise<Position | null>} locate
   * @param {() => void} changed
   */
  constructor(store, loader, locate, changed) {
    this.#store = store;
    this.#loader = loader;
    this.#locate = locate;
    this.#changed = changed;
  }

  /**
   * The current item: its decision as it stands now, and its options as they were on arrival.
   * @returns {Item | null}
   */
  get item() {
    const held = this.#held;
    return (
      held && {
        ...(this.#store.itemAt(held.span) ?? held),
        options: held.options,
        proposals: held.proposals,
        sure: held.sure,
      }
    );
  }

  /** The first option of a newer ranking, if it differs from the one held. */
  get fresher() {
    const latest = this.#held && this.#store.itemAt(this.#held.span);
    return latest?.open && meaningOf(latest.options[0]) !== meaningOf(this.#held?.options[0])
      ? latest.options[0]
      : undefined;
  }

  expectReranking() {
    this.#unreadUntil = performance.now() + BLINK;
  }

  received() {
    if (!this.#held?.options.length || performance.now() < this.#unreadUntil) this.takeLatest();
  }

  takeLatest() {
    this.#held &&= this.#store.itemAt(this.#held.span) ?? this.#held;
  }

  /** @param {Item | null | undefined} item */
  moveTo(item) {
    this.moves += 1;
    this.#held = item ?? null;
    this.isFinished = false;
    if (item) {
      this.offset = item.span[0];
      this.#loader.cursor = this.#store.loadedAt(this.offset)?.passage.number ?? this.#loader.cursor;
    }
    this.#changed();
  }

  /** @param {1 | -1} direction */
  async step(direction) {
    const moves = this.moves;
    for (let number = this.#loader.cursor; moves === this.moves;) {
      const { items, gap } = this.#store.itemsFrom(number, direction);
      const here = this.#held?.span ?? /** @type {Span} */ ([this.offset + +(direction < 0), Infinity]);
      const item = items.find((each) => compare(each.span, here) * direction > 0);
      if (item) return this.moveTo(item);
      if (gap === undefined) return;
      await this.#loader.load((number = gap), gap);
      if (!this.#store.loaded.has(gap)) return;
    }
  }

  /** Go to the next open item, round the end of the document if need be. */
  async toNextOpen() {
    const here = this.#held?.span ?? /** @type {Span} */ ([this.offset, Infinity]);
    const next = () =>
      this.#store.itemsFrom(this.#loader.cursor).items.find((item) => item.open && compare(item.span, here) > 0);
    const { gap } = this.#store.itemsFrom(this.#loader.cursor);
    const whole = this.#store.itemsFrom(0);
    const item = next() ?? (whole.gap === undefined ? whole.items.find((each) => each.open) : undefined);
    this.moveTo(item);
    if (item) return;
    if (whole.gap === undefined) return this.finish();
    const moves = this.moves;
    if (gap !== undefined) await this.#loader.load(gap, gap);
    if (moves === this.moves) await (next() ? this.moveTo(next()) : this.goTo(here[0], true));
  }

  /**
   * Go to an offset anywhere in the document, or to the next open item from there.
   * @param {number} offset
   * @param {boolean} [open]
   */
  async goTo(offset, open = false) {
    const moves = (this.moves += 1);
    const loaded = open ? undefined : this.#store.loadedAt(offset);
    const position = loaded ? { span: null, passage: loaded.passage.number } : await this.#locate(offset, open);
    if (!position || moves !== this.moves) return;
    if (open && !position.span) return this.finish();
    await this.arrive(position, offset);
  }

  /**
   * @param {Position} position
   * @param {number} offset Used if the position has no span.
   */
  async arrive({ span, passage }, offset) {
    const moves = (this.moves += 1);
    this.#loader.cursor = passage;
    if (!this.#store.loaded.has(passage)) await this.#loader.load(passage - 1, passage + 1);
    if (moves !== this.moves) return;
    const items = this.#store.itemsIn(passage);
    this.offset = Math.max(span?.[0] ?? offset, this.#store.loaded.get(passage)?.passage.span[0] ?? 0);
    const item = items.find((each) => each.span[0] >= this.offset && (each.open || !span));
    this.moveTo(item ?? (span ? this.#store.itemAt(span) : items.at(-1)));
  }

  finish() {
    this.#held = null;
    this.isFinished = true;
    this.#changed();
  }
}
