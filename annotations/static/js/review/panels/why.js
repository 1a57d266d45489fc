/** "Why": each resolver's reasons, and Hobbs's walk drawn on the trees. */
/** @import { Session } from "../state/session.js" */
/** @import { Explanation, Stop } from "../state/types.js" */
import { element, find, toast } from "../../dom.js";
import { drawTree } from "../draw/tree.js";
import { resolverName } from "../state/answers.js";

/** @param {Stop} stop */
function stopLine({ text, step, refusal }) {
  const verdict = refusal ? ` is turned down, as ${refusal}.` : " is taken.";
  return element(
    "li",
    { class: refusal ? "refused" : "taken" },
    element("q", {}, text),
    verdict,
    element("span", { class: "muted" }, ` Step ${step}`),
  );
}

/**
 * @param {Explanation["resolvers"][0]} reasoning
 * @param {Stop[]} walk
 */
function reasoningSection({ resolver, antecedents, reasons }, walk) {
  const lines =
    resolver === "hobbs" && walk.length
      ? element("ol", { class: "walk" }, ...walk.map(stopLine))
      : element("ul", {}, ...reasons.map((reason) => element("li", {}, reason)));
  const answer = element("span", { class: "muted" }, antecedents.length ? ` → ${antecedents.join(" + ")}` : "");
  return element("section", {}, element("h3", {}, resolverName(resolver), answer), lines);
}

/** @param {Session} session */
export async function showWhy({ cursor, server, store }) {
  const span = cursor.item?.span;
  if (!span) return;
  /** @type {Explanation | void} */
  const explanation = await server.get("why", { start: span[0], end: span[1] }).catch((error) => toast(error.message));
  if (!explanation || cursor.item?.span[0] !== span[0]) return;
  const { resolvers, walk, trees } = explanation;
  const caption =
    "The bold line climbs from the pronoun. Numbers give the order in which Hobbs’s walk met noun phrases; the filled one was taken.";
  const drawings = element(
    "div",
    { class: "trees", tabindex: 0, role: "group", "aria-label": "Parse trees" },
    ...trees.map((tree) => drawTree(tree, span, walk)),
  );
  find("#why-title").replaceChildren("Why these proposals for ", element("q", {}, store.textOf(span)));
  find("#why-body").replaceChildren(
    element("div", { class: "reasons" }, ...resolvers.map((each) => reasoningSection(each, walk))),
    element("figure", {}, drawings, element("figcaption", { class: "help" }, caption)),
  );
  find("#why", HTMLDialogElement).showModal();
}
