/** Keeps the list of documents up to date while any is being analysed, and fills the dialog that renames one. */
import { find } from "../dom.js";

const REFRESH_MS = 1000;
let timer = 0;

async function refresh() {
  const page = await fetch(location.href).then((response) => response.text(), () => "");
  const fresh = new DOMParser().parseFromString(page, "text/html").querySelector("#overview");
  const shown = find("#overview");
  // The list must not change under somebody who is typing or choosing in it.
  if (fresh && !shown.querySelector("form:focus-within, details[open]")) shown.replaceWith(fresh);
  refreshSoonIfAnalysing();
}

function refreshSoonIfAnalysing() {
  clearTimeout(timer);
  if (find("#overview").dataset.unanalysed !== "0") timer = setTimeout(refresh, REFRESH_MS);
}

document.addEventListener("documents-added", refresh);
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement && target.dataset.renames)) return;
  find("#rename form").dataset.api = `PATCH ${target.dataset.renames}`;
  find("#new-title", HTMLInputElement).value = target.dataset.title ?? "";
});
refreshSoonIfAnalysing();
