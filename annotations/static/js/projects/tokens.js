/** Creates an API token and shows its secret, once. */
import { api } from "../api.js";
import { find, toast } from "../dom.js";

const form = find("#new-token", HTMLFormElement);
const dialog = find("#issued", HTMLDialogElement);
const secret = find("input", HTMLInputElement, dialog);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    secret.value = (await api("POST", form.action, Object.fromEntries(new FormData(form)))).token;
    dialog.showModal();
    secret.select();
  } catch (error) {
    toast(/** @type {Error} */ (error).message, "error");
  }
});
dialog.addEventListener("close", () => location.reload());
