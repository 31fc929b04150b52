/**
 * Reads an actor's sheet in a ruleset's own names, omitting whatever the ruleset does not declare. Setup, starting,
 * joining, swapping and `sync` all call `readSheet`.
 */

import { isJsonEqual } from "../state/json.js";
import { selectAdapter } from "../systems/adapters.js";
import { isMtaActor } from "../systems/mta.js";
import { readMappedTraits } from "../systems/trait-paths.js";
import { getTraitPaths } from "../vtt/settings.js";
import { createDeclarationFinder, getRunnerConditions, getUniqueNames } from "./declarations.js";
import { EMPTY_LEDGER, getLedger } from "./ledger.js";

/** @import { FieldView, Form, Sheet, Value } from "../../protocol.js" */
/** @import { RawSheet, SheetWriter } from "../systems/adapters.js" */
/** @import { ActorSnapshot, ItemSnapshot } from "../vtt/actors.js" */
/** @import { Ledger } from "./ledger.js" */
/** @typedef {Required<Omit<Sheet, "again" | "counters">> & { counters: Record<string, number> }} SheetValues */
/**
 * A Condition or Tilt item that the ruleset declares.
 * @typedef {object} ConditionItem
 * @property {string} name The ruleset's name for it.
 * @property {ItemSnapshot} item
 * @property {boolean} isFromChase It was added under the ledger key that `readSheet` was given.
 * @property {boolean} hasEffects The sheet's traits already include its effects.
 */
/**
 * @typedef {object} SheetReading
 * @property {SheetValues} sheet
 * @property {Record<"traits" | "circumstances", Record<string, Value>>} defaults The ruleset's values for fields that
 *   the sheet can lack, such as a Merit or a vehicle.
 * @property {SheetWriter | undefined} writer Undefined if the game system is read-only.
 * @property {Record<string, number>} allCounters Includes the counters that the ruleset does not declare.
 * @property {ConditionItem[]} conditionItems
 * @property {boolean} isUncalculated
 * @property {RawSheet["vehicles"]} vehicles Undefined if the ruleset has no `vehicle` circumstance.
 */

const MAX_SPECIALTY_LENGTH = 80;

/**
 * Returns the `traitPaths` setting, which overrides a game system's adapter but does not apply to `mta`.
 * @param {ActorSnapshot} actor
 */
export const getActorTraitPaths = (actor) => (actor.hasSheet && !isMtaActor(actor) ? getTraitPaths() : "");

/**
 * Returns the entries of `values` that the ruleset declares, keyed by the ruleset's names.
 * @template Item
 * @param {Record<string, Item> | undefined} values
 * @param {(sheetName: string) => FieldView | undefined} findField
 */
function selectDeclared(values, findField) {
  const entries = Object.entries(values ?? {}).flatMap(([sheetName, value]) => {
    const field = findField(sheetName);
    return field ? [/** @type {const} */ ([field.name, value])] : [];
  });
  return Object.fromEntries(entries);
}

/** @param {FieldView[]} fields */
const getDefaults = (fields) =>
  Object.fromEntries(fields.flatMap(({ name, start }) => (start === null ? [] : [[name, start]])));

/**
 * Returns the pool of an actor with no Skills: the sum of the first traits of the ruleset's contest pools that it has.
 * @param {Form} form
 * @param {Record<string, number>} traits
 */
function computeDefaultPool({ contest_pools, terms }, traits) {
  const pools = [...contest_pools.map(({ name }) => name), terms.pool].map((pool) => pool.split(" + "));
  const names = [...new Set(pools.flat())].filter((name) => name in traits).slice(0, pools[0].length);
  return names.length ? names.reduce((sum, name) => sum + traits[name], 0) : null;
}

/**
 * Drops blank Specialties and traits that have none, and truncates each to the engine's limit.
 * @param {Record<string, string[]>} specialties By trait.
 * @returns {Record<string, string[]>}
 */
function sanitizeSpecialties(specialties) {
  const entries = Object.entries(specialties).map(([trait, names]) => [
    trait,
    names
      .filter((name) => typeof name === "string" && name.trim())
      .map((name) => name.slice(0, MAX_SPECIALTY_LENGTH).toWellFormed()),
  ]);
  return Object.fromEntries(entries.filter(([, names]) => names.length));
}

