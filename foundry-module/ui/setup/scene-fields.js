/** The inputs of a set-up form that apply to the whole scene. Each mutates the draft that it is given. */

import { bindInput, createCheckbox, createChecklist, createField, createSelect } from "../components/controls.js";
import { createDisclosure } from "../components/layout.js";
import { createElement } from "../core/dom.js";
import { createDeclarationFields, toDeclarationDraft } from "../forms/declaration-fields.js";
import { createSettingCheckboxes } from "../forms/settings-fields.js";
import { createValueFields } from "../forms/value-fields.js";
import { createRunnerSelect } from "./runner-select.js";

/** @import { Form, Named, RulesetSummary } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */
/** @import { RunnerListContext } from "./runner-list.js" */
/** @import { SetupDraft } from "./setup-draft.js" */

/**
 * Lists the playable rulesets. The selected one is always listed, so that the select never silently shows another.
 * @param {RulesetSummary[]} rulesets
 * @param {string} selectedName
 */
export function createRulesetSelect(rulesets, selectedName) {
  /** @type {Named[]} */
  const choices = rulesets.filter(({ name, playable }) => playable || name === selectedName);
  if (!choices.some(({ name }) => name === selectedName)) choices.push({ name: selectedName, label: selectedName });
  return createSelect(choices, selectedName);
}

/**
 * Returns the inputs of the Edge, the scene's circumstances, options and settings, and a disclosure with the rest.
 * @param {RunnerListContext} runnerList
 * @param {SetupDraft} draft
 */
export function createSceneFields(runnerList, draft) {
  const { host, rules } = runnerList;
  const valueGrid = createValueFields(rules.scene_fields, draft.settings.circumstances ?? {});
  if (rules.uses_edge) {
    const edgeSelect = createRunnerSelect(runnerList, {
      emptyLabel: host.t("setup.decide_later"),
      isCandidate: ({ side }) => side !== "neutral",
      getSelected: () => draft.edge,
      onSelect: (runner) => Object.assign(draft, { edge: runner }),
    });
    valueGrid.prepend(createField(rules.vocabulary.edge, edgeSelect));
  }
  return createElement(
    "div",
    { class: "hl-setup-part hl-stack" },
    valueGrid,
    createChecklist(rules.options, draft.options),
    createSettingCheckboxes(host, draft.settings),
    createDisclosure(host.t("setup.more"), () => createAdvancedFields(host, rules, draft)),
  );
}

/**
 * Returns the inputs of the scene's description, its conditions and its first turn.
 * @param {Host} host
 * @param {Form} rules
 * @param {SetupDraft} draft
 */
function createAdvancedFields(host, rules, { settings, conditions, turns }) {
  turns[settings.ruleset] ??= { enabled: false, terms: toDeclarationDraft(rules.terms) };
  const firstTurn = turns[settings.ruleset];
  const turnFields = createElement(
    "fieldset",
    { class: "hl-stack" },
    createDeclarationFields(host, rules, firstTurn.terms),
  );

  /** @param {boolean} isEnabled */
  function setTurnEnabled(isEnabled) {
    firstTurn.enabled = isEnabled;
    turnFields.hidden = !isEnabled;
    turnFields.disabled = !isEnabled;
  }

  setTurnEnabled(firstTurn.enabled);
  const sceneConditions = rules.consequences.filter(({ scene }) => scene);
  return [
    createField(host.t("setup.about"), bindInput(settings, "about", createElement("textarea", { rows: 2 }))),
    createChecklist(sceneConditions, conditions),
    createCheckbox(host.t("setup.first_turn"), firstTurn.enabled, setTurnEnabled),
    turnFields,
  ];
}
