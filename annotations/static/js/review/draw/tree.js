/** A parse tree with Hobbs's walk on it. Branches that the walk did not use are folded into triangles. */
/** @import { Span, Stop, TreeNode } from "../state/types.js" */
import { shape } from "../../svg.js";
import { contains, overlap, width } from "../state/spans.js";

const [ROW, LETTER, PADDING, LONGEST] = [40, 7.2, 16, 26];

/** @typedef {{ node: TreeNode, x: number, depth: number, words: string, children: Placed[], stops: number[], onWalk: boolean }} Placed */

/** @type {(node: TreeNode) => TreeNode[]} */
const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)];

/**
 * The noun phrase that fits a stop best. Penn trees have none over "his", so that may be a word.
 * @param {TreeNode} tree
 * @param {Stop} stop
 */
function nodeFor(tree, stop) {
  const fit = (/** @type {TreeNode} */ node) =>
    overlap(node.span, stop.span) / Math.max(width(node.span), width(stop.span));
  const fitting = nodesOf(tree).filter(
    (node) => contains(node.span, stop.head) && (node.word || node.label.startsWith("NP")),
  );
  return fitting.sort((one, other) => fit(other) - fit(one))[0];
}

/**
 * @param {TreeNode} tree
 * @param {Span} pronoun
 * @param {Stop[]} walk
 */
export function drawTree(tree, pronoun, walk) {
  const visited = walk.map((stop) => nodeFor(tree, stop));
  let [right, deepest] = [PADDING / 2, 0];

  /** @type {(node: TreeNode, depth: number) => Placed} */
  function place(node, depth) {
    const stops = visited.flatMap((each, index) => (each === node ? [index] : []));
    const isOpen =
      contains(node.span, pronoun) || nodesOf(node).some((each) => each !== node && visited.includes(each));
    const children = isOpen ? node.children.map((child) => place(child, depth + 1)) : [];
    const onWalk = isOpen || stops.length > 0;
    deepest = Math.max(deepest, depth);
    if (children.length)
      return {
        node,
        depth,
        children,
        stops,
        onWalk,
        words: "",
        x: (children[0].x + children[children.length - 1].x) / 2,
      };
    const all = nodesOf(node)
      .flatMap((each) => each.word || [])
      .join(" ");
    const words = all.length > LONGEST ? `${all.slice(0, LONGEST - 1)}…` : all;
    const room = Math.max(words.length, node.label.length + 5 * stops.length) * LETTER + PADDING;
    right += room;
    return { node, depth, children, stops, onWalk, words, x: right - room / 2 };
  }

  /** @type {(placed: Placed) => SVGElement[]} */
  function shapes({ node, x, depth, words, children, stops, onWalk }) {
    const y = depth * ROW + 20;
    const onPath = contains(node.span, pronoun);
    const edges = children.map((child) => {
      const look = contains(child.node.span, pronoun) ? "path" : child.onWalk ? "searched" : "";
      return shape("line", { x1: x, y1: y + 6, x2: child.x, y2: y + ROW - 14, class: look });
    });
    const half = node.word ? 0 : (words.length * LETTER) / 2;
    const leaf = words && [
      shape("path", { d: `M${x} ${y + 7}L${x - half} ${y + ROW - 16}H${x + half}Z` }),
      shape("text", { x, y: y + ROW, class: onPath ? "words path" : "words" }, words),
    ];
    const badges = stops.slice(0, 1).map((index) => {
      const at = x + (node.label.length * LETTER) / 2 + 14;
      const look = walk[index].refusal ? "refused" : "taken";
      return shape(
        "g",
        { class: look },
        shape("circle", { cx: at, cy: y - 4, r: 9 }),
        shape("text", { x: at, y }, String(index + 1)),
      );
    });
    const label = shape("text", { x, y, class: onPath ? "path" : onWalk ? "searched" : "" }, node.label);
    return [...edges, ...(leaf || []), label, ...badges, ...children.flatMap(shapes)];
  }

  const root = place(tree.children.length === 1 ? tree.children[0] : tree, 0);
  const [wide, high] = [right + 2 * PADDING, (deepest + 1) * ROW + 32];
  const attributes = {
    viewBox: `0 0 ${wide} ${high}`,
    width: wide,
    class: "tree",
    role: "img",
    "aria-label": "Parse tree with the walk",
  };
  return shape("svg", attributes, ...shapes(root));
}
