/** The form of a roll, a check or an action: its buttons, victim and choices, another pool, and real dice. */

import { createForm, createSelect } from "../components/controls.js";
import { createDisclosure, createHint } from "../components/layout.js";
import { createPlanDisclosure } from "../components/reasons.js";
import { createErrorMessage } from "../core/actions.js";
import { getRunnerName } from "../core/card-context.js";
import { subscribeToCard, subscribeToRedaction } from "../core/card-events.js";
import { createElement, setChildren } from "../core/dom.js";
import { preserveFormState } from "../core/focus.js";
import { reconcileChildren } from "../core/reconcile.js";
import { createRollButtons } from "./roll-buttons.js";
import { readRollDraft, requestPlan, resolveChoices, sendRoll, updateRollDraft } from "./roll-draft.js";
import { createChoiceList, createFacesField, createRollPoolFields } from "./roll-fields.js";
import { refreshRollSource } from "./roll-source.js";

/** @import { CheckOption, PlanView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { RollDraft } from "./roll-draft.js" */
/** @import { RollSource } from "./roll-source.js" */

/**
 * @param {CardContext} card
 * @param {RollSource} initialSource Determines the layout. The displayed plan follows the card's latest prompts.
 * @param {boolean} isPrimary Whether it is the user's next action.
 */
export function createRollForm(card, initialSource, isPrimary) {
  const { host } = card;
  const { runner: runnerId, action, draftKey } = initialSource;
  const getSource = () => refreshRollSource(card, initialSource);
  const getDraft = () => readRollDraft(card, getSource());
  const getPool = () => getDraft().pool ?? getSource().plan?.pool ?? "";
  const getVictimId = () => getDraft().victim ?? Number(getSource().command.victim ?? action?.victims[0]);
  const buttons = createRollButtons(host, initialSource, isPrimary, submitRoll);
  const choiceList = createChoiceList(host, getDraft, (choices) => updateDraft({ choices }));
  const planContainer = createElement("div");
  const facesField = createFacesField(card, runnerId, draftKey, (faces) => updateDraft({ faces }));
  const victimSelect = action && action.victims.length > 1 && createVictimSelect(action.label, action.victims);
  /** The JSON of the inputs of the plan that is displayed or being requested. */
  let planKey = "";

  /**
   * @param {string} actionLabel
   * @param {number[]} victimIds
   */
  function createVictimSelect(actionLabel, victimIds) {
    const choices = victimIds.map((victimId) => ({ name: `${victimId}`, label: getRunnerName(card, victimId) }));
    const select = createSelect(choices, null, {
      "aria-label": host.t("card.victim", { action: actionLabel }),
      "data-key": `${draftKey}-victim`,
      oninput: () => updateDraft({ victim: Number(select.value) }),
    });
    return select;
  }

  /** @param {Partial<RollDraft>} changes */
  function updateDraft(changes) {
    updateRollDraft(card, initialSource, changes);
    refreshForm();
  }

  /** @param {RollDraft} draft */
  function formatTitle({ faces }) {
    if (action) return [action.label, getRunnerName(card, getVictimId())].filter(Boolean).join(" → ");
    return host.t(faces.trim() ? "card.use_faces" : "card.roll", { name: getRunnerName(card, runnerId) });
  }

  function refreshForm() {
    const draft = getDraft();
    facesField.setText(draft.faces);
    if (victimSelect) victimSelect.value = String(getVictimId());
    buttons.setTitle(formatTitle(draft));
    const key = JSON.stringify([card.version, draft.pool, draft.victim, draft.choices]);
    if (key === planKey) return;
    planKey = key;
    refreshPlan(draft, () => key === planKey);
  }

  /** @param {PlanView | null} plan */
  function showPlan(plan) {
    buttons.setDetail([plan?.label, action?.cost_label].filter(Boolean).join(" · "));
    if (!plan) return;
    facesField.setHint(plan.faces_hint);
    preserveFormState(planContainer, () =>
      reconcileChildren(planContainer, [[plan, () => createPlanDisclosure(host, plan)]]),
    );
  }

  /**
   * Returns the checks of `source` with the dice that `draft` gives them. Their chances assume an empty draft, so they
   * are removed.
   * @param {RollSource} source
   * @param {RollDraft} draft
   */
  function requestChecks(source, draft) {
    const requests = source.checks.map(async (check) => {
      const checkDraft = { ...draft, pool: check.pool };
      const { choiceNames } = await resolveChoices(card, source, checkDraft);
      const plan = await requestPlan(host, source, checkDraft, choiceNames);
      return { ...check, dice_label: plan.label, chance: null };
    });
    return Promise.all(requests);
  }

  /**
   * @param {RollDraft} draft
   * @param {() => boolean} isLatest Returns false once the draft or the chase has changed again.
   */
  async function refreshPlan(draft, isLatest) {
    const source = getSource();
    const changesChecks = draft.victim !== null || Object.keys(draft.choices).length > 0;
    const usesSourcePlan = !source.plan || (draft.pool === null && !changesChecks);
    buttons.showChecks(source.checks, getPool());
    if (usesSourcePlan) showPlan(source.plan);
    else buttons.setDetail("…");
    if (source.isPending || (host.offlineReason !== null && !usesSourcePlan)) return;
    try {
      const resolved = await resolveChoices(card, source, draft);
      if (!isLatest()) return;
      choiceList.showChoices(resolved);
      const { choiceNames, basePlan } = resolved;
      const plan = choiceNames.length > 0 ? await requestPlan(host, source, draft, choiceNames) : basePlan;
      const checks = changesChecks ? await requestChecks(source, draft) : source.checks;
      if (!isLatest()) return;
      showPlan(plan);
      buttons.showChecks(checks, getPool());
    } catch (error) {
      if (isLatest()) setChildren(planContainer, createErrorMessage(error));
    }
  }

  /** @param {CheckOption} [check] The check that was clicked, if any. */
  async function submitRoll(check) {
    const [source, draft] = [getSource(), getDraft()];
    const hasChoices = Object.keys(draft.choices).length > 0;
    const resolved = hasChoices
      ? await resolveChoices(card, source, { ...draft, pool: check?.pool ?? draft.pool })
      : null;
    // An unavailable choice is dropped from a roll only after the form has reported it.
    if (resolved && !resolved.droppedLabels.every(choiceList.isReportedAsDropped))
      return choiceList.showChoices(resolved);
    const choiceNames = resolved?.choiceNames ?? [];
    if (check) await sendRoll(card, { ...source, command: check.command }, { ...draft, pool: null }, choiceNames);
    else await sendRoll(card, source, draft, choiceNames);
  }

  const renderPoolFields = () => createRollPoolFields(card, getPool, (pool) => updateDraft({ pool }));
  const initialDraft = getDraft();
  const poolOptions = { startsOpen: initialDraft.pool !== null };
  const element = createForm(
    submitRoll,
    buttons.element,
    victimSelect,
    createHint(action?.about),
    choiceList.element,
    createElement(
      "div",
      { class: "hl-folds" },
      planContainer,
      initialSource.allowsOtherPools && createDisclosure(host.t("card.another_pool"), renderPoolFields, poolOptions),
      initialSource.allowsFaces && facesField.createDisclosure(initialDraft.faces !== ""),
    ),
  );
  element.classList.add("hl-roll-form");
  subscribeToRedaction(card, element, () => setChildren(planContainer));
  subscribeToCard(card, element, refreshForm);
  refreshForm();
  return element;
}
