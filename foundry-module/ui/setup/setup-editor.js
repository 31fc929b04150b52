/** Edits one set-up draft: loads its ruleset, stores and previews each change, and saves or starts the scene. */

import { renderAsync } from "../components/async-content.js";
import {
  bindInput,
  createButton,
  createField,
  createForm,
  createSubmitButton,
  createTextInput,
} from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createGrid, createHint, createRow, createStack, createStatusText } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { preserveFormState } from "../core/focus.js";
import { getOppositeSide } from "../core/sides.js";
import { createRouteEditor } from "./route-editor.js";
import { insertRunners } from "./runner-drafts.js";
import { createRunnerList } from "./runner-list.js";
import { convertDraftToScene } from "./scene-builder.js";
import { applySceneEdit } from "./scene-edits.js";
import { createRulesetSelect, createSceneFields } from "./scene-fields.js";
import { createScenePreview } from "./scene-preview.js";
import { saveScene } from "./scene-saving.js";
import { deleteSetupDraft, writeSetupDraft } from "./setup-draft.js";
import { adaptDraft } from "./setup-values.js";

/** @import { Form, RulesetSummary } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Host } from "../core/host.js" */
/** @import { RunnerDraft } from "../forms/runner-draft.js" */
/** @import { SceneEdit } from "./scene-edits.js" */
/** @import { Origin, SceneVersion, SetupDraft } from "./setup-draft.js" */
/** @import { RunnerRevision, SetupOptions } from "./setup-form.js" */

/** @typedef {ReturnType<typeof createRunnerList>} RunnerList */
/** @typedef {ReturnType<typeof createRouteEditor>} RouteEditor */

/**
 * @param {Host} host
 * @param {Origin} origin Identifies the stored draft.
 * @param {SetupDraft} draft The editor mutates it.
 * @param {SetupOptions} options
 */
