/** Operations on the list of runners that a set-up form edits. */

import { findDeclared, isSameName } from "../core/names.js";
import { getSideLabel } from "../core/sides.js";
import { getPoolTraits } from "../forms/values.js";

/** @import { FieldView, Form, Vocabulary } from "../../protocol.js" */
/** @import { RunnerDraft } from "../forms/runner-draft.js" */

/**
 * @param {RunnerDraft[]} runners
 * @param {string | null | undefined} name Compared as the engine compares runner names.
 */
export function findRunnerByName(runners, name) {
  return name ? runners.find((runner) => isSameName(runner.name, name)) : undefined;
}

/**
 * Returns the name of `runner`. An unnamed runner is named after its side, with a number if the side has several.
 * @param {Vocabulary} vocabulary
 * @param {RunnerDraft[]} runners
 * @param {RunnerDraft} runner
 */
export function getEffectiveName(vocabulary, runners, runner) {
  if (runner.name.trim()) return runner.name.trim();
  const unnamedRunners = runners.filter(({ name, side }) => side === runner.side && !name.trim());
  const sideLabel = getSideLabel(vocabulary, runner.side);
  return unnamedRunners.length > 1 ? `${sideLabel} ${unnamedRunners.indexOf(runner) + 1}` : sideLabel;
}

/**
 * Returns `stem` followed by the lowest number, from `firstNumber`, that gives a name not in `runners`.
 * @param {RunnerDraft[]} runners
 * @param {string} stem
 * @param {number} firstNumber
 */
function findUnusedName(runners, stem, firstNumber) {
  let number = firstNumber;
  while (findRunnerByName(runners, `${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/**
 * Returns the name of `runner` without a trailing number.
 * @param {RunnerDraft} runner
 */
export function getNameStem({ name }) {
  return name.trim().replace(/\s+\d+$/, "");
}

/**
 * Inserts a copy of `runner`, without its link to a sheet, after the last runner whose name has the same stem.
 * Returns the copy.
 * @param {RunnerDraft[]} runners Mutated.
 * @param {RunnerDraft} runner Renamed if its name has no number: "Guard" becomes "Guard 1", and the copy is "Guard 2".
 */
export function duplicateRunner(runners, runner) {
  const stem = getNameStem(runner);
  const generateName = () => stem && findUnusedName(runners, stem, 1);
  if (stem === runner.name.trim()) runner.name = generateName();
  const resetFields = { link: null, sheet: undefined, hostData: undefined, isLeader: false };
  const copy = { ...structuredClone(runner), ...resetFields, name: generateName() };
  runners.splice(runners.findLastIndex(({ name }) => name.startsWith(stem)) + 1, 0, copy);
  return copy;
}

/** @param {RunnerDraft} runner */
function isEmptyRunner({ name, pool, link, traits = {} }) {
  return !name.trim() && (pool ?? null) === null && !link && Object.keys(traits).length === 0;
}

/**
 * Appends copies of `newRunners` under unique names. Each removes an empty runner of its side, if there is one.
 * @param {RunnerDraft[]} runners Mutated.
 * @param {RunnerDraft[]} newRunners One whose `link` is already in `runners` is skipped.
 */
export function insertRunners(runners, newRunners) {
  for (const newRunner of structuredClone(newRunners)) {
    if (newRunner.link && runners.some(({ link }) => link === newRunner.link)) continue;
    const emptyIndex = runners.findIndex((runner) => runner.side === newRunner.side && isEmptyRunner(runner));
    if (emptyIndex >= 0) runners.splice(emptyIndex, 1);
    if (findRunnerByName(runners, newRunner.name)) newRunner.name = findUnusedName(runners, newRunner.name, 2);
    runners.push(newRunner);
  }
}

/**
 * Returns whether `runner` has a flat pool, or a value for any trait that a pool can use.
 * @param {Form} rules
 * @param {RunnerDraft} runner
 */
export function hasPool(rules, { pool, traits = {} }) {
  const poolTraits = getPoolTraits(rules);
  const isPoolTrait = (/** @type {FieldView | undefined} */ field) => field !== undefined && poolTraits.includes(field);
  return typeof pool === "number" || Object.keys(traits).some((name) => isPoolTrait(findDeclared(rules.fields, name)));
}
