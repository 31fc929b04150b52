/** The select with which a runner in a set-up form joins, leaves or starts a team. */

import { createSelect, EMPTY_CHOICE } from "../components/controls.js";
import { createElement, setChildren } from "../core/dom.js";
import { assignTeam, findTeam, formTeam, getTeamNames, listTeams } from "./team-drafts.js";

/** @import { RunnerDraft } from "../forms/runner-draft.js" */
/** @import { RunnerListContext } from "./runner-list.js" */

const NEW_TEAM_VALUE = "new";

/**
 * Returns a select whose options follow the teams of the runner's side as they are edited.
 * @param {RunnerListContext} list
 * @param {RunnerDraft} runner
 * @param {{ onChange: () => void, signal: AbortSignal }} options `signal` stops the updates.
 */
export function createTeamSelect(list, runner, { onChange, signal }) {
  const select = createElement("select", { oninput: applySelection });

  function applySelection() {
    const team = list.teams.find(({ id }) => String(id) === select.value);
    if (select.value === NEW_TEAM_VALUE) formTeam(list, [runner]);
    else assignTeam(list, [runner], team);
    onChange();
  }

  function renderOptions() {
    const names = getTeamNames(list.rules.vocabulary, list);
    const choices = listTeams(list, runner.side).map((team) => ({ name: `${team.id}`, label: names.get(team) ?? "" }));
    const newTeamChoice = { name: NEW_TEAM_VALUE, label: list.host.t("team.new") };
    setChildren(select, [...createSelect([EMPTY_CHOICE, ...choices, newTeamChoice], null).options]);
    select.value = String(findTeam(list, runner)?.id ?? "");
  }

  list.element.addEventListener("input", renderOptions, { signal });
  renderOptions();
  return select;
}
