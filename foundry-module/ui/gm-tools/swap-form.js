/** The GM's forms for swapping a chase to another ruleset, with a preview of the new targets. */

import {
  bindInput,
  createField,
  createForm,
  createSelect,
  createSubmitButton,
  EMPTY_CHOICE,
} from "../components/controls.js";
import { createDisclosure, createFieldset, createHint, createLineList, createStack } from "../components/layout.js";
import { createReasonList } from "../components/reasons.js";
import { createErrorMessage, getErrorCode } from "../core/actions.js";
import { createDebouncedRequest } from "../core/debounce.js";
import { createElement, setChildren } from "../core/dom.js";
import { preserveFormState } from "../core/focus.js";
import { filterDeclared } from "../core/names.js";
import { createEditor } from "../forms/editor.js";
import { createValueFields } from "../forms/value-fields.js";
import { filterFieldsByKind, filterValuesByKind } from "../forms/values.js";

/** @import { Swap, SwapPreview, SwapRunner } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Values } from "../forms/values.js" */

/**
 * Returns a select of the other playable rulesets, followed by the swap form of the selected one.
 * @param {CardContext} card
 * @param {() => void} onDone Called after a successful swap.
 */
export async function createSwapPage(card, onDone) {
  const { host } = card;
  const { rulesets } = await host.sendRequest("lobby");
  const loadValues = () => ({ ruleset: "" });

  return createEditor(card, "swap", loadValues, ({ rules, values, createSection, onChange }) => {
    const otherRulesets = rulesets.filter(({ name, playable }) => playable && name !== rules.ruleset.name);
    const formContainer = createStack();
    /**
     * A deselected form is hidden and not removed, so that closing the dialog discards its draft too.
     * @type {Map<string, HTMLElement>}
     */
    const formsByRuleset = new Map();
    onChange(() => {
      const selectedName = values.ruleset;
      if (otherRulesets.some(({ name }) => name === selectedName) && !formsByRuleset.has(selectedName)) {
        formsByRuleset.set(selectedName, formContainer.appendChild(createSwapForm(card, selectedName, onDone)));
      }
      for (const [name, form] of formsByRuleset) form.hidden = name !== selectedName;
    });

    function renderSelect() {
      const select = createSelect([EMPTY_CHOICE, ...otherRulesets], null);
      return createField(host.t("tool.swap_to"), bindInput(values, "ruleset", select));
    }

    return [createSection(null, renderSelect), createHint(host.t("tool.swap_hint")), formContainer];
  });
}

/**
 * Returns the inputs of the fields that the new ruleset needs, with each runner's target before and after the swap.
 * @param {CardContext} card
 * @param {string} rulesetName May be the chase's own ruleset, to swap to its latest version.
 * @param {() => void} onDone Called after a successful swap.
 */
