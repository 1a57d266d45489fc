/** The keys that move: the cursor and the highlighted option, or the selection while there is one. */
/** @import { Reviewer } from "./reviewer.js" */
/** @import { Draft } from "./state/draft.js" */
import { contains, same, width } from "./state/spans.js";

/**
 * Start at the highlighted anchor if it is loaded, so that its edges can be moved.
 * @param {Reviewer} reviewer
 */
export function startSelecting(reviewer) {
  const { draft, session } = reviewer;
  const anchor = draft.offers(session.cursor.item)[draft.highlighted]?.anchors[0];
  if (anchor?.entity && session.store.loadedAt(anchor.span[0])) draft.adjust(anchor);
  else selectNearby(reviewer, "antecedent");
}

/**
 * @param {Reviewer} reviewer
 * @param {Draft["purpose"]} purpose
 */
export function selectNearby({ draft, session: { store, cursor } }, purpose) {
  const spans = purpose === "mention" ? store.words : store.mentions.map((mention) => mention.span);
  draft.select(spans.findLast((span) => span[1] <= cursor.offset) ?? store.words[0], purpose);
}

/** @type {(reviewer: Reviewer, direction: 1 | -1) => unknown} */
export function sideways({ draft, session: { store, cursor } }, direction) {
  if (!draft.selection) return cursor.step(direction);
  const current = cursor.item?.span;
  const mentions = store.mentions.map(({ span }) => span).filter((span) => !same(span, current));
  draft.jump(draft.purpose === "clause" ? store.sentences : mentions, direction, draft.selection);
}

/** @type {(reviewer: Reviewer, direction: 1 | -1) => void} */
export function byWord({ draft, session: { store, cursor } }, direction) {
  const from = draft.selection ?? cursor.item?.span;
  if (!from) return;
  const others = store.words.filter((word) => !contains(from, word));
  draft.jump(others, direction, from);
}

/** @type {(reviewer: Reviewer, direction: 1 | -1) => void} */
export function vertically({ draft, session: { store, cursor } }, direction) {
  const span = draft.selection;
  if (!span) {
    draft.highlighted = Math.max(0, Math.min(draft.offers(cursor.item).length - 1, draft.highlighted + direction));
  } else if (direction < 0) {
    draft.widen(span);
  } else {
    const inside = store.mentions.map((each) => each.span).filter((each) => contains(span, each) && !same(each, span));
    draft.select(inside.sort((one, other) => width(other) - width(one))[0] ?? span);
  }
}
