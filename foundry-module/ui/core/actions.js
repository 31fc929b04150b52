/** Runs the action of a control, and displays its error next to that control. */

import { createElement } from "./dom.js";

/** @param {unknown} error */
export function getErrorText(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Returns the refusal code of a failed request, or undefined for any other error.
 * @param {unknown} error
 */
export function getErrorCode(error) {
  return error instanceof Error && "code" in error ? error.code : undefined;
}

/** @param {unknown} error */
export function createErrorMessage(error) {
  return createElement("p", { class: "hl-problem", role: "alert" }, getErrorText(error));
}

/**
 * Removes the error messages that `runAction` has displayed inside `root`.
 * @param {Element | undefined} root
 */
export function clearActionErrors(root) {
  for (const message of root?.querySelectorAll(".hl-refusal") ?? []) message.remove();
}

/**
 * Returns the `.hl-scope` elements that contain `element`, innermost first.
 * @param {Element | null} element
 * @returns {Element[]}
 */
function findErrorScopes(element) {
  const scope = element?.closest(".hl-scope");
  return scope ? [scope, ...findErrorScopes(scope.parentElement)] : [];
}

/**
 * Calls `action`, unless an earlier action of `control` is still pending. An error is displayed in the nearest
 * `.hl-scope`, and is not rethrown.
 * @param {HTMLElement} control Has the `data-busy` attribute until `action` settles.
 * @param {() => unknown} action
 */
export async function runAction(control, action) {
  if (control.hasAttribute("data-busy")) return;
  const scopes = findErrorScopes(control);
  clearActionErrors(scopes.at(-1));
  control.toggleAttribute("data-busy", true);
  try {
    await action();
  } catch (error) {
    const message = createErrorMessage(error);
    message.classList.add("hl-refusal");
    // The update that outdated the action may have removed the inner scopes.
    scopes.find((scope) => scope.isConnected)?.append(message);
    message.scrollIntoView({ block: "nearest" });
  } finally {
    control.removeAttribute("data-busy");
  }
}
