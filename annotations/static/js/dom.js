/** Building and finding elements. Text is only ever added as text, so markup in it does nothing. */

/**
 * An attribute that is null, undefined or false is left out, and a function is a listener: `{ onclick: save }`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} [attributes]
 * @param {...(Node | string | null | undefined | false)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * Return the element that the page is known to have.
 * @template {Element} [Found=HTMLElement]
 * @param {string} selector
 * @param {new () => Found} [type]
 * @param {ParentNode} [within]
 * @returns {Found}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no ${selector}.`);
  return /** @type {Found} */ (found);
}

/**
 * Show a message in the corner for a few seconds.
 * @param {string} message
 * @param {"info" | "success" | "warning" | "error"} [level]
 */
export function toast(message, level = "info") {
  const notice = element("p", { class: `notice ${level}` }, message);
  find("#toasts").append(notice);
  setTimeout(() => notice.remove(), level === "error" ? 12000 : 5000);
}

/**
 * Ask before something that is hard to take back.
 * @param {string} question
 * @param {string} [verb]
 * @returns {Promise<boolean>}
 */
export function ask(question, verb = "Continue") {
  const buttons = element(
    "div",
    { class: "row end" },
    element("button", { value: "" }, "Cancel"),
    element("button", { value: "yes", class: "primary" }, verb),
  );
  const form = element("form", { method: "dialog", class: "stack" }, element("p", {}, question), buttons);
  const dialog = element("dialog", { "aria-label": verb }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
