/** The one place where the server's code points meet JavaScript's UTF-16 units. */
/** @import { Span } from "./types.js" */

const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;
const WORD = /['’](?:s|re|ve|ll|d|m)\b|[\p{L}\p{N}\p{M}]+|\p{RI}{2}|\S(?:[\p{M}\p{Emoji_Modifier}]|\u200d\S)*/giu;

/** A piece of a document's text, addressed by the document's offsets. */
export class Stretch {
  /** @type {Span[] | undefined} */
  #words;
  /** Where each character that takes two units starts, in units. */
  #wide;

  /**
   * @param {string} text
   * @param {number} start
   */
  constructor(text, start) {
    this.text = text;
    this.start = start;
    this.#wide = [...text.matchAll(ASTRAL)].map((match) => match.index);
    this.end = this.offsetAt(text.length);
  }

  /** @param {number} unit */
  offsetAt(unit) {
    return this.start + unit - this.#countWide((index) => this.#wide[index] < unit);
  }

  /** @param {number} offset */
  unitAt(offset) {
    const points = Math.max(0, offset - this.start);
    return Math.min(this.text.length, points + this.#countWide((index) => this.#wide[index] - index < points));
  }

  /** @param {Span} span */
  slice(span) {
    return this.text.slice(this.unitAt(span[0]), this.unitAt(span[1]));
  }

  /** Words, clitics and punctuation marks. */
  get words() {
    return (this.#words ??= [...this.text.matchAll(WORD)].map(
      (match) => /** @type {Span} */ ([this.offsetAt(match.index), this.offsetAt(match.index + match[0].length)]),
    ));
  }

  /** @param {(index: number) => boolean} isBefore */
  #countWide(isBefore) {
    let [low, high] = [0, this.#wide.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
