/** The token HUD's button, which adds the token to the chase or acts for its runner. */

import { getErrorText } from "../../ui/core/actions.js";
import { getPromptRunnerId, getRunnerName } from "../../ui/core/card-context.js";
import { createElement } from "../../ui/core/dom.js";
import { reconcileChildren } from "../../ui/core/reconcile.js";
import { sendStoredDraft } from "../../ui/prompts/roll-draft.js";
import { getRollSource } from "../../ui/prompts/roll-source.js";
import { getRunnerIdsByToken } from "../canvas/runner-tokens.js";
import { getDisplayState } from "../display-state.js";
import { findRunningChaseId, getActiveChaseIds } from "../state/active-chases.js";
import { registerRenderer } from "../state/render-scheduler.js";
import { t } from "../vtt/i18n.js";
import { MODULE_ICON } from "../vtt/launch-buttons.js";
import { showWarning } from "../vtt/notifications.js";
import { createHudButton } from "../vtt/token-hud.js";
import { isCurrentUserGm } from "../vtt/users.js";
import { openAddRunnersDialog } from "./add-runners-dialog.js";
import { findShownChaseId, showChase } from "./chase-display.js";
import { bindPromptCard } from "./prompt-card.js";
import { openPromptDialog } from "./prompt-dialog.js";
import { openSetupWindow } from "./setup.js";

/** @import { CardContext } from "../../ui/core/card-context.js" */
/** @import { HudTarget } from "../vtt/token-hud.js" */

const ROLL_ICON = "fa-solid fa-dice";

/**
 * Returns a button that ignores clicks while `action` runs. The HUD has no room for an error, so it is a notification.
 * @param {string} icon
 * @param {string} label
 * @param {() => unknown} action
 */
function createActionButton(icon, label, action) {
  const button = createHudButton(icon, label, async () => {
    button.disabled = true;
    await Promise.try(action).catch((error) => showWarning(getErrorText(error)));
    button.disabled = false;
  });
  return button;
}

/**
 * Finds the token's runner in the newest chase that has one and has not ended.
 * @param {string} tokenUuid
 */
function findTokenRunner(tokenUuid) {
  for (const chaseId of getActiveChaseIds().toReversed()) {
    const { view } = getDisplayState(chaseId);
    const runnerId = view && !view.ending ? getRunnerIdsByToken(chaseId, view)[tokenUuid] : undefined;
    if (runnerId !== undefined) return { chaseId, runnerId };
  }
  return undefined;
}

/**
 * Returns the runner's due roll or check, unless the user must first select one of a location's checks.
 * @param {CardContext} card
 * @param {number} runnerId
 */
function findRollPrompt({ prompts }, runnerId) {
  return prompts
    .filter((prompt) => prompt.kind === "roll" || prompt.kind === "check")
    .find(({ main, runner, checks }) => main && runner === runnerId && checks.length <= 1);
}

/**
 * @param {CardContext} card
 * @param {number} runnerId
 */
async function sendRunnerRoll(card, runnerId) {
  const prompt = findRollPrompt(card, runnerId);
  if (prompt) await sendStoredDraft(card, getRollSource(card, prompt));
}

/**
 * Rolls in one click if the runner has a roll due, and opens their prompts if play is waiting for something else.
 * @param {{ chaseId: string, runnerId: number }} tokenRunner
 */
function createRunnerControl({ chaseId, runnerId }) {
  const element = createElement("div", { class: "hl-hud" });
  bindPromptCard(chaseId, element, (card) => {
    const { host, view, prompts } = card;
    const name = getRunnerName(card, runnerId);
    const isAwaited = prompts.some((prompt) => prompt.main && getPromptRunnerId(prompt) === runnerId);
    const canRoll = findRollPrompt(card, runnerId) !== undefined;
    const idleReason = host.offlineReason ?? (isAwaited ? null : view.status);
    function createControl() {
      if (idleReason !== null) return createHudButton(ROLL_ICON, idleReason, null);
      return canRoll
        ? createActionButton(ROLL_ICON, t("card.roll", { name }), () => sendRunnerRoll(card, runnerId))
        : createActionButton(MODULE_ICON, t("vtt_act_for", { name }), () => openPromptDialog(chaseId, card));
    }
    reconcileChildren(element, [[[canRoll, name, idleReason], createControl]]);
  });
  return element;
}

/**
 * Returns an element that updates itself. It is empty for a player whose token is in no chase.
 * @param {HudTarget} target
 */
export function createTokenControls({ tokenUuid, getActors }) {
  const element = createElement("div", { class: "hl-hud" });
  registerRenderer(element, () => {
    const tokenRunner = findTokenRunner(tokenUuid);
    const shownChaseId = findShownChaseId();
    const chaseId = shownChaseId && !getDisplayState(shownChaseId).view?.ending ? shownChaseId : findRunningChaseId();
    const createAddButton = () =>
      chaseId
        ? createActionButton(MODULE_ICON, t("vtt_join"), () => openAddRunnersDialog(chaseId, element, getActors()))
        : createActionButton(MODULE_ICON, t("vtt_new"), () => openSetupWindow(showChase));
    reconcileChildren(element, [
      tokenRunner
        ? [tokenRunner, () => createRunnerControl(tokenRunner)]
        : isCurrentUserGm() && [["add", chaseId], createAddButton],
    ]);
  });
  return element;
}
