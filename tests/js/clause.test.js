import assert from "node:assert/strict";
import { test } from "node:test";
import { clauseBefore } from "../../annotations/static/js/review/state/clause.js";
import { Store } from "../../annotations/static/js/review/state/store.js";
import { item, screenful } from "./support.js";

/** Sentences are parted by "|", and the pronoun is the last "it". */
function clauseIn(marked, options = []) {
  const text = marked.replaceAll("|", " ");
  const reply = screenful(0, []);
  const sentences = [...marked.matchAll(/[^|]+/g)].map((match) => [match.index, match.index + match[0].length]);
  Object.assign(reply.passages[0], { text, span: [0, text.length], sentences, mentions: [] });
  const store = new Store();
  store.receive(reply);
  const start = text.toLowerCase().lastIndexOf("it");
  return store.textOf(clauseBefore(store, { ...item([start, start + 2]), options }));
}

test("an earlier clause of the same sentence comes first", () => {
  assert.equal(clauseIn("The house is let.|She wants to go, and nobody minds it."), "She wants to go");
});

test("a speaker's label or a cry is passed over", () => {
  assert.equal(clauseIn("The rent went up.|Oh!|Ravi:|It worries me."), "The rent went up.");
});

test("with nothing before it, the next sentence is taken", () => {
  assert.equal(clauseIn("Hear it.|The war is over."), "The war is over.");
});

test("an offered clause is taken only if it is plausible", () => {
  const text = "We must visit him.|You do not know what I suffer.|You will get over it.";
  const offered = (confidence) => [{ outcome: "clause", anchors: [{ span: [8, 17] }], confidence }];
  assert.equal(clauseIn(text, offered(0.2)), "visit him");
  assert.equal(clauseIn(text, offered(null)), "visit him");
  assert.equal(clauseIn(text, offered(0.004)), "You do not know what I suffer.");
});
