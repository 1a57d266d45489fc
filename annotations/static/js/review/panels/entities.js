/** The list of entities. One at a time opens in an editor. */
/** @import { Session } from "../state/session.js" */
/** @import { EntityRow } from "../state/types.js" */
/** @import { EntitySearch } from "./search.js" */
import { element, find } from "../../dom.js";
import { entityEditor, smallButton } from "./entity.js";

const PAGE = 40;
const LARGEST_PAGE = 1000;

/** @param {EntityRow} row */
function countsOf({ mentions, confirmed }) {
  const title = `${mentions} mentions, ${confirmed} confirmed`;
  return element("span", { class: "muted small", title }, `${mentions}${confirmed ? ` · ${confirmed} ✓` : ""}`);
}

export class EntityPanel {
  #list = find("#entity-list");
  #filter = find("#entity-filter", HTMLInputElement);
  #listed = PAGE;
  /** The id of the entity that is open. */
  #opened = "";
  /** @type {Map<string, HTMLElement>} */
  #summaries = new Map();
  #requests = 0;
  #session;
  #search;

  /**
   * @param {Session} session
   * @param {EntitySearch} search
   */
  constructor(session, search) {
    this.#session = session;
    this.#search = search;
    this.#filter.addEventListener("input", () => this.refresh());
  }

  /** Whether drawing the list again would take something from under the reviewer's hands. */
  get isInUse() {
    return this.#list.matches(":focus-within, :has(input:checked, .struck)");
  }

  /** Bring the numbers up to date, and leave the rest of the list as it is. */
  async recount() {
    const request = this.#requests;
    const query = { search: this.#filter.value, page_size: this.#listed };
    const page = await this.#session.server.get("entities", query).catch(() => null);
    if (request !== this.#requests) return;
    for (const row of page?.results ?? []) this.#summaries.get(row.id)?.lastElementChild?.replaceWith(countsOf(row));
  }

  async refresh() {
    const request = (this.#requests += 1);
    const query = { search: this.#filter.value, page_size: this.#listed };
    const page = await this.#session.server.get("entities", query).catch((error) => error);
    if (request !== this.#requests) return;
    /** @type {EntityRow[]} */
    const rows = page.results ?? [];
    const more = () => {
      this.#listed = Math.min(LARGEST_PAGE, this.#listed * 3);
      this.refresh();
    };
    const nothing =
      page.message ?? (query.search ? "No entity has that name." : "No entity has been found or confirmed yet.");
    const rest = page.next && this.#listed < LARGEST_PAGE ? [smallButton(`Show more of ${page.count}`, more)] : [];
    const wasInSight = this.#isOpenedInSight;
    this.#summaries.clear();
    this.#list.replaceChildren(
      ...(rows.length ? rows.map((row) => this.#entity(row)) : [element("p", { class: "muted" }, nothing)]),
      ...rest,
    );
    // Its mentions load later, so the place in the list would now be among other entities.
    if (wasInSight) this.#summaries.get(this.#opened)?.scrollIntoView({ block: "nearest" });
  }

  get #isOpenedInSight() {
    const box = this.#list.querySelector(".entity[open]")?.getBoundingClientRect();
    const { top, bottom } = this.#list.getBoundingClientRect();
    return Boolean(box && box.bottom > top && box.top < bottom);
  }

  /** @param {EntityRow} row */
  #entity(row) {
    const summary = element(
      "summary",
      {},
      element("span", { "data-colour": this.#session.colourOf(row) }, row.label),
      element("span", { class: `entity-type ${row.type ? "" : "proposed"}` }, row.type || row.proposed_type),
      countsOf(row),
    );
    this.#summaries.set(row.id, summary);
    const details = element("details", { class: "entity", name: "entity", open: row.id === this.#opened }, summary);
    details.addEventListener("toggle", () => {
      if (details.open) details.replaceChildren(summary, entityEditor(row, this.#session, this.#search));
      if (details.open || row.id === this.#opened) this.#opened = details.open ? row.id : "";
    });
    return details;
  }
}
