/** Operations on the teams that a set-up form edits. A runner belongs to the team whose `id` is its `teamId`. */

import { isSameName } from "../core/names.js";
import { getPluralSideLabel } from "../core/sides.js";
import { getUniqueTeamName } from "../forms/team-fields.js";
import { duplicateRunner, getNameStem } from "./runner-drafts.js";

/** @import { Side, TeamSpec, Vocabulary } from "../../protocol.js" */
/** @import { RunnerDraft, ValueHistory } from "../forms/runner-draft.js" */
/** @import { SetupDraft } from "./setup-draft.js" */

/** @typedef {{ id: number, name: string, style: string | null, valueHistory?: ValueHistory }} TeamDraft */

/** @typedef {Pick<SetupDraft, "runners" | "teams" | "marks">} Roster Each operation mutates these in place. */

/**
 * Returns the drafts of `specs`, and records each runner's membership in that runner.
 * @param {TeamSpec[]} specs
 * @param {Omit<Roster, "teams">} roster
 * @returns {TeamDraft[]}
 */
export function createTeamDrafts(specs, roster) {
  return specs.map(({ name, style = null, leader }, id) => {
    const members = roster.runners.filter(({ team }) => team && isSameName(team, name));
    for (const member of members) {
      Object.assign(member, { teamId: id, isLeader: !!leader && isSameName(leader, member.name) });
    }
    shareTeamValues(roster, members);
    return { id, name, style };
  });
}

/**
 * @param {Pick<Roster, "runners">} roster
 * @param {TeamDraft} team
 */
export function listMembers({ runners }, team) {
  return runners.filter(({ teamId }) => teamId === team.id);
}

/**
 * @param {Pick<Roster, "teams">} roster
 * @param {RunnerDraft} runner
 */
export function findTeam({ teams }, runner) {
  return teams.find(({ id }) => id === runner.teamId);
}

/**
 * Returns the teams that have a member, on `side` if it is given.
 * @param {Omit<Roster, "marks">} roster
 * @param {Side} [side]
 */
export function listTeams(roster, side) {
  return roster.teams.filter((team) => listMembers(roster, team).some((member) => !side || member.side === side));
}

/**
 * Returns the name of each team that has a member. An unnamed team is named after its side.
 * @param {Vocabulary} vocabulary
 * @param {Omit<Roster, "marks">} roster
 */
export function getTeamNames(vocabulary, roster) {
  const names = new Map(listTeams(roster).map((team) => [team, team.name.trim()]));
  for (const [team, name] of names) {
    const sideLabel = getPluralSideLabel(vocabulary, listMembers(roster, team)[0].side);
    if (!name) names.set(team, getUniqueTeamName(sideLabel, [...names.values()]));
  }
  return names;
}

/**
 * Gives all of `members` the position and the mark of the first member who has one.
 * @param {Pick<Roster, "marks">} roster
 * @param {RunnerDraft[]} members
 */
function shareTeamValues({ marks }, members) {
  const position = members.find((member) => typeof member.position === "number")?.position ?? null;
  const mark = members.map((member) => marks.get(member)).find(Boolean);
  for (const member of members) {
    member.position = position;
    if (mark) marks.set(member, mark);
  }
}

/**
 * Moves `runners` into `team`, whose position and mark take precedence over theirs.
 * @param {Roster} roster
 * @param {RunnerDraft[]} runners
 * @param {TeamDraft | undefined} team With undefined, they leave their teams.
 */
export function assignTeam(roster, runners, team) {
  if (team) shareTeamValues(roster, [...listMembers(roster, team), ...runners]);
  for (const runner of runners) {
    if (runner.teamId !== team?.id) Object.assign(runner, { teamId: team?.id, isLeader: false });
  }
}

/**
 * @param {Roster} roster
 * @param {RunnerDraft[]} members
 * @param {string} [name]
 */
export function formTeam(roster, members, name = "") {
  // A team without members stays in `roster.teams`, so that its id is not reused.
  const team = { id: roster.teams.length, name, style: null };
  roster.teams.push(team);
  assignTeam(roster, members, team);
}

/**
 * Makes all runners of `side` one team, which is the side's first team if it has any.
 * @param {Roster} roster
 * @param {Side} side
 */
export function uniteSide(roster, side) {
  const runners = roster.runners.filter((runner) => runner.side === side);
  const [team] = listTeams(roster, side);
  if (team) assignTeam(roster, runners, team);
  else formTeam(roster, runners);
}

/**
 * Forms a team of `runner` and the others on its side who have no team and the same name but for its number. If there
 * are none, `runner` is first duplicated.
 * @param {Roster} roster
 * @param {RunnerDraft} runner
 */
export function formPack(roster, runner) {
  const stem = getNameStem(runner);
  const members = roster.runners.filter(
    (other) => other.side === runner.side && !findTeam(roster, other) && isSameName(getNameStem(other), stem),
  );
  if (members.length === 1) members.push(duplicateRunner(roster.runners, runner));
  const usedNames = listTeams(roster).map(({ name }) => name);
  formTeam(roster, members, stem && getUniqueTeamName(stem, usedNames));
}
