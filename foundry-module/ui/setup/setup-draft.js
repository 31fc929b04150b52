/**
 * The set-up form's state, which is stored outside the DOM. Each origin (the empty form, or one scene) has its own
 * stored draft, so opening a scene never overwrites the unsaved changes to another.
 */

import { deleteDraft, readDraft, writeDraft } from "../core/drafts.js";
import { SIDES } from "../core/sides.js";
import { createRouteDraft } from "./route-drafts.js";
import { findRunnerByName } from "./runner-drafts.js";
import { createTeamDrafts } from "./team-drafts.js";

/** @import { Scene } from "../../protocol.js" */
/** @import { DraftOwner } from "../core/drafts.js" */
/** @import { DeclarationDraft } from "../forms/declaration-fields.js" */
/** @import { RunnerDraft, ValueHistory } from "../forms/runner-draft.js" */
/** @import { RouteDraft } from "./route-drafts.js" */
/** @import { TeamDraft } from "./team-drafts.js" */

/**
 * The scene with which a form is opened. Any part of it may be missing.
 * @typedef {Partial<Omit<Scene, "runner">> & { runner?: RunnerDraft[] }} SceneDraft
 */

/**
 * The lobby entry from which a scene was read.
 * @typedef {{ name: string, prepared: boolean, version: string }} SceneSource
 */

/** @typedef {{ scene?: SceneDraft, source?: SceneSource }} Origin */

/**
 * The name and stored version of a prepared scene.
 * @typedef {{ name: string, version: string }} SceneVersion
 */

/**
 * @typedef {object} SetupDraft
 * @property {Pick<Scene, "name" | "about" | "ruleset" | "circumstances" | "real_dice" | "share_odds">} settings
 * @property {RunnerDraft[]} runners
 * @property {TeamDraft[]} teams
 * @property {RouteDraft} route
 * @property {boolean} hasScenePositions Whether the runners' positions are still as the scene gave them. Their meaning
 *   depends on the ruleset, so `adaptDraft` converts them.
 * @property {RunnerDraft | undefined} edge The runner who starts with the Edge.
 * @property {Map<RunnerDraft, RunnerDraft>} marks Each pursuer's prey.
 * @property {Set<string>} options
 * @property {Set<string>} conditions The conditions of the whole scene.
 * @property {Record<string, { enabled: boolean, terms: DeclarationDraft }>} turns The first turn by ruleset name,
 *   because its pool names the traits of one ruleset.
 * @property {ValueHistory} valueHistory The history of the scene's circumstances.
 * @property {SceneVersion | null} loaded The prepared scene that a save may replace without confirmation.
 * @property {boolean} modified Whether the user has changed anything since the form was opened or saved.
 */

/**
 * A `SetupDraft` as JSON. A reference to a runner is its index in `runners`, or -1 for none.
 * @typedef {Omit<SetupDraft, "edge" | "marks" | "options" | "conditions">
 *   & { edge: number, marks: number[], options: string[], conditions: string[] }} StoredSetupDraft
 */

const DEFAULT_RULESET = "physical";
const LATEST_ORIGIN_KEY = "setup-origin";

/** @param {Origin} origin */
function getDraftKey({ scene = {}, source }) {
  return `setup.${JSON.stringify(source ? [source.prepared, source.name] : scene)}`;
}

/**
 * Returns a draft with a copy of `origin.scene`. A scene with no runners gets an empty one on each side.
 * @param {Origin} origin
 * @returns {SetupDraft}
 */
export function createSetupDraft({ scene = {}, source }) {
  const { runner: runners = [], team = [], location = [], ...otherFields } = structuredClone(scene);
  const { edge, options, conditions, turn, ...settings } = otherFields;
  const ruleset = settings.ruleset ?? DEFAULT_RULESET;
  if (runners.length === 0) runners.push(...SIDES.map((side) => ({ name: "", side })));
  const marks = buildMarks(runners, (runner) => findRunnerByName(runners, runner.mark));
  return {
    settings: { ...settings, ruleset },
    runners,
    teams: createTeamDrafts(team, { runners, marks }),
    route: createRouteDraft(location),
    hasScenePositions: true,
    edge: findRunnerByName(runners, edge),
    marks,
    options: new Set(options),
    conditions: new Set(conditions),
    turns: turn ? { [ruleset]: { enabled: true, terms: turn } } : {},
    valueHistory: {},
    loaded: source?.prepared ? { name: source.name, version: source.version } : null,
    modified: false,
  };
}

/**
 * @param {RunnerDraft[]} runners
 * @param {(runner: RunnerDraft, index: number) => RunnerDraft | undefined} findMark
 */
function buildMarks(runners, findMark) {
  /** @type {SetupDraft["marks"]} */
  const marks = new Map();
  for (const [index, runner] of runners.entries()) {
    const mark = findMark(runner, index);
    if (mark) marks.set(runner, mark);
  }
  return marks;
}

/**
 * @param {DraftOwner} host
 * @param {Origin} origin
 * @param {SetupDraft} draft If it is modified, `findUnsavedSetup` returns `origin` afterwards.
 */
export function writeSetupDraft(host, origin, draft) {
  const getIndex = (/** @type {RunnerDraft | undefined} */ runner) => (runner ? draft.runners.indexOf(runner) : -1);
  /** @type {StoredSetupDraft} */
  const stored = {
    ...draft,
    edge: getIndex(draft.edge),
    marks: draft.runners.map((runner) => getIndex(draft.marks.get(runner))),
    options: [...draft.options],
    conditions: [...draft.conditions],
  };
  writeDraft(host, getDraftKey(origin), stored);
  if (draft.modified) writeDraft(host, LATEST_ORIGIN_KEY, origin);
}

/**
 * @param {DraftOwner} host
 * @param {Origin} origin
 * @returns {SetupDraft | null}
 */
export function readSetupDraft(host, origin) {
  /** @type {StoredSetupDraft | null} */
  const stored = readDraft(host, getDraftKey(origin));
  if (!stored) return null;
  const { runners } = stored;
  return {
    ...stored,
    // A draft that a tab stored under an earlier version has neither.
    teams: stored.teams ?? [],
    route: stored.route ?? createRouteDraft([]),
    edge: runners[stored.edge],
    marks: buildMarks(runners, (_, index) => runners[stored.marks[index]]),
    options: new Set(stored.options),
    conditions: new Set(stored.conditions),
  };
}

/**
 * @param {DraftOwner} host
 * @param {Origin} origin
 */
export function deleteSetupDraft(host, origin) {
  deleteDraft(host, getDraftKey(origin));
}

/**
 * Returns the origin of the draft that was edited last, if it has unsaved changes.
 * @param {DraftOwner} host
 */
export function findUnsavedSetup(host) {
  /** @type {Origin | null} */
  const origin = readDraft(host, LATEST_ORIGIN_KEY);
  return origin && readSetupDraft(host, origin)?.modified ? origin : null;
}
