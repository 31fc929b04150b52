/** Clipboard access. */

/**
 * Copies the text of `input`, and returns whether that succeeded. It uses `execCommand`, because pages served over
 * plain HTTP have no `navigator.clipboard`.
 * @param {HTMLInputElement} input
 */
export function copyInputValue(input) {
  input.select();
  return input.ownerDocument.execCommand("copy");
}
