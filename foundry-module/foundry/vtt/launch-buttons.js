/** The module's buttons in Foundry's own interface. */

import { createElement } from "../../ui/core/dom.js";
import { t } from "./i18n.js";

export const MODULE_ICON = "fa-solid fa-person-running";

/**
 * Adds a button to the token controls, and one to the Actors tab because the controls are disabled with no scene.
 * @param {() => void} onClick Called with no arguments.
 */
export function registerLaunchButtons(onClick) {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens?.tools) return;
    tokens.tools.headlong = {
      name: "headlong",
      title: "HEADLONG.vtt_launch",
      icon: MODULE_ICON,
      order: Object.keys(tokens.tools).length,
      button: true,
      onChange: () => onClick(),
    };
  });
  Hooks.on("renderActorDirectory", (_directory, element) => {
    if (element.querySelector(".hl-launch")) return;
    const button = createElement(
      "button",
      { type: "button", class: "hl-launch", onclick: () => onClick() },
      createElement("i", { class: MODULE_ICON, inert: true }),
      t("vtt_launch"),
    );
    element.querySelector(".header-actions")?.append(button);
  });
}
