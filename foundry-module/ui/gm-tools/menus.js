/** The menus of a chase and of a runner. Players get only the runner's menu, without the GM's items. */

import { openDynamicMenu } from "../components/dialog.js";
import { createLiveContent } from "../components/live-content.js";
import { findPrompt, NotApplicableError, trackRunner } from "../core/card-context.js";
import { exportFile } from "../core/files.js";
import { createConditionsForm } from "../forms/conditions-form.js";
import { createEdgePrompt, createMarkPrompt } from "../prompts/runner-pickers.js";
import { createAmendForm, getAmendableDeclaration } from "./amend-form.js";
import { createBonusForm } from "./bonus-form.js";
import { createGiveUpPage } from "./give-up-page.js";
import { createInvitePage } from "./invite-page.js";
import { createPositionForm } from "./position-form.js";
import { createRoutePage } from "./route-page.js";
import { createRulesReference } from "./rules-reference.js";
import { createAddRunnerForm, createEditRunnerForm } from "./runner-forms.js";
import { createSceneForm } from "./scene-form.js";
import { createSheetForm } from "./sheet-form.js";
import { createSwapPage } from "./swap-form.js";
import { createTargetRowsForm } from "./target-rows-form.js";
import { createTeamsPage } from "./teams-page.js";

/** @import { Form } from "../../protocol.js" */
/** @import { MenuItems } from "../components/dialog.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Child } from "../core/dom.js" */

/**
 * Opens a menu whose items follow the chase.
 * @param {CardContext} card
 * @param {string} title
 * @param {(rules: Form) => MenuItems} listItems Called at each `card.version`.
 * @throws {Error} If the host is offline.
 */
function openLiveMenu(card, title, listItems) {
  const { host } = card;
  if (host.offlineReason !== null) throw new Error(host.offlineReason);
  const loadItems = async () => listItems(await card.loadRules());
  openDynamicMenu(host, card.element, title, (renderItems) => createLiveContent(card, loadItems, renderItems));
}

/**
 * Renders a prompt that selects a runner, for as long as the chase offers that prompt.
 * @template RunnerPrompt
 * @param {CardContext} card
 * @param {() => RunnerPrompt | undefined} getPrompt
 * @param {(prompt: RunnerPrompt) => Child} render
 */
function createLivePrompt(card, getPrompt, render) {
  function loadPrompt() {
    const prompt = getPrompt();
    if (!prompt) throw new NotApplicableError(card.host.t("tool.between_turns"));
    // `runners` is included so that a change to them causes a re-render.
    return { prompt, runners: card.view.runners.map(({ id, name, status }) => [id, name, status]) };
  }
  return createLiveContent(card, loadPrompt, ({ prompt }) => render(prompt));
}

/** @param {CardContext} card */
export function openChaseMenu(card) {
  const { host } = card;
  const getEdgePrompt = () => findPrompt(card, "edge");
  openLiveMenu(card, host.t("card.tools"), (rules) => [
    getAmendableDeclaration(card.view) && {
      label: host.t("tool.amend"),
      page: (close) => createAmendForm(card, close),
    },
    getEdgePrompt() && {
      label: rules.vocabulary.edge,
      page: (close) => createLivePrompt(card, getEdgePrompt, (prompt) => createEdgePrompt(card, prompt, close)),
    },
    { label: rules.vocabulary.route, page: () => createRoutePage(card) },
    rules.team_styles.length > 0 && { label: host.t("team.teams"), page: () => createTeamsPage(card) },
    { label: host.t("tool.scene"), page: (close) => createSceneForm(card, close) },
    rules.consequences.some(({ scene }) => scene) && {
      label: host.t("tool.scene_conditions"),
      page: (close) => createConditionsForm(card, null, close),
    },
    rules.uses_target && { label: host.t("tool.rows"), page: (close) => createTargetRowsForm(card, null, close) },
    { label: host.t("tool.add"), page: (close) => createAddRunnerForm(card, close) },
    { label: host.t("tool.swap"), page: (close) => createSwapPage(card, close) },
    { label: host.t("tool.read_rules"), page: () => createRulesReference(card) },
    { label: host.t("tool.export_log"), action: () => exportFile(host, { format: "markdown", audience: "players" }) },
    { label: host.t("tool.export_gm_log"), action: () => exportFile(host, { format: "markdown", audience: "gm" }) },
    { label: host.t("tool.export"), action: () => exportFile(host, { format: "json" }) },
  ]);
}

/**
 * @param {CardContext} card
 * @param {number} runnerId
 */
export function openRunnerMenu(card, runnerId) {
  const { host } = card;
  const getRunner = trackRunner(card, runnerId);
  const getMarkPrompt = () => findPrompt(card, "mark", runnerId);
  /** @param {"edge" | "remove"} commandName */
  const createAction = (commandName) => () => host.sendCommand({ do: commandName, runner: runnerId });

  /**
   * @param {Form} rules
   * @param {boolean} isRunning
   * @returns {MenuItems}
   */
  const listEditItems = (rules, isRunning) => [
    { label: host.t("tool.edit"), page: (close) => createEditRunnerForm(card, runnerId, close) },
    isRunning &&
      rules.movement !== "none" && {
        label: host.t("route.position"),
        page: (close) => createPositionForm(card, runnerId, close),
      },
    { label: host.t("tool.sheet"), page: (close) => createSheetForm(card, runnerId, close) },
    rules.consequences.some(({ scene }) => !scene) && {
      label: host.t("tool.conditions"),
      page: (close) => createConditionsForm(card, runnerId, close),
    },
    isRunning && { label: host.t("tool.boon"), page: (close) => createBonusForm(card, runnerId, close) },
    rules.uses_target &&
      getRunner().side !== "neutral" && {
        label: host.t("tool.rows"),
        page: (close) => createTargetRowsForm(card, runnerId, close),
      },
    !host.playerNames && { label: host.t("tool.invite_one"), page: () => createInvitePage(card, runnerId) },
  ];

  openLiveMenu(card, getRunner().name, (rules) => {
    const { vocabulary } = card.view;
    const runner = getRunner();
    const isRunning = runner.status === "running";
    const canReceiveEdge = isRunning && !runner.edge && runner.side !== "neutral" && findPrompt(card, "edge");
    return [
      canReceiveEdge && { label: vocabulary.give_edge, action: createAction("edge") },
      getMarkPrompt() && {
        label: vocabulary.mark,
        page: (close) => createLivePrompt(card, getMarkPrompt, (prompt) => createMarkPrompt(card, prompt, close)),
      },
      ...(host.isGm ? listEditItems(rules, isRunning) : []),
      isRunning && { label: vocabulary.give_up, page: (close) => createGiveUpPage(card, runnerId, close) },
      host.isGm && { label: host.t("tool.remove"), action: createAction("remove") },
    ];
  });
}
