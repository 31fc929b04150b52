/** The GM's form for a new or an existing team of a running chase. */

import {
  bindInput,
  createCheckbox,
  createField,
  createForm,
  createSelect,
  createSubmitButton,
  createTextInput,
} from "../components/controls.js";
import { openDialog } from "../components/dialog.js";
import { createFieldset, createGrid, createHint } from "../components/layout.js";
import { NotApplicableError } from "../core/card-context.js";
import { setChildren } from "../core/dom.js";
import { isSameName } from "../core/names.js";
import { getPluralSideLabel } from "../core/sides.js";
import { createEditor, sendChanges } from "../forms/editor.js";
import { createStyleField, getUniqueTeamName } from "../forms/team-fields.js";

/** @import { Form, Side } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Editor } from "../forms/editor.js" */

/**
 * @typedef {object} TeamValues
 * @property {string} name
 * @property {string} style
 * @property {number | null} leader Null until one is selected.
 * @property {{ id: number, name: string, team: string | null }[]} candidates The running runners of the side.
 * @property {Record<number, boolean>} membership By runner id. Each is its own leaf, so that the draft overrides only
 *   the runners that the user changed.
 */

/**
 * @param {CardContext} card
 * @param {Side} side
 */
export function listRunningRunners({ view }, side) {
  return view.runners.filter((runner) => runner.side === side && runner.status === "running");
}

/**
 * Returns a name that no team of the chase has.
 * @param {CardContext} card
 * @param {Side} side
 */
export function proposeTeamName({ view }, side) {
  const usedNames = view.teams.map(({ name }) => name);
  return getUniqueTeamName(getPluralSideLabel(view.vocabulary, side), usedNames);
}

/**
 * @param {CardContext} card
 * @param {Side} side
 * @param {number[]} memberIds
 */
function loadCandidates(card, side, memberIds) {
  const candidates = listRunningRunners(card, side).map(({ id, name, team }) => ({ id, name, team }));
  return { candidates, membership: Object.fromEntries(candidates.map(({ id }) => [id, memberIds.includes(id)])) };
}

/**
 * Returns the fields of a `team` command. If the selected leader is not a member, the first member leads.
 * @param {TeamValues} values
 */
function buildCommandFields({ name, style, leader, candidates, membership }) {
  const members = candidates.map(({ id }) => id).filter((id) => membership[id]);
  return { name, style, members, leader: members.find((id) => id === leader) ?? members.at(0) ?? null };
}

/**
 * @param {CardContext} card
 * @param {Editor<TeamValues>} editor
 */
function createInputs({ host }, editor) {
  const { rules, values, createSection, onChange } = editor;
  const leaderSelect = createSelect([], null);
  leaderSelect.addEventListener("input", () => Object.assign(values, { leader: Number(leaderSelect.value) }));
  onChange(() => {
    const members = values.candidates.filter(({ id }) => values.membership[id]);
    const choices = members.map(({ id, name }) => ({ name: String(id), label: name }));
    setChildren(leaderSelect, [...createSelect(choices, null).options]);
    leaderSelect.selectedIndex = Math.max(
      0,
      members.findIndex(({ id }) => id === values.leader),
    );
  });

  function renderNameAndStyle() {
    const { field, description } = createStyleField(host, rules, values);
    const nameInput = bindInput(values, "name", createTextInput("", { required: true }));
    return [createField(host.t("team.name"), nameInput), field, description];
  }

  /** @param {TeamValues["candidates"][number]} candidate */
  function createMemberCheckbox({ id, name, team }) {
    const setMembership = (/** @type {boolean} */ checked) => Object.assign(values.membership, { [id]: checked });
    const otherTeam = team && !editor.base.membership[id] ? team : undefined;
    return createCheckbox(name, values.membership[id], setMembership, otherTeam);
  }

  return [
    createSection(["name", "style"], renderNameAndStyle),
    createSection(["candidates", "membership"], () =>
      createFieldset(host.t("team.members"), createGrid(values.candidates.map(createMemberCheckbox))),
    ),
    createField(rules.vocabulary.leader, leaderSelect),
    createHint(host.t("team.between_turns")),
  ];
}

/**
 * @param {CardContext} card
 * @param {Side} side
 */
export function openNewTeamEditor(card, side) {
  const { host } = card;

  /**
   * @param {Form} rules
   * @returns {TeamValues}
   */
  function loadValues({ team_styles: [defaultStyle] }) {
    if (!defaultStyle) throw new NotApplicableError(host.t("tool.turn_gone"));
    const name = proposeTeamName(card, side);
    return { name, style: defaultStyle.name, leader: null, ...loadCandidates(card, side, []) };
  }

  /** @param {TeamValues} values */
  function submitTeam(values) {
    const { name, ...fields } = buildCommandFields(values);
    // The same command would edit the existing team of that name.
    if (card.view.teams.some((team) => isSameName(team.name, name))) throw new Error(host.t("team.taken", { name }));
    return host.sendCommand({ do: "team", team: name, ...fields });
  }

  openDialog(host, card.element, host.t("team.new"), (closeDialog) =>
    createEditor(card, `new-team-${side}`, loadValues, (editor) =>
      createForm(
        () => submitTeam(editor.values).then(closeDialog),
        createInputs(card, editor),
        createSubmitButton(host.t("team.form_now")),
      ),
    ),
  );
}

/**
 * Opens a dialog that edits a team. While no team has `teamName`, the dialog says so and retains its draft.
 * @param {CardContext} card
 * @param {string} teamName
 */
export function openTeamEditor(card, teamName) {
  const { host } = card;

  /** @returns {TeamValues} */
  function loadValues() {
    const team = card.view.teams.find(({ name }) => name === teamName);
    if (!team) throw new NotApplicableError(host.t("team.gone", { name: teamName }));
    const { name, style, leader, side, members } = team;
    return { name, style: style.name, leader, ...loadCandidates(card, side, members) };
  }

  /** @param {Editor<TeamValues>} editor */
  function submitChanges({ base, values }) {
    const [before, after] = [base, values].map((each) => ({ team: teamName, ...buildCommandFields(each) }));
    return sendChanges(host, { do: "team", team: teamName }, before, after);
  }

  openDialog(host, card.element, `${card.view.vocabulary.team}: ${teamName}`, (closeDialog) =>
    createEditor(card, `team-${teamName}`, loadValues, (editor) =>
      createForm(
        () => submitChanges(editor).then(closeDialog),
        createInputs(card, editor),
        createSubmitButton(host.t("tool.apply")),
      ),
    ),
  );
}
