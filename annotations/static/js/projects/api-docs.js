/** Draws the OpenAPI schema with Swagger UI. */
import { csrfToken } from "../api.js";
import { find } from "../dom.js";

Reflect.get(window, "SwaggerUIBundle")({
  url: find("#schema", HTMLAnchorElement).href,
  domNode: find("#reference"),
  defaultModelsExpandDepth: -1,
  /** @param {{headers: Record<string, string>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
