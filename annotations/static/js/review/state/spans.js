/** @import { Span } from "./types.js" */

/** @type {(span: Span) => string} */
export const idOf = (span) => `${span[0]}-${span[1]}`;

/** @type {(one: Span, other: Span | null | undefined) => boolean} */
export const same = (one, other) => one[0] === other?.[0] && one[1] === other[1];

/** @type {(outer: Span, inner: Span) => boolean} */
export const contains = (outer, inner) => outer[0] <= inner[0] && inner[1] <= outer[1];

/** @type {(one: Span, other: Span) => number} */
export const overlap = (one, other) => Math.max(0, Math.min(one[1], other[1]) - Math.max(one[0], other[0]));

/** @type {(span: Span) => number} */
export const width = (span) => span[1] - span[0];

/**
 * Text order, with an outer span before those inside it.
 * @type {(one: Span, other: Span) => number}
 */
export const compare = (one, other) => one[0] - other[0] || other[1] - one[1];
