/** The views that this tab may display: the latest ones, except while the dice that led to them are animated. */

import { onCardPosted } from "../vtt/chat.js";
import { isDiceSoNiceActive } from "../vtt/dice-so-nice.js";
import { selectTranslation } from "../vtt/i18n.js";
import { getActiveChaseIds, getActiveChases, getPublishedView, onActiveChasesChanged } from "./active-chases.js";
import { createHold, isHeld, onHoldReleased } from "./dice-holds.js";
import { onClientCreated } from "./engine-connection.js";
import { getGmView } from "./gm-subscriptions.js";
import { scheduleRender } from "./render-scheduler.js";

/** @import { ChaseView, EntryView } from "../../protocol.js" */

/**
 * The GM's view arrives before the chat message that starts the animation. These holds cover that interval.
 * @type {Set<{ chaseId: string, revision: number, releaseHold(): void }>}
 */
const unpostedRolls = new Set();
/** @type {(() => void)[]} */
const listeners = [];

/**
 * Returns a getter of the newest view that is not withheld. It must be called for every view, in order to record it.
 * @param {(chaseId: string) => ChaseView | undefined} getLatestView
 */
function createViewDelay(getLatestView) {
  /** By chase id: the visible view, followed by the withheld ones. @type {Map<string, ChaseView[]>} */
  const queues = new Map();
  return (/** @type {string} */ chaseId) => {
    const latestView = getLatestView(chaseId);
    if (!latestView) return void queues.delete(chaseId);
    // An earlier view with another redaction may name a runner who is now hidden.
    const earlierViews = (queues.get(chaseId) ?? []).filter(
      ({ revision, redaction }) => revision < latestView.revision && redaction === latestView.redaction,
    );
    const views = [...earlierViews, latestView];
    const visibleIndex = views.findLastIndex(({ revision }) => !isHeld(chaseId, revision));
    const queue = views.slice(Math.max(visibleIndex, 0));
    queues.set(chaseId, queue);
    return queue[0];
  };
}

export const getVisibleGmView = createViewDelay(getGmView);
export const getVisiblePlayerView = createViewDelay(getPublishedView);

/** @param {() => void} listener Called when a visible view may have changed, or a chase was activated or archived. */
export const onVisibleViewsChanged = (listener) => listeners.push(listener);

function refreshVisibleViews() {
  for (const chaseId of getActiveChaseIds()) {
    getVisibleGmView(chaseId);
    getVisiblePlayerView(chaseId);
  }
  for (const listener of listeners) listener();
  scheduleRender();
}

/** Once a revision is published, either its chat message has its own hold, or players may not see its dice. */
function releasePostedRolls() {
  for (const roll of unpostedRolls) {
    if ((getActiveChases().get(roll.chaseId)?.posted ?? Infinity) < roll.revision) continue;
    unpostedRolls.delete(roll);
    roll.releaseHold();
  }
}

/**
 * @param {string} chaseId
 * @param {EntryView[]} entries The new entries of the GM's log.
 */
function holdUnpostedRolls(chaseId, entries) {
  for (const { revision } of entries.filter(({ roll }) => roll && !roll.typed)) {
    unpostedRolls.add({ chaseId, revision, releaseHold: createHold(chaseId, revision) });
  }
  releasePostedRolls();
}

/** Call this after `startGmSubscriptions`, whose listener stores each GM's view, and before the engine connects. */
export function startVisibleViews() {
  onClientCreated((client) =>
    client.on("update", ({ chase: chaseId, audience, entries, fresh }) => {
      if (audience !== "gm") return;
      if (isDiceSoNiceActive() && !fresh) holdUnpostedRolls(chaseId, entries);
      refreshVisibleViews();
    }),
  );
  onCardPosted((card, animation) => {
    if (card.kind !== "entry" || !animation) return;
    const releaseHold = createHold(card.chase, selectTranslation(card.entry).revision);
    animation.then(releaseHold, releaseHold);
  });
  onActiveChasesChanged(() => {
    releasePostedRolls();
    refreshVisibleViews();
  });
  onHoldReleased(refreshVisibleViews);
  refreshVisibleViews();
}
