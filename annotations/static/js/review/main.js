/** Starts the review screen, and draws it again after each change. */
/** @import { Span } from "./state/types.js" */
import { find } from "../dom.js";
import { drawCommands } from "./commands.js";
import { drawCard } from "./draw/card.js";
import { drawHighlights } from "./draw/highlights.js";
import { drawStatus, say, showRefusal } from "./draw/status.js";
import { TextView } from "./draw/text.js";
import { listen } from "./input.js";
import { notePlace } from "./place.js";
import { Reviewer } from "./reviewer.js";
import { meaningOf, phraseOf, shownFor } from "./state/answers.js";
import { browserStorage } from "./state/queue.js";
import { Server } from "./state/server.js";
import { Session } from "./state/session.js";

const PAUSE = 400;
const PRELOAD_DELAY = 1500;

const start = JSON.parse(find("#start").textContent ?? "");
find("#start").remove();
const session = new Session(start, new Server(start.urls), browserStorage());
const view = new TextView(session);
export const reviewer = new Reviewer(session, view);

/** What the last drawing showed, to tell what has moved since. */
const drawn = { moves: -1, decided: "", selection: /** @type {Span | null} */ (null), width: 0 };

function draw() {
  const { cursor } = session;
  const { draft } = reviewer;
  const item = cursor.item;
  const hasMoved = drawn.moves !== cursor.moves;
  // Another tab may have decided the current item. Enter must then keep that, not replace it with the first option.
  const decided = meaningOf(item?.decision ?? undefined);
  if (hasMoved || (decided !== drawn.decided && !draft.selection && !draft.members.length)) draft.reset(item);
  notePlace(item, cursor.isFinished);
  view.draw();
  const selectionChanged = drawn.selection !== draft.selection;
  if (selectionChanged && draft.selection && !view.isVisible(draft.selection)) view.reveal(draft.selection);
  else if (item && (hasMoved || drawn.width !== view.scroller.clientWidth)) view.reveal(item.span);
  if (hasMoved || (selectionChanged && !draft.selection)) getSelection()?.removeAllRanges();
  Object.assign(drawn, { moves: cursor.moves, decided, selection: draft.selection, width: view.scroller.clientWidth });
  const [run, runAfter] = [session.runFrom(view.isVisible), session.runFrom(view.isVisible, true)];
  view.showRun((run.length ? run : runAfter).map((each) => each.span));
  drawCard(reviewer, run.length, runAfter.length);
  drawHighlights(session, draft, view);
  drawStatus(session);
  const answer = item && shownFor(item);
  say("#announcement", item ? `${session.store.textOf(item.span)}: ${answer ? phraseOf(answer) : "no proposal"}` : "");
}

let isDue = false;
session.addEventListener("change", () => {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
});
session.addEventListener("refused", (event) => showRefusal(session, /** @type {CustomEvent} */ (event).detail));
session.addEventListener("saved", (event) => {
  if (/** @type {CustomEvent} */ (event).detail !== "decide") reviewer.search.preload();
});

/** A step ranks anew only what comes just after it. Anything else on screen catches up in a pause. */
let pause = 0;
function catchUpLater() {
  clearTimeout(pause);
  pause = setTimeout(() => {
    if (!session.queue.entries.length && session.store.stale.some((item) => view.isVisible(item.span)))
      session.loader.refreshView();
  }, PAUSE);
}

session.addEventListener("saved", catchUpLater);
view.scroller.addEventListener("scroll", () => {
  view.noteView();
  session.changed();
  catchUpLater();
});
addEventListener("resize", () => session.changed());
addEventListener("online", () => session.queue.retryNow());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  session.queue.retryNow();
  session.loader.refresh();
});
addEventListener("beforeunload", (event) => session.queue.isStored || event.preventDefault());

find(".reading").classList.toggle("coloured", start.main_entities.length > 0);
drawCommands();
listen(reviewer);
draw();
view.noteView();
view.scroller.focus({ preventScroll: true });
setTimeout(() => reviewer.search.preload(), PRELOAD_DELAY);
