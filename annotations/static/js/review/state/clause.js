/** The words to select first when a reviewer says that a pronoun stands for a clause. */
/** @import { Store } from "./store.js" */
/** @import { Item, Span } from "./types.js" */
import { contains } from "./spans.js";

const CONJUNCTION = /^(and|but|or|yet|so|though|although|because)$/i;
const FEWEST_WORDS = 3;
/** Below this confidence, an offered clause is a worse guess than the nearest one. It may be a page away. */
const PLAUSIBLE = 0.01;

/**
 * A plausible clause that the server offers, else an earlier one of the pronoun's sentence, else the last sentence that
 * says something. A speaker's label, a heading or a cry is too short to.
 * @param {Store} store
 * @param {Item} item
 * @returns {Span}
 */
export function clauseBefore(store, item) {
  const offered = item.options.find(
    ({ outcome, confidence }) => outcome === "clause" && (confidence ?? 1) >= PLAUSIBLE,
  )?.anchors[0];
  if (offered) return offered.span;
  const { words, sentences } = store;
  const saysSomething = (/** @type {Span} */ span) =>
    words.filter((word) => contains(span, word) && /\p{L}/u.test(store.textOf(word))).length >= FEWEST_WORDS;
  const [start] = sentences.findLast((span) => span[0] <= item.span[0]) ?? item.span;
  const before = words.filter((word) => contains([start, item.span[0]], word));
  const texts = before.map((word) => store.textOf(word));
  const joint = texts.findLastIndex(
    (text, at) => text === ";" || (text === "," && CONJUNCTION.test(texts[at + 1] ?? "")),
  );
  /** @type {Span[]} */
  const clauses = joint < 0 ? [] : [[start, before[joint][0]]];
  const earlier = sentences.filter((span) => span[1] <= item.span[0]);
  return [...earlier, ...clauses].findLast(saysSomething) ?? sentences.find((span) => span[0] > start) ?? sentences[0];
}
