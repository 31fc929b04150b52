/** The runners of a set-up form, in one column for each side, with the members of each team in a box. */

import { createButton } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createRow } from "../components/layout.js";
import { createElement } from "../core/dom.js";
import { preserveFocus } from "../core/focus.js";
import { reconcileChildren } from "../core/reconcile.js";
import { ALL_SIDES, getOppositeSide, getPluralSideLabel, getSideLabel, SIDES } from "../core/sides.js";
import { duplicateRunner, getEffectiveName } from "./runner-drafts.js";
import { createRunnerRow } from "./runner-row.js";
import { createTeamBox } from "./team-box.js";
import { assignTeam, findTeam, formPack, listMembers, listTeams, uniteSide } from "./team-drafts.js";

/** @import { Form, RunnerView, Side } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */
/** @import { KeyedChild } from "../core/reconcile.js" */
/** @import { RunnerDraft } from "../forms/runner-draft.js" */
/** @import { RouteDraft } from "./route-drafts.js" */
/** @import { SetupDraft } from "./setup-draft.js" */
/** @import { SetupOptions } from "./setup-form.js" */
/** @import { TeamDraft } from "./team-drafts.js" */

/**
 * What the rows and selects of a runner list share.
 * @typedef {object} RunnerListContext
 * @property {Host} host
 * @property {Form} rules
 * @property {RunnerDraft[]} runners
 * @property {TeamDraft[]} teams Empty under a ruleset without teams, whatever the draft has.
 * @property {Map<RunnerDraft, RunnerDraft>} marks Each pursuer's prey.
 * @property {RouteDraft} route
 * @property {HTMLElement} element The list. It fires `input` whenever one of the four properties above changes.
 * @property {SetupOptions["renderRunnerExtras"]} renderRunnerExtras
 */

/**
 * @param {Host} host
 * @param {Form} rules
 * @param {Pick<SetupDraft, "runners" | "teams" | "marks" | "route">} draft The list mutates the first three in place.
 * @param {SetupOptions["renderRunnerExtras"]} [renderRunnerExtras]
 */
export function createRunnerList(host, rules, draft, renderRunnerExtras) {
  const { runners, marks, route } = draft;
  const { vocabulary } = rules;
  const hasTeams = rules.team_styles.length > 0;
  /** @type {Map<RunnerDraft, ReturnType<typeof createRunnerRow> & { id: number }>} */
  const rows = new Map();
  /** @type {Map<TeamDraft, ReturnType<typeof createTeamBox>>} */
  const teamBoxes = new Map();
  const hasHazards = rules.uses_hazards || runners.some(({ side }) => side === "neutral");
  const columns = new Map((hasHazards ? ALL_SIDES : SIDES).map((side) => [side, createColumn(side)]));
  const columnElements = [...columns.values()].map((column) => column.element);
  const element = createElement("div", { class: "hl-sides" }, columnElements);
  const teams = hasTeams ? draft.teams : [];
  /** @type {RunnerListContext} */
  const context = { host, rules, runners, teams, marks, route, element, renderRunnerExtras };

  /** @param {Side} side */
  function createColumn(side) {
    const heading = createElement("h3", { class: "hl-label" }, getPluralSideLabel(vocabulary, side));
    const rowList = createElement("ul");
    const sideLabel = getSideLabel(vocabulary, side);
    const addButton = createButton([createIcon("plus"), sideLabel], () => addRunner({ name: "", side }), {
      class: "hl-quiet",
      "aria-label": host.t("setup.add", { side: sideLabel }),
    });
    const uniteButton = createButton([createIcon("team"), host.t(`team.unite.${side}`)], () => {
      uniteSide(context, side);
      refreshRows();
      rowList.querySelector("input")?.focus();
    });
    const buttons = createRow(addButton, uniteButton);
    const element = createElement("div", { class: `hl-side hl-${side}` }, heading, rowList, buttons);
    return { element, rowList, addButton, uniteButton };
  }

  /**
   * @param {RunnerDraft} runner
   * @returns {KeyedChild}
   */
  function getRowChild(runner) {
    const actions = {
      onDuplicate: () => copyRunner(runner),
      onFormPack: () => packRunner(runner),
      onTeamChange: () => refreshRows(),
      onChangeSide: () => changeSide(runner),
      onRemove: () => removeRunner(runner),
    };
    const row = rows.get(runner) ?? { ...createRunnerRow(context, runner, actions), id: rows.size };
    rows.set(runner, row);
    return [row.id, () => row.element];
  }

  /**
   * @param {TeamDraft} team
   * @returns {KeyedChild}
   */
  function getTeamChild(team) {
    const box = teamBoxes.get(team) ?? createTeamBox(context, team, () => dissolveTeam(team));
    teamBoxes.set(team, box);
    box.renderName();
    reconcileChildren(box.memberList, listMembers(context, team).map(getRowChild));
    return [["team", team.id], () => box.element];
  }

  function renderColumns() {
    for (const [side, { rowList, uniteButton }] of columns) {
      const loneRunners = runners.filter((runner) => runner.side === side && !findTeam(context, runner));
      const children = [...listTeams(context, side).map(getTeamChild), ...loneRunners.map(getRowChild)];
      reconcileChildren(rowList, children);
      uniteButton.hidden = !hasTeams || children.length < 2;
    }
  }

  /** Adds, removes and moves rows to match `runners`, and fires `input`. */
  function syncRows() {
    preserveFocus(element, renderColumns);
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /**
   * Re-renders the rows of `changedRunners`, and then calls `syncRows`.
   * @param {RunnerDraft[]} [changedRunners]
   */
  function refreshRows(changedRunners = runners) {
    for (const runner of changedRunners) rows.get(runner)?.refreshContent();
    syncRows();
  }

  /** @param {RunnerDraft} runner */
  function addRunner(runner) {
    runners.push(runner);
    syncRows();
    rows.get(runner)?.focusName();
  }

  /** @param {RunnerDraft} runner */
  function copyRunner(runner) {
    assignTeam(draft, [duplicateRunner(runners, runner)], findTeam(draft, runner));
    rows.get(runner)?.refreshName();
    syncRows();
  }

  /** @param {RunnerDraft} runner */
  function packRunner(runner) {
    formPack(context, runner);
    refreshRows();
    rows.get(runner)?.focusName();
  }

  /** @param {TeamDraft} team */
  function dissolveTeam(team) {
    const members = listMembers(context, team);
    assignTeam(context, members, undefined);
    refreshRows();
    rows.get(members[0])?.focusName();
  }

  /** @param {RunnerDraft} runner */
  function removeRunner(runner) {
    runners.splice(runners.indexOf(runner), 1);
    syncRows();
    columns.get(runner.side)?.addButton.focus();
  }

  /** @param {RunnerDraft} runner */
  function changeSide(runner) {
    runner.side = getOppositeSide(runner.side);
    assignTeam(draft, [runner], undefined);
    refreshRows([runner]);
    rows.get(runner)?.focusName();
  }

  renderColumns();
  return {
    element,
    context,
    syncRows,
    refreshRows,
    /** @param {RunnerView[]} runnerViews From a preview of the scene. They are matched to the rows by name. */
    showTargets(runnerViews) {
      for (const [runner, row] of rows) {
        const name = getEffectiveName(vocabulary, runners, runner);
        row.showTarget(runnerViews.find((view) => view.name === name));
      }
    },
  };
}
