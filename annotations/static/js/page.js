/**
 * What every page does from its markup alone.
 *
 * `<button data-api="DELETE /api/x/">` calls the API, then reloads or goes to `data-then`; `data-confirm` asks first.
 * `<form data-api="POST /api/x/">` does the same with its fields as JSON. `{key}` in `data-then` comes from the answer.
 * Checkboxes with a value make a list, and so do the lines of a `<textarea data-lines>`.
 * A form with `data-done` stays in place and shows that message.
 * `<button data-opens="#id">` opens a dialog, and `<select data-submits>` sends its form when it changes.
 */
import { api } from "./api.js";
import { ask, element, find, toast } from "./dom.js";

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  const data = new FormData(form);
  if (form.enctype === "multipart/form-data") return data;
  /** @type {Record<string, unknown>} */
  const fields = Object.fromEntries(data);
  for (const box of form.querySelectorAll("input")) {
    if (box.type === "checkbox") fields[box.name] = box.hasAttribute("value") ? data.getAll(box.name) : box.checked;
  }
  for (const list of form.querySelectorAll("textarea")) {
    if (list.hasAttribute("data-lines")) fields[list.name] = list.value.split("\n").filter((line) => line.trim());
  }
  return fields;
}

/** @param {HTMLElement} source */
async function call(source) {
  const { api: request = "", confirm, then, done } = source.dataset;
  if (source.ariaBusy === "true") return;
  const form = source instanceof HTMLFormElement ? source : null;
  const verb = (form?.querySelector("button:not([type=button])") ?? source).textContent?.trim();
  if (confirm && !(await ask(confirm, verb))) return;
  const [method, url] = request.split(" ");
  source.ariaBusy = "true";
  form?.querySelector(":scope > .notice.error")?.remove();
  try {
    const answer = await api(method, url, form ? fieldsOf(form) : undefined);
    if (then) location.assign(then.replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(answer[key])));
    else if (done) toast(done, "success");
    else location.reload();
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    if (!form) return toast(message, "error");
    const notice = element("p", { class: "notice error", role: "alert" }, message);
    form.prepend(notice);
    notice.scrollIntoView({ block: "center" });
  } finally {
    source.ariaBusy = null;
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
