/** The module's entry point. Only the files in vtt/ use Foundry's globals. */

import { startActorSync, syncAllChases } from "./actor-sync/synchronizer.js";
import { syncVisibility } from "./actor-sync/visibility.js";
import { api } from "./api.js";
import { scheduleTokenMovement, startTokenMovement } from "./canvas/token-movement.js";
import { startActivationHandlers } from "./relay/activation.js";
import { startArchiveRedaction } from "./relay/archive-redaction.js";
import { startPresence } from "./relay/presence.js";
import { startPublisher } from "./relay/publisher.js";
import { startRequestClient } from "./relay/request-client.js";
import { startRequestServer } from "./relay/request-server.js";
import { loadActiveChases } from "./state/active-chases.js";
import { connectEngine, disconnectEngine } from "./state/engine-connection.js";
import { startGmSubscriptions } from "./state/gm-subscriptions.js";
import { scheduleRender } from "./state/render-scheduler.js";
import { startVisibleViews } from "./state/visible-views.js";
import { registerCardRenderer } from "./vtt/chat.js";
import { registerDiceOwners } from "./vtt/dice-so-nice.js";
import { onInit, onReady, publishApi } from "./vtt/hooks.js";
import { releaseFocusOnCanvasClick } from "./vtt/key-bindings.js";
import { registerLaunchButtons } from "./vtt/launch-buttons.js";
import { registerSettings } from "./vtt/settings.js";
import { onSocketDisconnected, onSocketReconnected, registerQuery } from "./vtt/socket.js";
import { registerTokenHud } from "./vtt/token-hud.js";
import { isCurrentUserGm } from "./vtt/users.js";
import { startAnnouncements } from "./windows/announcements.js";
import { startChaseDisplay } from "./windows/chase-display.js";
import { renderChatCard } from "./windows/chat-cards.js";
import { openConnectionWindow } from "./windows/connection.js";
import { openDefaultWindow } from "./windows/launcher.js";
import { startNewestCardTracking } from "./windows/newest-card.js";
import { startScrollingText } from "./windows/scrolling-text.js";
import { startSetupRefresh } from "./windows/setup.js";
import { startSheetNotices } from "./windows/sheet-notices.js";
import { createTokenControls } from "./windows/token-hud.js";

function startGmServices() {
  startGmSubscriptions(syncVisibility);
  startPublisher();
  startActivationHandlers();
  startArchiveRedaction();
  startRequestServer();
  startActorSync();
  startSetupRefresh();
  startSheetNotices();
  startTokenMovement();
  // A tab that cannot reach Foundry disconnects from the engine, so that another tab is elected as the relay.
  onSocketDisconnected(disconnectEngine);
  onSocketReconnected(connectEngine);
}

onInit(() => {
  registerSettings({
    onChasesChanged: loadActiveChases,
    onTraitPathsChanged: syncAllChases,
    onMapRoutesChanged() {
      scheduleTokenMovement();
      scheduleRender();
    },
    onConnectionMenu: openConnectionWindow,
  });
  registerQuery();
  registerLaunchButtons(openDefaultWindow);
  registerCardRenderer(renderChatCard);
  registerTokenHud(createTokenControls);
  registerDiceOwners();
});

onReady(() => {
  loadActiveChases();
  startPresence();
  startRequestClient();
  if (isCurrentUserGm()) startGmServices();
  startVisibleViews();
  startChaseDisplay();
  startNewestCardTracking();
  startScrollingText();
  startAnnouncements();
  releaseFocusOnCanvasClick();
  if (isCurrentUserGm()) connectEngine();
  publishApi(api);
});
