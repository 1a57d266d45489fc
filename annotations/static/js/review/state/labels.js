/** Fitting the labels of one line side by side. Widths are in pixels, and measured by the caller. */

/** @typedef {{ text: string, left: number }} Label `left` is where its mention starts. */

const MOST_LETTERS = 26;
const FEWEST_LETTERS = 4;

/**
 * Cut a label to so many letters. Where that would leave two labels alike, keep the word in which this one differs,
 * unless a third label has that too.
 * @param {string} label
 * @param {number} letters
 * @param {string[]} others
 * @returns {string}
 */
export function shortened(label, letters, others) {
  const cut = (/** @type {string} */ text) =>
    [...text].length > letters
      ? `${[...text]
          .slice(0, letters - 1)
          .join("")
          .trimEnd()}…`
      : text;
  const twins = others.filter((other) => other !== label && cut(other) === cut(label));
  if (!twins.length) return cut(label);
  const shared = Math.max(...twins.map((twin) => label.split("").findIndex((unit, at) => unit !== twin[at])));
  const word = label.lastIndexOf(" ", shared < 0 ? undefined : shared) + 1;
  const rest = shared < 0 ? label.slice(word) : label.slice(word, Math.max(word + letters - 1, shared + 1));
  const isTelling = !word || others.every((other) => other === label || twins.includes(other) || !other.includes(rest));
  if (!isTelling) return shortened(label, letters + 1, others);
  return `${word ? "…" : ""}${rest}${word + rest.length < label.length ? "…" : ""}`;
}

/**
 * Return the words and the place of each label: as near to its mention as the others allow, and cut only if the
 * line cannot hold them all, or one would stray from its mention.
 * @param {Label[]} labels In order from the left.
 * @param {{ room: number, stray: number, widthOf: (text: string) => number, others: string[] }} line
 * @returns {Label[]}
 */
export function placed(labels, { room, stray, widthOf, others }) {
  const letters = labels.map(() => MOST_LETTERS);
  for (;;) {
    const texts = labels.map(({ text }, at) => shortened(text, letters[at], others));
    const widths = texts.map(widthOf);
    const { lefts, crowd } = spread(labels, widths, room, stray);
    const longest = crowd
      .filter((at) => letters[at] > FEWEST_LETTERS)
      .sort((one, other) => widths[other] - widths[one])[0];
    if (longest === undefined) return texts.map((text, at) => ({ text, left: lefts[at] }));
    letters[longest] = Math.min(letters[longest], texts[longest].length) - 1;
  }
}

/**
 * Labels that would overlap move as one block, which is centred on where they want to be.
 * `crowd` has the labels of the first block that does not fit, or in which one strays too far.
 * @param {Label[]} labels
 * @param {number[]} widths
 * @param {number} room
 * @param {number} stray
 */
function spread(labels, widths, room, stray) {
  /** @type {{ members: number[], width: number, wanted: number, left: number }[]} */
  const blocks = [];
  for (const [at, { left }] of labels.entries()) {
    let block = { members: [at], width: widths[at], wanted: left, left };
    for (;;) {
      block.left = Math.max(0, Math.min(room - block.width, block.wanted / block.members.length));
      const before = blocks.at(-1);
      if (!before || before.left + before.width <= block.left) break;
      blocks.pop();
      const wanted = before.wanted + block.wanted - before.width * block.members.length;
      block = { members: [...before.members, ...block.members], width: before.width + block.width, wanted, left: 0 };
    }
    blocks.push(block);
  }
  /** @type {number[]} */
  const lefts = [];
  for (const { members, left } of blocks) members.reduce((next, at) => (lefts[at] = next) + widths[at], left);
  const strays = (/** @type {number} */ at) =>
    lefts[at] > labels[at].left + stray || lefts[at] + widths[at] < labels[at].left;
  return { lefts, crowd: blocks.find((block) => block.width > room || block.members.some(strays))?.members ?? [] };
}
