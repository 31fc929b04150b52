/** The GM's two windows for starting a chase, which open each other: the setup form, and the lobby. */

import { createButton } from "../../ui/components/controls.js";
import { createHint } from "../../ui/components/layout.js";
import { createElement } from "../../ui/core/dom.js";
import { createLobbyPanel } from "../../ui/lobby/lobby-panel.js";
import { findUnsavedSetup } from "../../ui/setup/setup-draft.js";
import { createSetupForm } from "../../ui/setup/setup-form.js";
import { findLinkedActor } from "../actor-sync/linked-actors.js";
import { createRunners } from "../actor-sync/runner-creation.js";
import { refreshRunner } from "../actor-sync/runner-resolution.js";
import { createHost } from "../host.js";
import { activateChase } from "../relay/activation.js";
import { engine, sendEngineRequest } from "../state/engine-connection.js";
import { isJsonEqual } from "../state/json.js";
import { registerRenderer } from "../state/render-scheduler.js";
import { SYSTEM_DECLARATIONS } from "../systems/adapters.js";
import { getSelectedSnapshots, getSystemId, onActorsChanged } from "../vtt/actors.js";
import { t } from "../vtt/i18n.js";
import { reportError } from "../vtt/notifications.js";
import { closeWindow, showWindow } from "../vtt/window.js";
import { acceptActorDrops, createAddSelectedButton } from "./actor-input.js";
import { createStatusButton, runWhenConnected } from "./connection.js";
import { getSheetStatus, renderSheetStatus } from "./sheet-notices.js";
import { openWorkshop } from "./workshop.js";

/** @import { Form, Lobby } from "../../protocol.js" */
/** @import { RunnerDraft } from "../../ui/forms/runner-draft.js" */
/** @import { SetupOptions } from "../../ui/setup/setup-form.js" */
/** @import { ActorSnapshot } from "../vtt/actors.js" */
/** @import { SheetStatus } from "./sheet-notices.js" */
/**
 * Injected, because tracker.js imports this module.
 * @typedef {(chaseId: string) => unknown} OpenTracker
 */

const SETUP_WINDOW = { id: "setup", titleKey: "vtt_new", width: 680 };
const LOBBY_WINDOW = { id: "lobby", titleKey: "vtt_lobby", width: 680, closesOnEscape: true };

/** The setup form that was opened last. @type {ReturnType<typeof createSetupForm> | undefined} */
let latestSetupForm;
/** @type {WeakMap<RunnerDraft, SheetStatus>} */
const sheetStatuses = new WeakMap();

/**
 * Merges each linked sheet into its draft.
 * @param {Form} form
 * @param {RunnerDraft[]} drafts Modified in place.
 * @returns {Promise<boolean>} Whether a draft or its status has changed, so that the rows must be rendered again.
 */
async function refreshDrafts(form, drafts) {
  const serializeDrafts = () => JSON.stringify(drafts.map((draft) => [draft, sheetStatuses.get(draft)]));
  const previousJson = serializeDrafts();
  for (const draft of drafts.filter(({ link }) => link)) {
    const actor = await findLinkedActor(draft.link);
    const refreshedDraft = refreshRunner(draft, actor, form);
    // Rendered inputs write into the draft's tables, so those are replaced only if the row is rendered again.
    if (!isJsonEqual(refreshedDraft, draft)) Object.assign(draft, refreshedDraft);
    sheetStatuses.set(draft, getSheetStatus(draft.name, actor, form));
  }
  return serializeDrafts() !== previousJson;
}

/**
 * Returns an empty scene with the ruleset that fits the world's game system, or undefined for the form's default.
 * @param {Lobby} lobby
 */
function proposeScene({ rulesets }) {
  const ruleset = SYSTEM_DECLARATIONS.get(getSystemId())?.ruleset;
  return rulesets.some(({ name, playable }) => playable && name === ruleset) ? { ruleset } : undefined;
}

/** Refreshes the open setup form whenever an actor or token changes. */
export function startSetupRefresh() {
  onActorsChanged(() => {
    if (latestSetupForm?.element.isConnected) latestSetupForm.reviseRunners(refreshDrafts).catch(reportError);
  });
}

/**
 * @param {OpenTracker} openTracker Called once the chase has started.
 * @param {SetupOptions["scene"]} [scene] By default the form restores its unsaved draft, or adds the selected tokens.
 * @param {SetupOptions["source"]} [source] Where `scene` is stored.
 */
export function openSetupWindow(openTracker, scene, source) {
  const selectedActors = scene ? [] : getSelectedSnapshots();
  runWhenConnected((lobby) => {
    const host = createHost(null);
    const setupForm = createSetupForm(host, {
      lobby,
      ...(scene ? { scene, source } : (findUnsavedSetup(host) ?? { scene: proposeScene(lobby) })),
      onStarted(chaseId) {
        closeWindow(SETUP_WINDOW);
        openTracker(chaseId);
      },
      onRulesLoaded: refreshDrafts,
      renderRunnerExtras(_form, draft) {
        const status = sheetStatuses.get(draft);
        return status && renderSheetStatus(status);
      },
    });
    latestSetupForm = setupForm;

    /**
     * @param {ActorSnapshot[]} actors
     * @param {boolean} [automatic] The GM did not add them, so they do not count as an unsaved edit.
     */
    async function addActors(actors, automatic = false) {
      const form = await sendEngineRequest("form", { ruleset: setupForm.buildScene().ruleset });
      const linkedRunners = setupForm.buildScene().runner?.filter(({ link }) => link) ?? [];
      setupForm.addRunners(createRunners(actors, form, linkedRunners), { automatic });
      await setupForm.reviseRunners(refreshDrafts);
    }

    const toolbar = createElement(
      "div",
      { class: "hl-card hl-strip hl-scope" },
      createElement("h2", { class: "hl-unseen" }, t("vtt_new")),
      createStatusButton(),
      createAddSelectedButton(addActors),
      createButton(t("vtt_swap_sides"), () => setupForm.swapSides(), { class: "hl-small" }),
      createButton(t("vtt_lobby"), () => openLobbyWindow(openTracker), { class: "hl-small" }),
      createHint(t("vtt_drop_hint")),
    );
    const element = createElement("div", { class: "hl-frame" }, toolbar, setupForm.element);
    acceptActorDrops(element, addActors);
    registerRenderer(element, () => engine.lobby && setupForm.updateLobby(engine.lobby));
    showWindow(SETUP_WINDOW, element);
    if (selectedActors.length && !setupForm.isRestored) addActors(selectedActors, true).catch(reportError);
  });
}

/**
 * Opens the list of stored chases and scenes.
 * @param {OpenTracker} openTracker Called once a chase is started or resumed.
 */
export function openLobbyWindow(openTracker) {
  runWhenConnected(() => {
    const panel = createLobbyPanel(createHost(null), {
      onOpenChase(chaseId) {
        activateChase(chaseId, { isNew: false });
        closeWindow(LOBBY_WINDOW);
        closeWindow(SETUP_WINDOW);
        openTracker(chaseId);
      },
      onOpenSetup(scene, source) {
        closeWindow(LOBBY_WINDOW);
        openSetupWindow(openTracker, scene, source);
      },
    });
    const workshopButton = createButton(t("vtt_workshop"), openWorkshop, { class: "hl-small" });
    const toolbar = createElement("div", { class: "hl-card hl-strip" }, createStatusButton(), workshopButton);
    const element = createElement("div", { class: "hl-frame" }, toolbar, panel.element);
    registerRenderer(element, () => engine.lobby && panel.updateLobby(engine.lobby));
    showWindow(LOBBY_WINDOW, element);
  });
}
