/** Calls to the REST API, with the session's CSRF token. */

export class ApiError extends Error {
  /**
   * @param {number} status The HTTP status: 0 if the server could not be reached, 401 if the sign-in has expired.
   * @param {any} body
   */
  constructor(status, body) {
    super(describe(body) || `The server answered ${status}.`);
    this.status = status;
  }
}

/**
 * Flatten an error body, which is a `detail` or messages by field, into a sentence or two.
 * @param {unknown} body
 * @returns {string}
 */
function describe(body) {
  if (body === null || typeof body !== "object") return String(body ?? "");
  return Object.entries(body)
    .map(([key, value]) => (/^(\d+|detail|non_field_errors)$/.test(key) ? "" : `${key}: `) + describe(value))
    .join(" ")
    .trim();
}

/** The cookie is read on each call, because signing in again in another tab changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/**
 * Send `body` as JSON, or as it is if it is FormData, and return the JSON answer. Throws ApiError.
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function api(method, url, body, options = {}) {
  const headers = new Headers({ Accept: "application/json", "X-CSRFToken": csrfToken() });
  const isJson = body !== undefined && !(body instanceof FormData);
  if (isJson) headers.set("Content-Type", "application/json");
  let response, text;
  try {
    const payload = isJson ? JSON.stringify(body) : /** @type {FormData | undefined} */ (body);
    response = await fetch(url, { ...options, method, headers, body: payload });
    text = await response.text();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") throw error;
    throw new ApiError(0, "The server cannot be reached.");
  }
  const answer = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}
