/** The set-up form as hosts use it. It restores or discards a stored draft, and delegates to that draft's editor. */

import { createButton } from "../components/controls.js";
import { createHint, createRow } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { createSetupDraft, deleteSetupDraft, readSetupDraft } from "./setup-draft.js";
import { createSetupEditor } from "./setup-editor.js";

/** @import { Form, Lobby } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Host } from "../core/host.js" */
/** @import { RunnerDraft } from "../forms/runner-draft.js" */
/** @import { SceneDraft, SceneSource, SetupDraft } from "./setup-draft.js" */

/**
 * @typedef {object} SetupOptions
 * @property {Lobby} lobby
 * @property {SceneDraft} [scene] The initial content. Without it the form is empty.
 * @property {SceneSource} [source] The lobby entry from which `scene` was read.
 * @property {boolean} [resume] Restores the stored draft even if it has no unsaved changes, as after a reload.
 * @property {(chaseId: string) => unknown} onStarted
 * @property {(rules: Form, runners: RunnerDraft[]) => Promise<unknown>} [onRulesLoaded] May mutate `runners` before the
 *   form is rendered under `rules`.
 * @property {(rules: Form, runner: RunnerDraft) => Child} [renderRunnerExtras] Returns the host's notices and inputs,
 *   which are displayed under a runner's name.
 */

/**
 * Mutates `runners`, and resolves with whether it has changed any.
 * @typedef {(rules: Form, runners: RunnerDraft[]) => Promise<boolean>} RunnerRevision
 */

/**
 * Returns a form for `options.scene`, with any unsaved changes to that scene restored.
 * @param {Host} host
 * @param {SetupOptions} options
 */
export function createSetupForm(host, options) {
  let currentLobby = options.lobby;
  const origin = { scene: options.scene, source: options.source };
  const storedDraft = readSetupDraft(host, origin);
  const restoredDraft = storedDraft && (storedDraft.modified || options.resume) ? storedDraft : null;
  const element = createElement("div", { class: "hl-card hl-setup" });

  /** @param {SetupDraft} draft */
  function mountEditor(draft) {
    const newEditor = createSetupEditor(host, origin, draft, { ...options, lobby: currentLobby });
    setChildren(element, newEditor.element);
    return newEditor;
  }

  function resetDraft() {
    deleteSetupDraft(host, origin);
    return createSetupDraft(origin);
  }

  function discardChanges() {
    editor = mountEditor(resetDraft());
    element.querySelector("input")?.focus();
  }

  let editor = mountEditor(restoredDraft ?? resetDraft());
  if (restoredDraft?.modified) {
    const discardButton = createButton(host.t("setup.discard"), discardChanges, { class: "hl-small" });
    editor.showNotice(createRow(createHint(host.t("setup.restored")), discardButton));
  }

  return {
    element,
    /** Whether the form opened with a stored draft. */
    isRestored: restoredDraft !== null,
    buildScene: () => editor.buildScene(),
    /** @param {Lobby} lobby */
    updateLobby(lobby) {
      currentLobby = lobby;
      editor.updateRulesets(lobby.rulesets);
    },
    /**
     * Applies a change that comes from the host, such as an edited sheet. It does not count as an unsaved change.
     * @param {RunnerRevision} revise
     */
    reviseRunners: (revise) => editor.reviseRunners(revise),
    /**
     * @param {RunnerDraft[]} runners One whose `link` is already in the form is skipped.
     * @param {object} [options]
     * @param {boolean} [options.automatic] Prevents the addition from counting as an unsaved change.
     */
    addRunners: (runners, { automatic = false } = {}) => editor.addRunners(runners, automatic),
    swapSides: () => editor.swapSides(),
  };
}
