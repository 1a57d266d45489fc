/** An answer in the making: the highlighted option, selected words, and the members of a split gathered so far. */
/** @import { Anchor, Entity, Item, Offer, Span } from "./types.js" */
/** @import { Store } from "./store.js" */
import { alone, meaningOf, shownFor } from "./answers.js";
import { sameEntity } from "./ids.js";
import { compare, contains, overlap, same, width } from "./spans.js";
import { isUndecided } from "./turns.js";

const PUNCTUATION = /^[.,;:!?"“”‘'()[\]_—–-]$/;

export class Draft {
  highlighted = 0;
  /** @type {Span | null} */
  selection = null;
  /**
   * What Enter makes of the selection.
   * @type {"antecedent" | "clause" | "mention" | "bounds"}
   */
  purpose = "antecedent";
  /** @type {Anchor[]} */
  members = [];
  /**
   * The entity of the anchor whose edges are being moved.
   * @type {Entity | null}
   */
  #kept = null;
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @param {Item | null} item */
  reset(item) {
    this.members = [];
    this.select(null);
    const decided = item?.options.findIndex((offer) => meaningOf(offer) === meaningOf(item.decision ?? undefined));
    // Enter must not take an option that is first only by its place, as in a dispute or where proposals are hidden.
    this.highlighted = item && isUndecided(item) ? (shownFor(item) ? 0 : -1) : (decided ?? -1);
  }

  /** @param {Span | null} span */
  select(span, purpose = span && this.selection ? this.purpose : "antecedent") {
    this.selection = span;
    this.purpose = purpose;
    this.highlighted = 0;
    this.#kept = null;
  }

  /** @param {Anchor} anchor */
  adjust(anchor) {
    this.select(anchor.span, "antecedent");
    this.#kept = anchor.entity && !same(anchor.span, anchor.entity.key) ? anchor.entity : null;
  }

  /**
   * Select the whole words that a drag touched, without the punctuation at its edges.
   * @param {Span} dragged
   */
  snap(dragged) {
    const words = this.#store.words.filter((word) => overlap(word, dragged));
    const spanOf = () => /** @type {Span} */ ([words[0][0], words[words.length - 1][1]]);
    if (words.length && !this.#store.mentions.some((mention) => same(mention.span, spanOf()))) {
      const isMark = (/** @type {Span} */ word) => PUNCTUATION.test(this.#store.textOf(word));
      while (words.length && isMark(words[words.length - 1])) words.pop();
      while (words.length && isMark(words[0])) words.shift();
    }
    this.select(words.length ? spanOf() : null);
  }

  /**
   * Select the smallest mention around `inner`, or the next larger if that is selected already.
   * @param {Span} inner
   */
  widen(inner) {
    const from = this.selection && contains(this.selection, inner) ? this.selection : inner;
    const around = this.#store.mentions.filter(({ span }) => contains(span, from) && !same(span, this.selection));
    const smallest = around.sort((one, other) => width(one.span) - width(other.span))[0];
    if (smallest) this.select(smallest.span);
    return Boolean(smallest);
  }

  /**
   * Select the next of `spans` in a direction.
   * @param {Span[]} spans
   * @param {1 | -1} direction
   * @param {Span} from
   */
  jump(spans, direction, from) {
    const next = (direction > 0 ? spans : spans.toReversed()).find((span) => compare(span, from) * direction > 0);
    if (next) this.select(next);
  }

  /**
   * Move the selection's start (0) or end (1) by one word.
   * @param {0 | 1} edge
   * @param {1 | -1} direction
   */
  moveEdge(edge, direction) {
    const span = this.selection;
    if (!span) return;
    const edges = this.#store.words.map((word) => word[edge]);
    const to = (direction > 0 ? edges : edges.reverse()).find((offset) => (offset - span[edge]) * direction > 0);
    const moved = /** @type {Span} */ (span.with(edge, to ?? span[edge]));
    if (width(moved) > 0) this.selection = moved;
  }

  /**
   * Whether a mention is in its entity by a decision other than that for `item`. The server has the last word.
   * @param {Span} span
   * @param {Item | null} item
   */
  isHeld(span, item) {
    const isConfirmed = this.#store.mentions.some((mention) => mention.confirmed && same(mention.span, span));
    const uses = (/** @type {Item | null} */ each) => each?.decision?.anchors.some((anchor) => same(anchor.span, span));
    return isConfirmed && (!uses(item) || this.#store.items.some((each) => !same(each.span, item?.span) && uses(each)));
  }

  /**
   * The ways to take the selection as an antecedent: as a mention of the entity that it is in, or alone.
   * @param {Item | null} item
   * @returns {Offer[]}
   */
  #selectionOffers(item, span = /** @type {Span} */ (this.selection)) {
    const single = alone(span, this.#store.textOf(span));
    const mentions = this.#store.mentions;
    const known = mentions.find((mention) => same(mention.span, span));
    const sure = known?.confirmed ? known.entity : (this.#kept ?? known?.entity);
    const near = mentions.find(
      (each) => !each.pronoun && overlap(each.span, span) > Math.max(width(each.span), width(span)) / 2,
    );
    /** @type {Anchor[]} */
    let anchors = near && !same(near.span, near.entity.key) ? [single, { ...single, entity: near.entity }] : [single];
    if (sure)
      anchors = [{ ...single, entity: sure }, ...(same(sure.key, span) || this.isHeld(span, item) ? [] : [single])];
    // Both ways may read the same, as when the words are their entity's name.
    const hint = anchors.length > 1 ? "alone, as a new entity" : undefined;
    return anchors.map((anchor) => ({ outcome: "entity", anchors: [anchor], ...(anchor === single && { hint }) }));
  }

  /**
   * @param {Item | null} item
   * @returns {Offer[]}
   */
  offers(item) {
    if (!this.selection) return item?.options ?? [];
    return this.purpose === "antecedent" ? this.#selectionOffers(item) : [];
  }

  /**
   * Add the anchors to the members, or take them out if they are all there.
   * @param {Anchor[]} anchors
   */
  toggleMembers(anchors) {
    const isOther = (/** @type {Anchor} */ member) => !anchors.some(({ entity }) => sameEntity(entity, member.entity));
    const others = this.members.filter(isOther);
    const wereAllIn = this.members.length - others.length === anchors.length;
    this.members = (wereAllIn ? others : [...others, ...anchors]).sort((one, other) => compare(one.span, other.span));
    if (this.selection) this.select(null);
  }
}
