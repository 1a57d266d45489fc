/**
 * What every page does from its markup alone.
 *
 * `<button data-api="DELETE /api/x/">` calls the API, then reloads or goes to `data-then`; `data-confirm` asks first.
 * `<form data-api="POST /api/x/">` does the same with its fields as JSON. `{key}` in `data-then` comes from the answer.
 * `<button data-opens="#id">` opens a dialog, and `<select data-submits>` sends its form when it changes.
 */
import { api } from "./api.js";
import { ask, element, find, toast } from "./dom.js";

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  /** @type {Record<string, unknown>} */
  const fields = Object.fromEntries(new FormData(form));
  for (const input of form.querySelectorAll("input[name]")) {
    if (input instanceof HTMLInputElement && input.type === "checkbox") fields[input.name] = input.checked;
  }
  return fields;
}

/** @param {HTMLElement} source */
async function call(source) {
  const { api: request = "", confirm, then } = source.dataset;
  if (source.ariaBusy === "true") return;
  const form = source instanceof HTMLFormElement ? source : null;
  const verb = (form?.querySelector("button:not([type=button])") ?? source).textContent?.trim();
  if (confirm && !(await ask(confirm, verb))) return;
  const [method, url] = request.split(" ");
  source.ariaBusy = "true";
  try {
    const answer = await api(method, url, form ? fieldsOf(form) : undefined);
    if (then) location.assign(then.replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(answer[key])));
    else location.reload();
  } catch (error) {
    source.ariaBusy = null;
    const { message } = /** @type {Error} */ (error);
    if (!form) return toast(message, "error");
    form.querySelector(":scope > .notice.error")?.remove();
    const notice = element("p", { class: "notice error", role: "alert" }, message);
    form.prepend(notice);
    notice.scrollIntoView({ block: "center" });
  }
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.removeAttribute("open");
  }
  const button = target.closest("button");
  if (button?.dataset.opens) find(button.dataset.opens, HTMLDialogElement).showModal();
  else if (button?.hasAttribute("data-closes")) button.closest("dialog")?.close();
  else if (button?.dataset.api) call(button);
});

document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement && event.target.dataset.api)) return;
  event.preventDefault();
  call(event.target);
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.hasAttribute("data-submits")) target.form?.requestSubmit();
});
