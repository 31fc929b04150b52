/** The inputs that say where a runner enters a running chase: their side, team and position. */

import { bindInput, createField, createSelect, EMPTY_CHOICE } from "../components/controls.js";
import { createElement, setChildren } from "../core/dom.js";
import { ALL_SIDES, getSideLabel, SIDES } from "../core/sides.js";
import { createPositionField, resolvePosition } from "./position-field.js";

/** @import { ChaseView, Form, RunnerSpec, Side } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/** @typedef {Pick<RunnerSpec, "side" | "team" | "position">} Placement */

/** @typedef {{ teams: { name: string, side: Side }[], locations: { id: number, name: string }[] }} PlacementOptions */

/**
 * Returns the teams that are still running, and the locations.
 * @param {ChaseView} view
 * @returns {PlacementOptions}
 */
export function getPlacementOptions({ teams, runners, route }) {
  const runningTeams = teams.filter(({ name }) =>
    runners.some(({ team, status }) => team === name && status === "running"),
  );
  return {
    teams: runningTeams.map(({ name, side }) => ({ name, side })),
    locations: (route?.locations ?? []).map(({ id, name }) => ({ id, name })),
  };
}

/**
 * @param {PlacementOptions} options
 * @param {Placement} draft
 */
function findSelectedTeam({ teams }, draft) {
  return teams.find(({ name, side }) => name === draft.team && side === draft.side);
}

/**
 * Returns the fields of an `add` command as the inputs display them. A member starts at their team's position.
 * @param {Form} rules
 * @param {PlacementOptions} options
 * @param {Placement} draft
 * @returns {Placement}
 */
export function resolvePlacement(rules, options, draft) {
  const team = findSelectedTeam(options, draft)?.name ?? null;
  const position = team === null ? resolvePosition(rules, options.locations, draft.position ?? null) : null;
  return { side: draft.side, team, position };
}

/**
 * Returns fields for a grid. Those of the team and the position are present only where they apply.
 * @param {Host} host
 * @param {Form} rules
 * @param {PlacementOptions} options
 * @param {Placement} draft The inputs mutate it.
 * @param {string} [sideLabel]
 */
export function createPlacementFields(host, rules, options, draft, sideLabel = host.t("setup.side")) {
  const { vocabulary } = rules;
  const sides = rules.uses_hazards ? ALL_SIDES : SIDES;
  const sideChoices = sides.map((side) => ({ name: side, label: getSideLabel(vocabulary, side) }));
  const sideSelect = bindInput(draft, "side", createSelect(sideChoices, null));
  const teamSelect = bindInput(draft, "team", createElement("select"));
  const teamField = createField(vocabulary.team, teamSelect);
  const positionField = createPositionField(host, rules, options.locations, draft, true);

  function renderDependentFields() {
    const choices = options.teams.filter(({ side }) => side === draft.side).map(({ name }) => ({ name, label: name }));
    setChildren(teamSelect, [...createSelect([EMPTY_CHOICE, ...choices], null).options]);
    teamSelect.value = findSelectedTeam(options, draft)?.name ?? "";
    teamField.hidden = choices.length === 0;
    positionField?.toggleAttribute("hidden", teamSelect.value !== "");
  }

  for (const select of [sideSelect, teamSelect]) select.addEventListener("input", renderDependentFields);
  renderDependentFields();
  return [createField(sideLabel, sideSelect), teamField, positionField];
}
