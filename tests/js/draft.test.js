import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../annotations/static/js/review/state/draft.js";

test("an anchor can be taken alone only if no other decision holds it", () => {
  const keeper = [0, 10];
  const [he, his] = [20, 30].map((at) => ({ span: [at, at + 2], decision: { anchors: [{ span: keeper }] } }));
  const draftWith = (items) => new Draft({ items, mentions: [{ span: keeper, confirmed: true }] });
  assert.equal(draftWith([he]).isHeld(keeper, he), false);
  assert.equal(draftWith([he, his]).isHeld(keeper, he), true);
});
