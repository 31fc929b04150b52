/** Chooses what this tab shows of a chase: the GM's view from its own connection, or the published players' view. */

import { findRelay } from "./relay/presence.js";
import { getNoRelayMessage } from "./relay/request-client.js";
import { isChaseActive } from "./state/active-chases.js";
import { isHeld } from "./state/dice-holds.js";
import { engine, isEngineConnected } from "./state/engine-connection.js";
import { gmSubscriptions } from "./state/gm-subscriptions.js";
import { getVisibleGmView, getVisiblePlayerView } from "./state/visible-views.js";
import { t } from "./vtt/i18n.js";

/** @import { ChaseView, OddsView, RulesetStatus } from "../protocol.js" */
/**
 * @typedef {object} DisplayState
 * @property {boolean} isGm The tab has the GM's view and rights. False for a GM whose browser is not paired.
 * @property {ChaseView} [view]
 * @property {OddsView | null} [odds] Undefined while they are being computed, and null if there are none.
 * @property {RulesetStatus} [rulesetStatus]
 * @property {string | null} offlineReason Why the buttons are disabled, or null if they are enabled.
 */

/**
 * Returns undefined for the odds of a revision that is withheld, because they would reveal its result.
 * @param {OddsView | null | undefined} odds
 * @param {string} chaseId
 */
const getVisibleOdds = (odds, chaseId) => (odds && isHeld(chaseId, odds.revision) ? undefined : odds);

/**
 * A GM's tab that has lost its connection keeps its last view, unless another tab can serve it as a player.
 * @param {string} chaseId
 * @returns {DisplayState}
 */
export function getDisplayState(chaseId) {
  if (!isChaseActive(chaseId)) return { isGm: false, odds: null, offlineReason: t("vtt_off_archived") };
  const { odds: latestOdds, rulesetStatus, errorMessage } = gmSubscriptions.get(chaseId) ?? {};
  const [view, odds] = [getVisibleGmView(chaseId), getVisibleOdds(latestOdds, chaseId)];
  const relay = findRelay(chaseId);
  if (view && !errorMessage) {
    if (isEngineConnected()) return { isGm: true, view, odds, rulesetStatus, offlineReason: null };
    if (!relay) return { isGm: true, view, odds: odds ?? null, offlineReason: t("vtt_off_engine") };
  }
  const playerState = {
    isGm: false,
    view: getVisiblePlayerView(chaseId),
    odds: getVisibleOdds(relay?.odds ?? null, chaseId),
  };
  if (relay) return { ...playerState, offlineReason: null };
  const isReconnecting = engine.client && !isEngineConnected();
  return {
    ...playerState,
    offlineReason: errorMessage ?? (isReconnecting ? t("vtt_off_engine") : getNoRelayMessage()),
  };
}

/**
 * @param {string} chaseId
 * @throws {Error} If this tab does not have the GM's view.
 */
export function requireGmView(chaseId) {
  const { isGm, view } = getDisplayState(chaseId);
  if (!isGm || !view) throw new Error(t("vtt_gm_only"));
  return view;
}
