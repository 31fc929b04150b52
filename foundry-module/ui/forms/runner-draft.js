/** A runner as a form edits it, before it joins a chase. */

import { filterDeclared, findDeclared } from "../core/names.js";
import { filterValuesByKind } from "./values.js";

/** @import { Form, RunnerSpec } from "../../protocol.js" */

/**
 * The values that a field had under other rulesets, by field. `domain` is the JSON of the field's current type, range
 * and choices, and `values` has its last value under each other domain.
 * @typedef {Record<string, { domain: string, values: Record<string, unknown> }>} ValueHistory
 */

/**
 * The parts of a runner's draft that are never sent to the engine.
 * @typedef {object} LocalRunnerData
 * @property {any} [hostData] JSON that the host stores with the draft. Only the host knows its type.
 * @property {ValueHistory} [valueHistory]
 * @property {number} [teamId] The `id` of the runner's team in a set-up draft.
 * @property {boolean} [isLeader] Whether the runner has been selected as the leader of that team.
 */

/**
 * On a route, its `position` is the id of a location, as `toPositionDraft` gives it.
 * @typedef {RunnerSpec & LocalRunnerData} RunnerDraft
 */

/**
 * @param {RunnerDraft} draft
 * @returns {RunnerSpec}
 */
export function removeLocalData({ hostData, valueHistory, teamId, isLeader, ...spec }) {
  return spec;
}

/**
 * Returns the parts of `draft` that `rules` declares. The others remain in `draft`, for use under another ruleset.
 * @param {Form} rules
 * @param {RunnerDraft} draft
 * @returns {RunnerSpec}
 */
export function toRunnerSpec({ fields, consequences }, draft) {
  return {
    ...removeLocalData(draft),
    traits: filterValuesByKind(fields, "trait", draft.traits),
    circumstances: filterValuesByKind(fields, "circumstance", draft.circumstances),
    counters: filterValuesByKind(fields, "counter", draft.counters),
    conditions: (draft.conditions ?? []).filter((name) => findDeclared(consequences, name)),
    specialties: filterDeclared(fields, draft.specialties),
    rote: (draft.rote ?? []).filter((name) => findDeclared(fields, name)),
    again: filterDeclared(fields, draft.again),
  };
}
