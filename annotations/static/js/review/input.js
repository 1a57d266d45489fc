/** Keys, buttons and the mouse in the text. */
/** @import { Reviewer } from "./reviewer.js" */
/** @import { Span } from "./state/types.js" */
import { find } from "../dom.js";
import { COMMANDS } from "./commands.js";
import { same } from "./state/spans.js";

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/**
 * Shift is named only with keys that it does not change: on some keyboards it is needed to type a digit or "/".
 * @param {KeyboardEvent} event
 */
function keyName(event) {
  const key = KEY_NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const isControl = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const isShifted = event.shiftKey && /^([A-Z]|←|→|Space)$/.test(key);
  const isAlt = event.altKey && !/^[[\]]$/.test(key);
  return [isControl && "Ctrl", isAlt && "Alt", isShifted && "Shift", key].filter(Boolean).join(" ");
}

/**
 * @param {Reviewer} reviewer
 * @param {KeyboardEvent} event
 */
function onKey(reviewer, event) {
  const [target, key] = [/** @type {Element} */ (event.target), keyName(event)];
  const dialog = document.querySelector("dialog[open]");
  if (dialog instanceof HTMLDialogElement && { why: "W", keys: "?" }[dialog.id] === key) return dialog.close();
  if (dialog || event.defaultPrevented) return;
  if (key === "Escape") reviewer.view.scroller.focus();
  if (target.matches("input:not([type=checkbox]), textarea, select")) return;
  if ((key === "Enter" || key === "Space") && target.matches("button, a, summary, input")) return;
  const member =
    event.shiftKey && !/\d/.test(key) && !event.ctrlKey && !event.metaKey && /^Digit([1-9])$/.exec(event.code)?.[1];
  const command = COMMANDS.find(({ keys }) => keys.includes(key));
  if (key === "'") event.preventDefault(); // Firefox would start a search, which swallows the next keys.
  if (!command && !member) return;
  event.preventDefault();
  if (event.repeat && !command?.repeats) return;
  getSelection()?.removeAllRanges();
  if (command) command.run(reviewer, key);
  else reviewer.choose(Number(member) - 1, true);
  reviewer.session.changed();
}

/**
 * @param {Reviewer} reviewer
 * @param {MouseEvent} event
 */
function onClick(reviewer, event) {
  const button = event.composedPath().find((node) => node instanceof HTMLButtonElement);
  if (!button) return;
  // After a click, Enter must go on accepting, not press the button again.
  if (event.detail && !button.closest("dialog, form, .entity-actions"))
    reviewer.view.scroller.focus({ preventScroll: true });
  if (button.dataset.turn) return moveTo(reviewer.session, button.dataset.turn);
  const command = COMMANDS.find(({ name }) => name === button.dataset.command);
  if (!command || (event.detail > 1 && command.decides)) return;
  command.run(reviewer, command.keys[0]);
  reviewer.session.changed();
}

/**
 * @param {Reviewer["session"]} session
 * @param {string} id Of the item's span.
 */
function moveTo({ cursor, store }, id) {
  cursor.moveTo(store.itemAt(/** @type {Span} */ (id.split("-").map(Number))));
}

/**
 * A drag selects words. A click moves to a pronoun, or selects the mention there: a wider one each time.
 * @param {Reviewer} reviewer
 * @param {MouseEvent} event
 */
function onRelease({ draft, session, view }, event) {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  const span = range && view.spanOf(range);
  const target = /** @type {Element} */ (event.target);
  const id = target.closest(".anaphor")?.getAttribute("data-span");
  if (span && !range.collapsed) draft.snap(span);
  else if (id) moveTo(session, id);
  else if (!target.closest("#text")) return;
  else if (!span || !draft.widen([span[0], span[0] + 1])) draft.select(null);
  // A double click on a pronoun means to go to it.
  if (draft.selection && draft.purpose === "antecedent" && same(draft.selection, session.cursor.item?.span))
    draft.select(null);
  session.changed();
}

/** @param {Reviewer} reviewer */
export function listen(reviewer) {
  const { session, view } = reviewer;
  document.addEventListener("keydown", (event) => onKey(reviewer, event));
  document.addEventListener("click", (event) => onClick(reviewer, event));
  document.addEventListener("mouseup", (event) => {
    if (event.button === 0 && !(/** @type {Element} */ (event.target).closest("button, input, a, dialog, .panel")))
      onRelease(reviewer, event);
  });
  find("#note form").addEventListener("submit", () => {
    reviewer.answer({ outcome: "unsure", anchors: [] }, find("#note-words", HTMLInputElement).value.trim());
  });
  const place = find("#place", HTMLInputElement);
  place.addEventListener("change", () => view.showPassage(place.valueAsNumber));
  place.addEventListener("pointerup", () => setTimeout(() => view.scroller.focus()));
  session.addEventListener("look", (event) => reviewer.look(/** @type {CustomEvent} */ (event).detail));
}
