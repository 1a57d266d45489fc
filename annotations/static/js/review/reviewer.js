/** What a reviewer can do. Keys and buttons both end here. */
/** @import { Session } from "./state/session.js" */
/** @import { Anchor, Answer, Span } from "./state/types.js" */
/** @import { TextView } from "./draw/text.js" */
import { find, toast } from "../dom.js";
import { selectNearby } from "./moves.js";
import { CastDialog } from "./panels/cast.js";
import { EntitySearch } from "./panels/search.js";
import { SidePanel } from "./panels/side.js";
import { alone, meaningOf, phraseOf } from "./state/answers.js";
import { clauseBefore } from "./state/clause.js";
import { Draft } from "./state/draft.js";
import { same } from "./state/spans.js";
import { aboutTurn, isTurn, isUndecided, turnFrom } from "./state/turns.js";

export class Reviewer {
  /**
   * @param {Session} session
   * @param {TextView} view
   */
  constructor(session, view) {
    this.session = session;
    this.view = view;
    this.draft = new Draft(session.store);
    this.search = new EntitySearch(session);
    this.cast = new CastDialog(session);
    this.panel = new SidePanel(session, this.search);
  }

  get #item() {
    return this.session.cursor.item;
  }

  get #highlighted() {
    return this.draft.offers(this.#item)[this.draft.highlighted];
  }

  /** Bring the current item back if it was scrolled away, so that it is not decided unseen. Selecting far off is meant. */
  #cameBack() {
    const { draft, view } = this;
    const item = this.#item;
    if (!item || draft.selection || draft.members.length || view.isInSight(item.span)) return false;
    view.reveal(item.span);
    toast("This is the one to decide. Press the key again.");
    return true;
  }

  accept() {
    const { draft, session } = this;
    const item = this.#item;
    if (draft.selection && (draft.purpose === "mention" || !item)) return this.addMention();
    if (draft.selection && draft.purpose === "clause") return this.clause();
    if (draft.selection && draft.purpose === "bounds") return this.bounds();
    if (draft.members.length) return this.#confirmMembers();
    if (!item) return session.cursor.isFinished ? this.#leave() : session.cursor.toNextOpen();
    const isKept =
      !isUndecided(item) &&
      !draft.selection &&
      [meaningOf(item.decision ?? undefined), ""].includes(meaningOf(this.#highlighted));
    if (isKept) return session.cursor.toNextOpen();
    if (this.#highlighted) this.answer(this.#highlighted);
    else toast("Choose an option with its number, or select the words.");
  }

  /** Drop what has been chosen so far or, if nothing has, close the side panel. */
  cancel() {
    if (!this.draft.selection && !this.draft.members.length) this.panel.close();
    this.draft.reset(this.#item);
  }

  async #leave() {
    await this.session.queue.drained();
    if (this.session.cursor.isFinished && !find("#rejections").hasChildNodes()) find("#onward").click();
  }

  /**
   * @param {Answer} answer
   * @param {string} [note]
   */
  answer({ outcome, anchors }, note) {
    if (this.#cameBack()) return;
    if (anchors.some(({ span }) => same(span, this.#item?.span)))
      return toast("A mention cannot be its own antecedent.");
    const answer = isTurn(this.#item) ? aboutTurn({ outcome, anchors }) : { outcome, anchors };
    if (answer) this.session.answer(answer, note);
    else toast("Choose one speaker: by number, with / or by selecting a mention.");
  }

  /**
   * Go to the speaker of the turn that the cursor or the selection is in, and from there to the next turn's.
   * @param {1 | -1} direction
   */
  toSpeaker(direction) {
    const { cursor, store } = this.session;
    const here = this.draft.selection ?? this.#item?.span ?? [cursor.offset, cursor.offset];
    const turn = turnFrom(store.turns, here, direction);
    if (turn) cursor.moveTo(turn);
    else toast(`There is no ${direction > 0 ? "later" : "earlier"} turn of speech nearby.`);
  }

  /**
   * @param {number} index
   * @param {boolean} asMember
   */
  choose(index, asMember) {
    const offer = this.draft.offers(this.#item)[index];
    if (offer) this.#take(offer, asMember);
  }

  /**
   * @param {Answer} answer
   * @param {boolean} asMember
   */
  #take(answer, asMember) {
    const members = answer.anchors.filter((anchor) => anchor.entity);
    if (members.length && (asMember || this.draft.members.length)) this.draft.toggleMembers(members);
    else this.answer(answer);
    this.session.changed();
  }

  #confirmMembers() {
    if (this.draft.selection) this.choose(this.draft.highlighted, true);
    const anchors = this.draft.members;
    if (anchors.length > 1) this.answer({ outcome: "split", anchors });
    else toast("Add at least one more antecedent, or press Esc.");
  }

  /** Take the highlighted anchor without the entity that it would join. */
  takeAlone() {
    const anchors = this.#highlighted?.anchors.filter((anchor) => anchor.entity) ?? [];
    if (anchors.length !== 1) return toast("Highlight an option with one antecedent first.");
    const [{ span, text, entity }] = anchors;
    const known = this.session.store.mentions.find((mention) => same(mention.span, span))?.entity ?? entity;
    if (known && same(span, known.key))
      return this.#take({ outcome: "entity", anchors: [{ span, text, entity: known }] }, false);
    if (this.draft.isHeld(span, this.#item)) {
      return toast(`“${text}” is confirmed as ${known?.label}. Split it off in the list of entities.`);
    }
    this.#take({ outcome: "entity", anchors: [alone(span, text)] }, false);
  }

  /** @param {boolean} acceptFirst Accept the current item singly, then run on from the next. */
  run(acceptFirst) {
    const { session, draft } = this;
    const item = this.#item;
    if (!item || draft.selection || draft.members.length || this.#cameBack()) return;
    const takesSingly = acceptFirst && !(item.open && item.sure && draft.highlighted === 0);
    const run = session.runFrom(this.view.isVisible, takesSingly);
    const isCorrection = draft.highlighted > 0;
    if (takesSingly) this.accept();
    else if (!run.length)
      toast(
        item.open && !item.sure ? "This one is not sure, so it needs a look." : "No sure proposal is on screen here.",
      );
    // After a correction the labels that follow are about to be ranked anew, so they are not confirmed blind.
    if (!isCorrection && !same(item.span, takesSingly ? this.#item?.span : null)) session.confirmRun(run);
  }

  findEntity() {
    if (!this.#item || this.#cameBack()) return;
    const selection = this.draft.selection;
    const text = selection ? this.session.store.textOf(selection) : "";
    /** @type {(found: Anchor, asMember: boolean) => void} */
    const picked = (found, asMember) => {
      const anchor = selection ? { span: selection, text, entity: found.entity } : found;
      this.#take({ outcome: "entity", anchors: [anchor] }, asMember);
    };
    const offered = selection ? [] : this.#item.options.flatMap((offer) => offer.anchors);
    this.search.open(selection ? `“${text}” is a mention of…` : "Find the entity", picked, true, offered);
  }

  unsure() {
    if (!this.#item || this.#cameBack()) return;
    find("#note-words", HTMLInputElement).value = this.#item.decision?.note ?? "";
    find("#note", HTMLDialogElement).showModal();
  }

  /** The readings are those gathered with +, or else the entities that people chose. Other answers go in the note. */
  ambiguous() {
    const answers = this.#item?.options.filter((offer) => offer.opinions?.length && offer.outcome !== "unsure") ?? [];
    const isEntity = (/** @type {Answer} */ answer) => answer.outcome === "entity" && answer.anchors.length === 1;
    const gathered = this.draft.members;
    const anchors = gathered.length ? gathered : answers.filter(isEntity).flatMap((answer) => answer.anchors);
    const others = gathered.length ? [] : answers.filter((answer) => !isEntity(answer)).map(phraseOf);
    if (anchors.length + others.length < 2) return toast("Add each reading with +, then press D.");
    this.answer({ outcome: "ambiguous", anchors }, others.map((words) => `Or: ${words}.`).join(" "));
  }

  /** With no selection, start from the clause before. */
  clause() {
    const { draft, session } = this;
    const item = this.#item;
    if (!item) return;
    if (draft.selection) {
      const anchor = { span: draft.selection, text: session.store.textOf(draft.selection), entity: null };
      return this.answer({ outcome: "clause", anchors: [anchor] });
    }
    draft.snap(clauseBefore(session.store, item));
    draft.purpose = "clause";
  }

  addMention() {
    const { draft, session } = this;
    const span = draft.selection;
    if (!span) return selectNearby(this, "mention");
    if (!session.store.itemAt(span)) session.decide([{ span, outcome: "added", anchors: [] }]);
    session.cursor.moveTo(session.store.itemAt(span));
  }

  removeMention() {
    this.answer({ outcome: this.#item?.decision?.outcome === "added" ? "open" : "not-a-mention", anchors: [] });
  }

  bounds() {
    const { draft, session } = this;
    const [item, span] = [this.#item, draft.selection];
    if (!item || isTurn(item)) return;
    if (!span) return draft.select(item.span, "bounds");
    if (!same(span, item.span)) session.changeBounds(item, span);
    session.cursor.moveTo(session.store.itemAt(span));
  }

  /**
   * Show some words anywhere in the document. The cursor goes there if they are an item.
   * @param {Span} span
   */
  async look(span) {
    const { store, cursor, server } = this.session;
    if (!store.loadedAt(span[0])) {
      const position = await server.position(span[0], false).catch((error) => toast(error.message, "error"));
      if (position) await this.view.showPassage(position.passage);
    }
    if (store.itemAt(span)) cursor.moveTo(store.itemAt(span));
    else if (store.loadedAt(span[0])) this.draft.select(span, "antecedent");
    this.session.changed();
  }
}
