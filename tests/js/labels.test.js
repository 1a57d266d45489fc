import assert from "node:assert/strict";
import { test } from "node:test";
import { placed, shortened } from "../../annotations/static/js/review/state/labels.js";

const NAMES = [
  "Mr. Bell",
  "Mrs. Bell",
  "Mr. Belling",
  "the old harbour master",
  "the old harbour pilot",
  "Ann",
  "Annabel",
  "Annabella",
];
const widthOf = (text) => 6 * text.length + 12;

test("two labels are never cut so that they look alike", () => {
  for (let letters = 4; letters < 24; letters++)
    assert.equal(
      new Set(NAMES.map((name) => shortened(name, letters, NAMES))).size,
      NAMES.length,
      `${letters} letters`,
    );
});

test("labels with room stay whole and over their mentions", () => {
  const labels = [
    { text: "Mr. Bell", left: 10 },
    { text: "Mrs. Bell", left: 200 },
  ];
  assert.deepEqual(placed(labels, { room: 600, stray: 20, widthOf, others: NAMES }), labels);
});

test("labels never overlap, on any line", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let trial = 0; trial < 300; trial++) {
    const lefts = Array.from({ length: 1 + below(9) }, () => below(600)).sort((one, other) => one - other);
    const labels = lefts.map((left) => ({ text: NAMES[below(NAMES.length)], left }));
    const line = placed(labels, { room: 640, stray: 20, widthOf, others: NAMES });
    for (const [at, { text, left }] of line.entries())
      assert.ok(left >= 0 && left + widthOf(text) <= (line[at + 1]?.left ?? Infinity) + 0.01);
  }
});

test("a family's labels are told apart however short they are cut", () => {
  const family = ["Mr. Bennet", "Mrs. Bennet", "Mr. Bingley", "Mrs. Long", "Miss Bennet", "Miss Bingley"];
  for (const letters of [4, 5, 6, 7, 8]) {
    assert.equal(new Set(family.map((label) => shortened(label, letters, family))).size, family.length);
  }
});
