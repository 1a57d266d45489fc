/** What answers mean, and what they are called. */
/** @import { Anchor, Answer, Choice, Effect, Item, Span } from "./types.js" */
import { idOf } from "./spans.js";

/** @type {Record<string, [label: string, phrase: string]>} */
const NAMES = {
  entity: ["new", "Starts a new entity"],
  nothing: ["nothing", "Refers to nothing"],
  generic: ["generic", "Generic, or outside the text"],
  clause: ["clause", "A clause"],
  unsure: ["unsure", "Unsure"],
  "not-a-mention": ["no mention", "Not a mention"],
};

/** @type {Record<string, string>} */
const RESOLVERS = { hobbs: "Hobbs", saga3: "SAGA3", neural: "Neural", combined: "Combined" };

/** @param {string} resolver */
export const resolverName = (resolver) => (Object.hasOwn(RESOLVERS, resolver) ? RESOLVERS[resolver] : resolver);

/** @param {Answer} answer */
const entitiesOf = (answer) => answer.anchors.flatMap((anchor) => anchor.entity ?? []);

/**
 * The few words over a pronoun.
 * @param {Answer} answer
 */
export const labelOf = (answer) =>
  entitiesOf(answer)
    .map((entity) => entity.label)
    .join(" + ") || NAMES[answer.outcome][0];

/** @param {Answer} answer */
export function phraseOf(answer) {
  if (answer.outcome === "clause" && answer.anchors.length) return `The clause “${answer.anchors[0].text}”`;
  return answer.anchors.length ? labelOf(answer) : NAMES[answer.outcome][1];
}

/**
 * Equal for two answers that choose the same entities, through whichever anchors.
 * @param {Answer | undefined} answer
 */
export const meaningOf = (answer) =>
  answer
    ? [answer.outcome, ...answer.anchors.map((anchor) => idOf(anchor.entity?.key ?? anchor.span)).sort()].join()
    : "";

/**
 * What an item's label stands for: its decision, else its first option if that is a proposal.
 * @param {Item} item
 * @returns {Answer | undefined}
 */
export function shownFor(item) {
  if (!item.open) return item.decision ?? undefined;
  return item.dispute || typeof item.options[0]?.confidence !== "number" ? undefined : item.options[0];
}

/**
 * The key of the one entity that `answer` puts the mention at `span` in.
 * @param {Span} span
 * @param {Answer | undefined} answer
 */
export const keyOf = (span, answer) =>
  answer?.outcome === "entity" ? (answer.anchors[0]?.entity?.key ?? span) : undefined;

/** @type {(span: Span, text: string) => Anchor} */
export const alone = (span, text) => ({ span, text, entity: { key: span, label: text } });

/** @param {Answer} answer */
const forApi = ({ outcome, anchors }) => ({
  outcome,
  anchors: anchors.map((anchor) => ({ span: anchor.span, entity: anchor.entity?.key ?? null })),
});

/** @param {Choice} choice */
export const decisionOf = ({ span, note, offered = [], ...answer }) => ({
  span,
  note,
  ...forApi(answer),
  offered: offered.map((offer) => ({ ...forApi(offer), confidence: offer.confidence })),
});

/** @type {(choice: Choice) => Effect} */
export const effectOf = ({ span, outcome, anchors, note = "" }) => ({
  span,
  open: outcome === "added" || outcome === "open",
  decision: outcome === "open" ? null : { outcome, anchors, note },
});
