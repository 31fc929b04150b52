/** Converts a set-up draft to the scene that is sent to the engine. */

import { filterDeclared, findDeclared } from "../core/names.js";
import { sortBySide } from "../core/sides.js";
import { toLocationSpec } from "../forms/location-draft.js";
import { resolvePosition } from "../forms/position-field.js";
import { removeLocalData, toRunnerSpec } from "../forms/runner-draft.js";
import { listNamedLocations } from "./route-drafts.js";
import { getEffectiveName } from "./runner-drafts.js";
import { findTeam, getTeamNames, listMembers } from "./team-drafts.js";

/** @import { Form, Scene } from "../../protocol.js" */
/** @import { RunnerDraft } from "../forms/runner-draft.js" */
/** @import { SetupDraft } from "./setup-draft.js" */
/** @import { TeamDraft } from "./team-drafts.js" */

/**
 * @param {SetupDraft} draft
 * @param {Form | undefined} rules The scene omits whatever they do not declare. Undefined while they are loading.
 * @param {string} defaultName Used if the draft has no name.
 * @returns {Scene}
 */
export function convertDraftToScene(draft, rules, defaultName) {
  const { settings, runners, marks, route } = draft;
  const firstTurn = draft.turns[settings.ruleset];

  /** @param {RunnerDraft} runner */
  const getName = (runner) => (rules ? getEffectiveName(rules.vocabulary, runners, runner) : runner.name);

  /**
   * Returns null if `runner` is undefined or has been removed from the form.
   * @param {RunnerDraft | undefined} runner
   */
  const getReference = (runner) => (runner && runners.includes(runner) ? getName(runner) : null);

  /** @type {Map<TeamDraft | undefined, string>} */
  const teamNames = rules?.team_styles.length ? getTeamNames(rules.vocabulary, draft) : new Map();

  /**
   * A member has the position and the mark of their team's first member, which the form displays.
   * @param {RunnerDraft} runner
   */
  function buildRunner(runner) {
    const team = findTeam(draft, runner);
    const [representative] = team && teamNames.has(team) ? listMembers(draft, team) : [runner];
    const mark = marks.get(representative);
    return {
      ...(rules ? toRunnerSpec(rules, runner) : removeLocalData(runner)),
      name: getName(runner),
      mark: runner.side === "pursuer" && mark?.side === "prey" ? getReference(mark) : null,
      team: teamNames.get(team) ?? null,
      position: rules ? resolvePosition(rules, route.locations, representative.position ?? null) : null,
    };
  }

  /** @param {TeamDraft} team */
  function buildTeam(team) {
    const leader = getReference(listMembers(draft, team).find(({ isLeader }) => isLeader));
    return { name: teamNames.get(team) ?? "", style: team.style, leader };
  }

  const locations = rules ? listNamedLocations(rules.vocabulary, route) : route.locations;
  return {
    ...settings,
    name: settings.name?.trim() || defaultName,
    edge: !rules || rules.uses_edge ? getReference(draft.edge) : null,
    options: [...draft.options].filter((name) => !rules || findDeclared(rules.options, name)),
    conditions: [...draft.conditions].filter((name) => !rules || findDeclared(rules.consequences, name)),
    circumstances: rules ? filterDeclared(rules.scene_fields, settings.circumstances) : settings.circumstances,
    turn: firstTurn?.enabled ? firstTurn.terms : null,
    runner: sortBySide(runners).map(buildRunner),
    team: draft.teams.filter((team) => teamNames.has(team)).map(buildTeam),
    location: locations.map((location) => toLocationSpec(rules, location)),
  };
}
