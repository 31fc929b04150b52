/** The module's button in the token HUD. */

import { createElement } from "../../ui/core/dom.js";
import { createSnapshot, getSelectedSnapshots } from "./actors.js";

/** @import { ActorSnapshot } from "./actors.js" */
/**
 * @typedef {object} HudTarget
 * @property {string} tokenUuid
 * @property {() => ActorSnapshot[]} getActors Returns the selected tokens, if they include this one; or else this one.
 */

/**
 * Returns a button in the style of Foundry's own. The tooltip is plain text.
 * @param {string} icon Font Awesome classes.
 * @param {string} label
 * @param {(() => unknown) | null} onClick Null disables the button.
 */
export function createHudButton(icon, label, onClick) {
  const properties = { type: "button", class: "control-icon", "aria-label": label, "data-tooltip-text": label };
  return createElement(
    "button",
    { ...properties, disabled: !onClick, onclick: onClick },
    createElement("i", { class: icon, inert: true }),
  );
}

/** @param {(target: HudTarget) => HTMLElement} renderControls Called each time that the HUD is rendered. */
export function registerTokenHud(renderControls) {
  Hooks.on("renderTokenHUD", ({ object: token }, element) => {
    const getActors = () => (token.controlled ? getSelectedSnapshots() : [createSnapshot(token.document)]);
    element.querySelector(".hl-hud")?.remove();
    element.querySelector(".col.right")?.append(renderControls({ tokenUuid: token.document.uuid ?? "", getActors }));
  });
}
