/** Compares two rulesets, and shows a heat map of each and one of their difference. */

import { createButton, createField, createSelect } from "../../ui/components/controls.js";
import { createHint, createRow } from "../../ui/components/layout.js";
import { createElement, setChildren } from "../../ui/core/dom.js";
import { createDuelFields } from "./duel-fields.js";
import { createHeatMap, formatChance, formatDifference, hasRoughCell } from "./heat-map.js";
import { setRulesetOptions } from "./ruleset-select.js";

/** @import { Comparison, RulesetSummary, SceneSummary } from "../../protocol.js" */
/** @import { UserSession } from "../host.js" */

/**
 * @param {UserSession} session
 * @param {AbortSignal} pageSignal Cancels a comparison when the page is left.
 * @param {(names: string[]) => (() => Promise<unknown>) | null} getSaveAction Returns a function that saves the unsaved
 * changes of the rulesets `names`, or null if they have none. The engine compares only saved files.
 */
export function createBalancePanel({ client, t }, pageSignal, getSaveAction) {
  /** @type {RulesetSummary[]} */
  let rulesets = [];
  /** The version of each ruleset that the displayed maps were computed from. @type {Map<string, string | undefined>} */
  let comparedVersions = new Map();
  /** @type {AbortController | undefined} */
  let comparisonController;
  let sceneChoicesKey = "";

  const firstSelect = createElement("select", { onchange: updateButtonLabel });
  const secondSelect = createElement("select", { onchange: updateControls });
  const sceneSelect = createElement("select", { onchange: toggleDuelFields });
  const duelFields = createDuelFields(t);
  const compareButton = createButton("", compareRulesets, { class: "hl-main" });
  const cancelButton = createButton(t("compare.cancel"), () => comparisonController?.abort(), { hidden: true });
  const progressBar = createElement("progress", { "aria-label": t("workshop.comparing"), hidden: true });
  const staleNotice = createElement("p", { class: "hl-ws-stale", role: "status" });
  const resultContainer = createElement("div", { class: "hl-stack" });
  const element = createElement(
    "section",
    { class: "hl-ws-balance hl-ws-panel hl-stack hl-scope", "aria-label": t("workshop.balance") },
    createElement("h3", null, t("workshop.balance")),
    createHint(t("workshop.balance_about")),
    createElement(
      "div",
      { class: "hl-ws-fields" },
      createField(t("workshop.first"), firstSelect),
      createField(t("workshop.second"), secondSelect),
      createField(t("compare.scene"), sceneSelect),
    ),
    duelFields.element,
    createRow(compareButton, cancelButton),
    progressBar,
    staleNotice,
    resultContainer,
  );

  /** @param {string} name */
  const getVersion = (name) => rulesets.find((ruleset) => ruleset.name === name)?.version;

  function updateButtonLabel() {
    const needsSave = getSaveAction([firstSelect.value, secondSelect.value]);
    compareButton.textContent = t(needsSave ? "workshop.save_compare" : "workshop.compare");
  }

  /** Shows the fields that the second ruleset declares. */
  async function loadDuelFields() {
    const ruleset = secondSelect.value;
    const form = await client.request("form", { ruleset });
    if (ruleset === secondSelect.value) duelFields.setForm(form);
  }

  function updateControls() {
    updateButtonLabel();
    // A ruleset that does not compile keeps its previous fields. `compareRulesets` reports the error.
    loadDuelFields().catch(() => {});
  }

  /** Returns the fields of a `compare` request that describe its scene. */
  async function loadSceneFields() {
    if (sceneSelect.value !== "") {
      return { scene: await client.request("scene", JSON.parse(sceneSelect.value)), whole_scene: true };
    }
    await loadDuelFields();
    return { scene: duelFields.getScene() };
  }

  async function compareRulesets() {
    const [first, second] = [firstSelect.value, secondSelect.value];
    comparisonController = new AbortController();
    const signal = AbortSignal.any([comparisonController.signal, pageSignal]);
    let hasResult = false;
    /** @param {Comparison} comparison */
    function showComparison(comparison) {
      renderComparison(comparison);
      if (!hasResult) resultContainer.scrollIntoView({ block: "nearest" });
      hasResult = true;
    }
    progressBar.removeAttribute("value");
    progressBar.hidden = cancelButton.hidden = false;
    try {
      await getSaveAction([first, second])?.();
      const fields = { first, second, ...(await loadSceneFields()) };
      staleNotice.textContent = "";
      setChildren(resultContainer);
      const comparison = await client.request("compare", fields, {
        signal,
        onProgress({ done, of, partial }) {
          // By now the lobby has announced the version that was just saved.
          if (!hasResult) comparedVersions = new Map([first, second].map((name) => [name, getVersion(name)]));
          Object.assign(progressBar, { max: of, value: done });
          showComparison(partial);
        },
      });
      showComparison(comparison);
    } catch (error) {
      if (!signal.aborted) throw error;
      if (hasResult) staleNotice.textContent = t("compare.cancelled");
    } finally {
      if (cancelButton.matches(":focus")) compareButton.focus();
      progressBar.hidden = cancelButton.hidden = true;
    }
  }

  /** @param {Comparison} comparison */
  function renderComparison(comparison) {
    const { first, second, difference, assumes, whole_scene: isWholeScene } = comparison;
    setChildren(
      resultContainer,
      createElement("p", null, t(isWholeScene ? "compare.whole_legend" : "workshop.legend")),
      createElement(
        "div",
        { class: "hl-ws-maps" },
        createHeatMap(t, comparison, first, formatChance),
        createHeatMap(t, comparison, second, formatChance),
        createHeatMap(t, comparison, difference, formatDifference),
      ),
      [first, second, difference].some(hasRoughCell) && createHint(t("compare.rough_legend")),
      createHint(assumes),
    );
  }

  function toggleDuelFields() {
    duelFields.element.hidden = sceneSelect.value !== "";
  }

  return {
    element,
    updateButtonLabel,

    /** Updates both selects, and marks the maps as stale if their rulesets changed. @param {RulesetSummary[]} summaries */
    setRulesets(summaries) {
      rulesets = summaries;
      // The user's own ruleset stays selectable while it does not compile. `compareRulesets` reports the error.
      const selectableRulesets = rulesets.filter(({ own, playable }) => own || playable);
      for (const select of [firstSelect, secondSelect]) setRulesetOptions(select, selectableRulesets, t);
      const isStale = comparedVersions.entries().some(([name, version]) => getVersion(name) !== version);
      if (isStale) staleNotice.textContent = t("workshop.stale");
      updateControls();
    },

    /** Lists `scenes` after the duel. The selection stays if it is still listed. @param {SceneSummary[]} scenes */
    setScenes(scenes) {
      const choices = [
        { name: "", label: t("compare.duel") },
        ...scenes.map(({ name, prepared, label, ruleset }) => ({
          name: JSON.stringify({ name, prepared }),
          label,
          group: ruleset.label,
        })),
      ];
      if (JSON.stringify(choices) === sceneChoicesKey) return;
      sceneChoicesKey = JSON.stringify(choices);
      const newSelect = createSelect(choices, sceneSelect.value);
      const { value } = newSelect;
      setChildren(sceneSelect, [...newSelect.children]);
      sceneSelect.value = value;
      toggleDuelFields();
    },

    /**
     * Selects the rulesets to compare. A name that is not selectable leaves its select unchanged.
     * @param {(string | undefined)[]} firstCandidates Names for the first select, in order of preference.
     * @param {string} secondName
     */
    selectRulesets(firstCandidates, secondName) {
      /** @param {string | undefined} name */
      const isSelectable = (name) => [...firstSelect.options].some(({ value }) => value === name);
      firstSelect.value = firstCandidates.find(isSelectable) ?? firstSelect.value;
      if (isSelectable(secondName)) secondSelect.value = secondName;
      updateControls();
    },
  };
}