/**
 * Returns the `hidden` level of the actor's runner. A player's own runner stays visible, so that they can play it.
 * @param {ActorSnapshot} actor
 * @returns {SheetValues["hidden"]}
 */
export function getHiddenLevel({ ownerIds, hidden }) {
  if (ownerIds.length) return "no";
  return hidden ? "all" : "traits";
}

/**
 * Adds the ledger's `overflow` to `counters`, so that undo restores the wounds that worse ones displaced from a full
 * track. It is discarded if an edit of the sheet has since made room for it.
 * @param {ActorSnapshot} actor
 * @param {SheetWriter | undefined} writer
 * @param {Record<string, number>} counters
 * @param {Ledger} ledger
 * @returns {Record<string, number>}
 */
function addOverflow(actor, writer, counters, { overflow }) {
  if (!writer || !overflow) return counters;
  const sums = Object.fromEntries(
    Object.entries(counters).map(([name, count]) => [name, count + (overflow[name] ?? 0)]),
  );
  return isJsonEqual(writer.clampCounters(actor, sums), counters) ? sums : counters;
}

/**
 * @param {ActorSnapshot} actor
 * @param {Form} form The ruleset's declarations.
 * @param {string} [ledgerKey] The runner's, once it is in a chase.
 * @returns {SheetReading}
 */
export function readSheet(actor, form, ledgerKey) {
  const fieldsByKind = Object.groupBy(form.fields, ({ kind }) => kind);
  const ledger = ledgerKey ? getLedger(actor, ledgerKey) : EMPTY_LEDGER;
  const { readRawSheet, writer } = selectAdapter(actor, getUniqueNames(fieldsByKind.trait ?? []), ledger, ledgerKey);
  const rawSheet = readRawSheet(actor);
  const findTrait = createDeclarationFinder(fieldsByKind.trait ?? []);
  const findCircumstance = createDeclarationFinder(fieldsByKind.circumstance ?? []);
  const findCondition = createDeclarationFinder(getRunnerConditions(form));

  const allCounters = addOverflow(actor, writer, rawSheet.counters ?? {}, ledger);
  const mappedTraits = readMappedTraits(getActorTraitPaths(actor), actor.system);
  const traits = { ...selectDeclared(rawSheet.traits, findTrait), ...selectDeclared(mappedTraits, findTrait) };
  const circumstances = Object.entries(selectDeclared(rawSheet.circumstances, findCircumstance));
  const validCircumstances = circumstances.filter(([name, value]) =>
    findCircumstance(name)?.choices.some((choice) => choice.name === value),
  );
  const conditionItems = (rawSheet.conditions ?? []).flatMap((item) => {
    const name = findCondition(item.conditionName ?? item.name)?.name;
    const isFromChase = item.ledgerKey !== undefined && item.ledgerKey === ledgerKey;
    // A Tilt applies only in the chase that added it, while a Condition outlasts that chase.
    if (!name || (item.ledgerKey && !isFromChase && item.type === "tilt")) return [];
    return [{ name, item, isFromChase, hasEffects: Boolean(writer?.hasActiveEffects(item)) }];
  });

  return {
    sheet: {
      traits,
      circumstances: /** @type {Record<string, string>} */ (Object.fromEntries(validCircumstances)),
      counters: selectDeclared(allCounters, createDeclarationFinder(fieldsByKind.counter ?? [])),
      // An item's own effects are already in `traits`, so the engine must not apply the ruleset's effects too.
      conditions: getUniqueNames(conditionItems.filter((item) => !item.isFromChase && !item.hasEffects)).sort(),
      specialties: sanitizeSpecialties(selectDeclared(rawSheet.specialties, findTrait)),
      rote: (rawSheet.rote ?? []).flatMap((name) => findTrait(name)?.name ?? []),
      pool: rawSheet.pool ?? (rawSheet.needsPool ? computeDefaultPool(form, traits) : null),
      portrait: actor.portrait,
      players: actor.ownerIds,
      hidden: getHiddenLevel(actor),
    },
    defaults: {
      traits: getDefaults(writer ? (fieldsByKind.trait ?? []) : []),
      circumstances: getDefaults(circumstances.flatMap(([name]) => findCircumstance(name) ?? [])),
    },
    writer,
    allCounters,
    conditionItems,
    isUncalculated: Boolean(rawSheet.isUncalculated),
    vehicles: findCircumstance("vehicle") && rawSheet.vehicles,
  };
}
