/** The side panel: chapters, entities, guidelines, or the summary that goes with the rewritten text. One is open at a time. */
/** @import { Session } from "../state/session.js" */
/** @import { Replacement } from "../state/types.js" */
/** @import { EntitySearch } from "./search.js" */
import { element, find } from "../../dom.js";
import { ContentsPanel } from "./contents.js";
import { EntityPanel } from "./entities.js";

const PANELS = ["contents", "entities", "guidelines", "rewritten"];
/** These lists cover much of the document, so they wait for a pause in the deciding. */
const PAUSE = 1500;

export class SidePanel {
  #open = "";
  #timer = 0;
  #session;
  #entities;
  #contents;

  /**
   * @param {Session} session
   * @param {EntitySearch} search
   */
  constructor(session, search) {
    this.#session = session;
    this.#contents = new ContentsPanel(session);
    this.#entities = new EntityPanel(session, search);
    session.addEventListener("saved", (event) => {
      clearTimeout(this.#timer);
      if (/** @type {CustomEvent} */ (event).detail !== "decide") this.#refresh();
      else this.#timer = setTimeout(() => this.#afterPause(), PAUSE);
    });
  }

  /** @param {string} name */
  toggle(name) {
    this.#open = this.#open === name ? "" : name;
    for (const each of PANELS) {
      find(`#${each}-panel`).hidden = each !== this.#open;
      find(`.review-tools [data-command="${each}"]`).ariaPressed = String(each === this.#open);
    }
    const { loader } = this.#session;
    loader.rewritten = this.#open === "rewritten";
    if (loader.rewritten) loader.refresh();
    if (this.#open === "contents") this.#contents.open();
    this.#refresh();
    this.#session.changed();
  }

  close() {
    if (this.#open) this.toggle(this.#open);
  }

  #afterPause() {
    if (this.#open === "entities" && this.#entities.isInUse) this.#entities.recount();
    else this.#refresh();
  }

  #refresh() {
    if (this.#open === "entities") this.#entities.refresh();
    if (this.#open === "rewritten") this.#summarise();
  }

  async #summarise() {
    const session = this.#session;
    const summary = find("#summary");
    if (!summary.hasChildNodes()) summary.append(element("p", { class: "muted" }, "Summarising…"));
    const reply = await session.server.get("summary", { passage: session.loader.view[0] }).catch((error) => error);
    const sentences = reply.sentences?.map((/** @type {Replacement} */ { span, text }) => {
      const onclick = () => session.dispatchEvent(new CustomEvent("look", { detail: span }));
      return element("button", { class: "excerpt", onclick }, text);
    });
    const scope = reply.whole ? "the document" : "this part of the document";
    const about =
      reply.message ?? `The sentences that best stand for ${scope}, with pronouns replaced by their antecedents.`;
    summary.replaceChildren(element("p", { class: "help" }, about), ...(sentences ?? []));
  }
}
