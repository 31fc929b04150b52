/** Foundry's key bindings. They are active unless a control has focus. */

import { canvas, releaseAll } from "./canvas.js";
import { world } from "./hub-client.js";
import { SCENE_DIMENSIONS } from "./scenes.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Only v14 is known to read `data-keyboard-focus`. */
function hasFocus() {
  const focused = document.activeElement;
  if (world.generation >= 14 && focused.dataset.keyboardFocus === "true") return true;
  return focused.matches("input, select, textarea, form button");
}

/** Escape closes every window, and deselects the tokens. */
function dismissAll() {
  for (const app of foundry.applications.instances.values()) if (app.rendered) app.close({ closeKey: true });
  releaseAll();
}

/** The canvas records every key. Delete removes the selected tokens, and the arrows move them. */
function sendKeyToCanvas(key) {
  canvas.receivedKeys.push(key);
  for (const { document: token } of canvas.tokens?.controlled ?? []) {
    const [x, y] = DIRECTIONS[key]?.map((sign) => sign * SCENE_DIMENSIONS.size) ?? [];
    if (key === "Delete") token.delete();
    else if (x !== undefined) token.move({ x: token.x + x, y: token.y + y });
  }
}

export function onKeyDown(event) {
  if (hasFocus() || ["Control", "Shift"].includes(event.key)) return;
  if (["Tab", " "].includes(event.key)) event.preventDefault();
  if (event.key === "Escape") dismissAll();
  else sendKeyToCanvas(event.key);
}