export function createSwapForm(card, rulesetName, onDone) {
  const { host } = card;
  /** @param {Swap} command */
  const requestPreview = (command) => host.sendRequest("preview_swap", { command });

  /** The preview of a command without values lists the fields of the new ruleset and their defaults. */
  async function loadValues() {
    const preview = await requestPreview({ do: "swap", ruleset: rulesetName });
    const { digest, ruleset, fields, scene_fields, values: sceneDefaults } = preview;
    const runners = preview.runners.map(({ id, name, values }) => ({ id, name, defaults: values }));
    return {
      schema: { digest, about: ruleset.about, fields, scene_fields, sceneDefaults, runners },
      circumstances: /** @type {Values} */ ({}),
      runnerValues: /** @type {Record<number, Values>} */ ({}),
    };
  }

  return createEditor(card, `swap-${rulesetName}`, loadValues, ({ values, createSection, onChange, reloadBase }) => {
    const messageContainer = createElement("div");
    /**
     * The element that displays the change of each runner's target, by runner id.
     * @type {Map<number, HTMLElement>}
     */
    const targetContainers = new Map();
    /** The digest of the ruleset whose targets are displayed. It is empty until the first preview arrives. */
    let displayedDigest = "";

    /** @returns {Swap} */
    function buildCommand() {
      const { fields, scene_fields, runners } = values.schema;
      return {
        do: "swap",
        ruleset: rulesetName,
        circumstances: filterDeclared(scene_fields, values.circumstances),
        runners: runners.map(({ id }) => ({
          runner: id,
          traits: filterValuesByKind(fields, "trait", values.runnerValues[id]),
          circumstances: filterValuesByKind(fields, "circumstance", values.runnerValues[id]),
        })),
      };
    }

    /** @param {{ id: number, name: string, defaults: Values }} runner */
    function createRunnerFieldset({ id, name, defaults }) {
      const circumstanceFields = filterFieldsByKind(values.schema.fields, "circumstance");
      const traitFields = filterFieldsByKind(values.schema.fields, "trait");
      values.runnerValues[id] ??= {};
      const runnerValues = values.runnerValues[id];
      if (!targetContainers.has(id)) targetContainers.set(id, createElement("div"));
      const fieldset = createFieldset(
        name,
        targetContainers.get(id),
        circumstanceFields.length > 0 && createValueFields(circumstanceFields, runnerValues, defaults),
        traitFields.length > 0 &&
          createDisclosure(host.t("setup.traits"), () => createValueFields(traitFields, runnerValues, defaults)),
      );
      fieldset.classList.add("hl-seat");
      return fieldset;
    }

    function renderInputs() {
      const { about, scene_fields, sceneDefaults, runners } = values.schema;
      return [
        createHint(about),
        scene_fields.length > 0 && createValueFields(scene_fields, values.circumstances, sceneDefaults),
        runners.map(createRunnerFieldset),
      ];
    }

    /** @param {SwapPreview} preview */
    function showPreview(preview) {
      if (preview.digest !== values.schema.digest) return reloadBase();
      displayedDigest = preview.digest;
      for (const runner of preview.runners) {
        const container = targetContainers.get(runner.id);
        if (container) preserveFormState(container, () => setChildren(container, createTargetChange(card, runner)));
      }
      setChildren(messageContainer, createLineList(preview.notes));
    }

    async function submitSwap() {
      try {
        await host.sendCommand({ ...buildCommand(), digest: displayedDigest || values.schema.digest });
        onDone();
      } catch (error) {
        if (getErrorCode(error) === "preview_outdated") await reloadBase();
        throw error;
      }
    }

    const showError = (/** @type {unknown} */ error) => setChildren(messageContainer, createErrorMessage(error));
    onChange(createDebouncedRequest(() => requestPreview(buildCommand()), showPreview, showError));
    const submitButton = createSubmitButton(host.t("tool.swap_now"));
    const form = createForm(submitSwap, messageContainer, createSection(null, renderInputs), submitButton);
    // The engine announces a save only of the chase's own ruleset. The GM edits any other in a different window, so
    // the form reloads when this window regains the focus.
    const { defaultView } = card.element.ownerDocument;
    const handleFocus = () =>
      form.isConnected ? reloadBase() : defaultView?.removeEventListener("focus", handleFocus);
    defaultView?.addEventListener("focus", handleFocus);
    return form;
  });
}

/**
 * Returns a disclosure that shows a runner's target before and after the swap, and expands to the new reasons.
 * Returns null if the runner has no target under the new ruleset.
 * @param {CardContext} card
 * @param {SwapRunner} runner
 */
function createTargetChange({ host, view: { vocabulary } }, { total, before, after, reasons }) {
  if (after === null) return null;
  const summary = createElement(
    "span",
    { class: "hl-change" },
    `${vocabulary.target}: ${before ?? EMPTY_CHOICE.label} → `,
    createElement("b", null, after),
    ` · ${vocabulary.total}: ${total}`,
  );
  return createDisclosure(summary, () => createReasonList(host, reasons));
}
