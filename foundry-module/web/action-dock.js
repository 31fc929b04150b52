/**
 * Keeps the next action in view on a phone. `phone.css` fixes the card's own prompts to the bottom of the viewport
 * while the dock is open; this module decides when, and renders the bar above them.
 */

import { createButton } from "../ui/components/controls.js";
import { createIcon } from "../ui/components/icons.js";
import { createElement, setChildren } from "../ui/core/dom.js";
import { canAct } from "../ui/core/host.js";
import { listDuePrompts } from "../ui/prompts/due-prompts.js";
import { findNextControl } from "../ui/prompts/prompt-list.js";

/** @import { ChaseView } from "../protocol.js" */
/** @import { Host } from "../ui/core/host.js" */

/**
 * @param {Host} host
 * @param {ChaseView} view
 */
function listOwnPrompts(host, view) {
  return view.prompts.filter((prompt) => canAct(host, prompt));
}

/**
 * Returns whether play waits for this user.
 * @param {Host} host
 * @param {ChaseView} view
 */
export function isUsersTurn(host, view) {
  return view.phase !== "over" && listDuePrompts({ host, prompts: listOwnPrompts(host, view) }).length > 0;
}

/**
 * @param {Host} host
 * @param {HTMLElement} cardElement
 * @param {AbortSignal} signal Aborts when the user leaves the page.
 */
export function createActionDock(host, cardElement, signal) {
  const promptList = /** @type {HTMLElement} */ (cardElement.querySelector(".hl-prompts"));
  const barText = createElement("span");
  const bar = createButton([barText, createIcon("back")], handleBarClick, { class: "hl-dock-bar" });
  const rootStyle = document.documentElement.style;
  /** Identifies the docked prompts. It is empty while there are none. */
  let promptsKey = "";
  let isCollapsed = false;
  /** Whether the user has used the docked prompts, after which they are not scrolled automatically. */
  let hasInteracted = false;
  /** The latest roll on the card. @type {Element | null} */
  let rollElement = null;

  function handleBarClick() {
    if (!promptsKey) return cardElement.querySelector(".hl-stage")?.scrollIntoView();
    isCollapsed = !isCollapsed;
    renderState();
  }

  function renderState() {
    const openState = isCollapsed ? "collapsed" : "open";
    cardElement.dataset.dock = promptsKey ? openState : "empty";
    bar.ariaExpanded = promptsKey ? String(!isCollapsed) : null;
    updateLayout();
  }

  /** Publishes the height of the docked prompts, and scrolls them so that the next control is visible. */
  function updateLayout() {
    const { position, paddingBottom } = getComputedStyle(promptList);
    const isDocked = position === "fixed";
    rootStyle.setProperty("--hl-dock-height", `${isDocked ? promptList.offsetHeight : 0}px`);
    if (!isDocked || hasInteracted) return;
    promptList.scrollTop = 0;
    // `scrollIntoView` could scroll the page too.
    const controlBottom = findNextControl(promptList)?.getBoundingClientRect().bottom ?? 0;
    promptList.scrollTop = controlBottom + Number.parseFloat(paddingBottom) - promptList.getBoundingClientRect().bottom;
  }

  /** Call it after the card has rendered `view`. New prompts reopen a collapsed dock. @param {ChaseView} view */
  function updateView(view) {
    const isDue = isUsersTurn(host, view);
    // An optional choice, such as a reroll, expires with the next roll. The GM may answer any prompt for a player.
    const prompts = listOwnPrompts(host, view).filter(({ main, kind }) => main || kind === "choose");
    const promptIds = prompts.map((prompt) => [prompt.kind, "runner" in prompt && prompt.runner]);
    const key = prompts.length > 0 ? JSON.stringify([view.turn, promptIds]) : "";
    const wasUsed = hasInteracted && bar.checkVisibility();
    if (key !== promptsKey) isCollapsed = hasInteracted = false;
    promptsKey = key;
    bar.classList.toggle("hl-dock-due", isDue);
    setChildren(barText, isDue ? host.t("table.your_move") : view.status);
    renderState();

    // The result of a roll from the dock can be anywhere on the page.
    const previousRollElement = rollElement;
    rollElement = cardElement.querySelector(".hl-spotlight > *");
    if (wasUsed && rollElement !== previousRollElement) rollElement?.scrollIntoView({ block: "nearest" });
  }

  for (const type of ["pointerdown", "keydown", "wheel"]) {
    promptList.addEventListener(type, () => (hasInteracted = true), { passive: true });
  }
  const resizeObserver = new ResizeObserver(updateLayout);
  resizeObserver.observe(promptList);
  signal.addEventListener("abort", () => resizeObserver.disconnect());
  return { element: bar, updateView };
}
