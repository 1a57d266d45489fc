/** Pick any entity of the document by typing. Those nearby are there at once; the server adds the rest. */
/** @import { Session } from "../state/session.js" */
/** @import { Anchor, EntityRow } from "../state/types.js" */
import { element, find } from "../../dom.js";
import { anchorWords } from "../draw/card.js";
import { shownFor } from "../state/answers.js";
import { identityOf, sameEntity } from "../state/ids.js";
import { matches, wordsOf } from "../state/matching.js";
import { idOf, same } from "../state/spans.js";

const SHOWN = 9;
const PRELOADED = 300;
const TYPING_PAUSE = 150;

/**
 * For "Mr. Bennet", he comes before "Mrs. Bennet". For "mother": "Mother" comes first, then "their mother", and
 * "their mother’s piano" last.
 * @param {Anchor} anchor
 * @param {string} typed
 */
function looseness({ text, entity }, typed) {
  const wanted = wordsOf(typed);
  const labels = [text, entity?.label ?? ""].map(wordsOf);
  const finished = wanted.slice(0, -1);
  const cutShort = Number(!labels.some((words) => finished.every((word) => words.includes(word))));
  if (labels.some((words) => words.join() === wanted.join())) return 0;
  if (labels.some((words) => words.length === wanted.length && matches(words.join(" "), typed))) return 1 + cutShort;
  const endsAlike = labels.some((words) => words.at(-1)?.startsWith(wanted.at(-1) ?? "") && !words.includes("and"));
  return (endsAlike ? 3 : 5) + cutShort;
}

export class EntitySearch {
  #dialog = find("#search", HTMLDialogElement);
  #input = find("#search-words", HTMLInputElement);
  /** @type {EntityRow[]} */
  #largest = [];
  /** @type {EntityRow[]} */
  #found = [];
  /** @type {Anchor[]} */
  results = [];
  /** @type {Anchor[]} */
  #offered = [];
  #active = 0;
  #timer = 0;
  /** @type {(anchor: Anchor, asMember: boolean) => void} */
  #picked = () => {};
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#input.addEventListener("input", () => this.#typed());
    this.#input.addEventListener("keydown", (event) => this.#key(event));
  }

  async preload() {
    this.#largest = (await this.#ask("")) ?? this.#largest;
    this.#draw();
  }

  /**
   * @param {string} title
   * @param {(anchor: Anchor, asMember: boolean) => void} picked
   * @param {boolean} [takesSeveral]
   * @param {Anchor[]} [offered] The anchors on the card. Some are phrases that the model did not keep as mentions.
   */
  open(title, picked, takesSeveral = false, offered = []) {
    this.#offered = offered.filter(({ span, entity }) => same(span, entity?.key));
    find("#search-several").hidden = !takesSeveral;
    [this.#picked, this.#input.value, this.#active, this.#found] = [picked, "", 0, []];
    find("#search-title").textContent = title;
    this.#dialog.showModal();
    this.#draw();
    if (!this.#largest.length) this.preload();
  }

  /**
   * @param {string} search
   * @returns {Promise<EntityRow[] | undefined>}
   */
  async #ask(search) {
    return (await this.#session.server.get("entities", { search, page_size: PRELOADED }).catch(() => null))?.results;
  }

  #typed() {
    this.#active = 0;
    this.#draw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const typed = this.#input.value;
      const found = await this.#ask(typed);
      if (found && typed === this.#input.value) this.#found = found;
      this.#draw();
    }, TYPING_PAUSE);
  }

  /**
   * Each entity once: by its nearest mention whose own words match, else by its key. Taking a result confirms its
   * anchor, so a name must not bring along "the man". Equally close matches go by distance.
   */
  #candidates() {
    const { store, cursor } = this.#session;
    const distance = (/** @type {Anchor} */ { span }) => (cursor.offset - span[0]) * (span[0] < cursor.offset ? 1 : -4);
    const { mentions } = store;
    const unlisted = this.#offered.filter(({ span }) => !mentions.some((mention) => same(mention.span, span)));
    const listed = mentions
      .filter(({ span, entity, pronoun }) => (!pronoun || same(span, entity.key)) && !same(span, cursor.item?.span))
      .map(({ span, entity }) => ({ span, entity, text: store.textOf(span) }));
    const phrases = unlisted.flatMap(({ span, text, entity }) => (entity ? [{ span, text, entity }] : []));
    const nearby = [...listed, ...phrases].sort((one, other) => distance(one) - distance(other));
    const far = [...this.#largest, ...this.#found].map(({ key, label, id }) => ({
      span: key,
      text: label,
      entity: { key, label, id },
    }));
    const typed = this.#input.value;
    /** @type {Map<string, Anchor>} */
    const byEntity = new Map();
    const groups = new Set(
      store.items.filter((item) => shownFor(item)?.outcome === "split").map(({ span }) => idOf(span)),
    );
    for (const anchor of [...nearby, ...far.filter(({ span }) => !same(span, cursor.item?.span))]) {
      // Each pronoun with the same members opens a group of its own, and those are one entity in the end.
      const id = groups.has(idOf(anchor.entity.key)) ? anchor.entity.label : identityOf(anchor.entity);
      const held = byEntity.get(id);
      const isBetter = held
        ? !matches(held.text, typed) && matches(anchor.text, typed)
        : matches(`${anchor.entity.label} ${anchor.text}`, typed);
      if (isBetter) byEntity.set(id, anchor);
    }
    const scored = [...byEntity.values()].map((anchor) => ({
      anchor,
      by: typed.trim() ? looseness(anchor, typed) : 0,
    }));
    return scored
      .sort((one, other) => one.by - other.by)
      .slice(0, SHOWN)
      .map(({ anchor }) => anchor);
  }

  #draw() {
    if (!this.#dialog.open) return;
    this.results = this.#candidates();
    const rows = this.results.map((anchor, index) => {
      const size = [...this.#largest, ...this.#found].find((row) => sameEntity(row, anchor.entity))?.mentions ?? 1;
      const attributes = { id: `result-${index}`, role: "option", "aria-selected": String(index === this.#active) };
      const onclick = (/** @type {MouseEvent} */ event) => this.#pick(index, event.shiftKey);
      return element(
        "li",
        { ...attributes, onclick },
        anchorWords(anchor),
        size > 1 && element("span", { class: "muted small" }, `${size} mentions`),
      );
    });
    find("#search-results").replaceChildren(...rows);
    find("#search-empty").hidden = rows.length > 0;
    this.#input.setAttribute("aria-activedescendant", rows[this.#active]?.id ?? "");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || (!move && event.key !== "Enter")) return;
    event.preventDefault();
    if (!move) return this.#pick(this.#active, event.shiftKey);
    this.#active = Math.max(0, Math.min(this.results.length - 1, this.#active + move));
    this.#draw();
  }

  /**
   * @param {number} index
   * @param {boolean} asMember
   */
  #pick(index, asMember) {
    if (!this.results[index]) return;
    this.#dialog.close();
    this.#picked(this.results[index], asMember);
  }
}