export function createSetupEditor(host, origin, draft, { lobby, onStarted, onRulesLoaded, renderRunnerExtras }) {
  const { settings, runners, marks } = draft;
  let currentRulesets = lobby.rulesets;
  /**
   * Undefined while a ruleset is loading.
   * @type {{ rules: Form, runnerList: RunnerList, routeEditor: RouteEditor } | undefined}
   */
  let rendered;
  /**
   * Runs the host's asynchronous changes to the runners one at a time.
   * @type {Promise<unknown>}
   */
  let taskQueue = Promise.resolve();
  let loadCount = 0;
  let editCount = 0;
  let isAutomaticChange = false;
  let isStarted = false;

  const defaultName = host.t("setup.untitled");
  const nameInput = bindInput(settings, "name", createTextInput("", { placeholder: defaultName }));
  const rulesetSelect = createRulesetSelect(currentRulesets, settings.ruleset);
  const noticeContainer = createElement("div");
  const body = createElement("div");
  const saveStatus = createStatusText();
  const buildScene = () => convertDraftToScene(draft, rendered?.rules, defaultName);
  const preview = createScenePreview(host, buildScene, {
    showTargets: (views) => rendered?.runnerList.showTargets(views),
    onOdds: (odds) => rendered?.routeEditor.showCatchChances(odds?.caught.map(({ chance }) => chance) ?? []),
    applyEdits,
  });

  /** Does nothing once the form is detached, because another form may have stored a newer draft. */
  function storeDraft() {
    if (element.isConnected && !isStarted) writeSetupDraft(host, origin, draft);
  }

  function handleChange() {
    if (rendered) preview.requestUpdate();
    if (!isAutomaticChange) {
      draft.modified = true;
      editCount++;
      setChildren(saveStatus);
    }
    storeDraft();
  }

  /**
   * Calls `applyChange` without marking the draft as modified.
   * @param {() => void} applyChange Calls `handleChange`, directly or by firing `input`.
   */
  function runAutomaticChange(applyChange) {
    isAutomaticChange = true;
    try {
      applyChange();
    } finally {
      isAutomaticChange = false;
    }
  }

  /** Handles runners that were added outside the list, and changes to the route that their positions refer to. */
  const syncRunners = () => (rendered ? rendered.runnerList.syncRows() : handleChange());
  /** Handles runners that were mutated outside the list. */
  const refreshRunners = () => (rendered ? rendered.runnerList.refreshRows() : handleChange());

  /**
   * Calls `task` after all earlier tasks have settled.
   * @template Result
   * @param {() => Promise<Result>} task
   */
  function enqueueTask(task) {
    const result = taskQueue.then(task, task);
    taskQueue = result;
    return result;
  }

  /**
   * Loads the selected ruleset, and returns the part of the form that depends on it.
   * @param {() => boolean} isLatest Returns false once a later load has started, in which case the result is null.
   */
  async function renderBody(isLatest) {
    const rules = await host.sendRequest("form", { ruleset: settings.ruleset });
    if (!isLatest()) return null;
    adaptDraft(draft, rules);
    await onRulesLoaded?.(rules, runners);
    if (!isLatest()) return null;
    adaptDraft(draft, rules);
    return renderFields(rules);
  }

  /** @param {Form} rules */
  function renderFields(rules) {
    const runnerList = createRunnerList(host, rules, draft, renderRunnerExtras);
    const routeEditor = createRouteEditor(host, rules, draft.route, syncRunners);
    rendered = { rules, runnerList, routeEditor };
    runAutomaticChange(handleChange);
    const hints = [
      createHint(rules.ruleset.about),
      rules.pool_parts.length > 0 && createHint(host.t("setup.pool_hint")),
    ];
    return [
      createElement("div", { class: "hl-setup-about" }, hints),
      runnerList.element,
      routeEditor.element,
      createSceneFields(runnerList.context, draft),
    ];
  }

  /** @param {SceneEdit[]} edits They address the result of `buildScene`. */
  function applyEdits(edits) {
    if (!rendered) return;
    const { rules } = rendered;
    for (const edit of edits) applySceneEdit(draft, rules, edit);
    preserveFormState(body, () => setChildren(body, createStack(renderFields(rules))));
    handleChange();
  }

  function loadRuleset() {
    // Records the domains of the runners that were added under the outgoing ruleset.
    if (rendered) adaptDraft(draft, rendered.rules);
    rendered = undefined;
    const loadNumber = ++loadCount;
    const loadBody = () => enqueueTask(() => renderBody(() => loadNumber === loadCount));
    setChildren(body, renderAsync(host, loadBody));
  }

  /** Reloads the selected ruleset if its file, or one that it extends, has been saved since it was rendered. */
  async function reloadIfEdited() {
    const rules = rendered?.rules;
    if (!rules) return;
    const { digest } = await host.sendRequest("form", { ruleset: settings.ruleset });
    if (rendered?.rules === rules && digest !== rules.digest) loadRuleset();
  }

  /** Returns the scene to store, which depends on the ruleset's names and positions. */
  async function buildCompleteScene() {
    // If the ruleset has failed to load, this throws the reason.
    if (!rendered) await taskQueue;
    if (!rendered) throw new Error(host.t("setup.rules_pending"));
    return buildScene();
  }

  async function saveDraft() {
    const scene = await buildCompleteScene();
    const savedEditCount = editCount;
    /** @param {SceneVersion} savedVersion */
    function onSaved(savedVersion) {
      draft.loaded = savedVersion;
      draft.modified = editCount !== savedEditCount;
      storeDraft();
      setChildren(noticeContainer);
      setChildren(saveStatus, host.t("setup.saved", { name: savedVersion.name }));
    }
    return saveScene(host, element, { scene, loadedVersion: draft.loaded, onSaved });
  }

  async function startChase() {
    const { chase: chaseId } = await host.sendRequest("start", { scene: await buildCompleteScene() });
    isStarted = true;
    deleteSetupDraft(host, origin);
    return onStarted(chaseId);
  }

  const element = createForm(
    startChase,
    noticeContainer,
    createElement(
      "div",
      { class: "hl-setup-part" },
      createGrid(createField(host.t("setup.name"), nameInput), createField(host.t("setup.ruleset"), rulesetSelect)),
    ),
    body,
    preview.oddsElement,
    createElement(
      "div",
      { class: "hl-setup-start hl-stack hl-scope" },
      preview.errorElement,
      preview.summaryElement,
      createRow(
        createSubmitButton([createIcon("chevrons"), host.t("setup.start")]),
        createButton(host.t("setup.save"), saveDraft),
        saveStatus,
      ),
    ),
  );
  rulesetSelect.addEventListener("input", () => {
    settings.ruleset = rulesetSelect.value;
    loadRuleset();
  });
  // Enter in a text input must not start an incomplete chase.
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  element.addEventListener("input", handleChange);
  loadRuleset();

  return {
    element,
    buildScene,
    /** @param {Child} content Displayed above the form until the draft is saved. */
    showNotice(content) {
      setChildren(noticeContainer, createElement("div", { class: "hl-setup-part hl-setup-restored" }, content));
    },
    /** @param {RulesetSummary[]} rulesets */
    updateRulesets(rulesets) {
      if (JSON.stringify(rulesets) === JSON.stringify(currentRulesets)) return;
      currentRulesets = rulesets;
      setChildren(rulesetSelect, [...createRulesetSelect(rulesets, settings.ruleset).options]);
      rulesetSelect.value = settings.ruleset;
      // If the ruleset no longer loads, the preview displays the reason.
      reloadIfEdited().catch(preview.requestUpdate);
    },
    /** @param {RunnerRevision} revise Not called while a ruleset is loading. */
    reviseRunners(revise) {
      return enqueueTask(async () => {
        if (rendered && (await revise(rendered.rules, runners))) runAutomaticChange(refreshRunners);
      });
    },
    /**
     * @param {RunnerDraft[]} newRunners
     * @param {boolean} isAutomatic Prevents the addition from counting as an unsaved change.
     */
    addRunners(newRunners, isAutomatic) {
      insertRunners(runners, newRunners);
      if (isAutomatic) runAutomaticChange(syncRunners);
      else syncRunners();
    },
    swapSides() {
      for (const runner of runners.filter(({ side }) => side !== "neutral")) runner.side = getOppositeSide(runner.side);
      marks.clear();
      refreshRunners();
    },
  };
}
