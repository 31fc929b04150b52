/** The interface of a game system's adapter, and the choice of an adapter for an actor. */

import { coc7 } from "./coc7.js";
import { createDeclaredAdapter } from "./declared-adapter.js";
import { dnd5e } from "./dnd5e.js";
import { isMtaActor, mtaAdapter } from "./mta.js";
import { pf2e } from "./pf2e.js";
import { wfrp4e } from "./wfrp4e.js";
import { wod5e } from "./wod5e.js";

/** @import { Ledger } from "../actor-sync/ledger.js" */
/** @import { MethodCall } from "../vtt/actor-editor.js" */
/** @import { SystemDeclaration } from "./declared-adapter.js" */
/** @import { ActorSnapshot, ItemSnapshot } from "../vtt/actors.js" */
/**
 * Every value that an adapter finds on a sheet, whether or not the ruleset declares it.
 * @typedef {object} RawSheet
 * @property {Record<string, number>} traits By name, or by a label as the sheet spells it.
 * @property {Record<string, string | null>} [circumstances] Null means the ruleset's default.
 * @property {Record<string, number>} [counters]
 * @property {ItemSnapshot[]} [conditions] The Condition and Tilt items.
 * @property {Record<string, string[]>} [specialties] By trait.
 * @property {string[]} [rote] The traits that have the rote quality.
 * @property {number} [pool] The fixed pool of an actor with no Skills.
 * @property {boolean} [needsPool] The actor has neither Skills nor `pool`, so its pool comes from the ruleset.
 * @property {boolean} [isUncalculated] Health and Willpower were never set on the sheet, so derived values are used.
 * @property {{ items: ItemSnapshot[], selected?: ItemSnapshot, isIncomplete: boolean }} [vehicles] `isIncomplete`
 *   means that the selected vehicle has no Speed or no Structure.
 */
/**
 * @typedef {object} SystemAdapter
 * @property {(actor: ActorSnapshot) => RawSheet} readRawSheet
 * @property {SheetWriter} [writer] Without one, a chase never changes the sheet.
 */
/**
 * @typedef {object} SheetWriter
 * @property {(actor: ActorSnapshot, counters: Record<string, number>) => object} buildCounterUpdate Returns the changes
 *   to `actor.system` that set `counters`.
 * @property {(actor: ActorSnapshot, counters: Record<string, number>) => Record<string, number>} clampCounters Returns
 *   `counters` as the sheet would hold them.
 * @property {(actor: ActorSnapshot, counters: Record<string, number>) => boolean} [isWritePending] Whether the game
 *   system has yet to apply the update that set `counters`.
 * @property {StatusApi} [statuses] Without it, conditions are written as Items.
 * @property {(condition: { kind: string, label: string }) => object | null} buildItemData For a new Condition or Tilt.
 *   Null if the game system has no such type of Item.
 * @property {(item: ItemSnapshot) => boolean} hasActiveEffects Whether `RawSheet.traits` includes effects of `item`.
 */
/**
 * Conditions that a game system predefines, and that the actor's own methods add and remove.
 * @typedef {object} StatusApi
 * @property {string[]} names Each is both the game system's id and the ruleset's name.
 * @property {(actor: ActorSnapshot, name: string) => number} readLevel 0 if absent, and 1 for a status with no levels.
 * @property {(name: string, level: number) => MethodCall[]} buildAddCalls
 * @property {(name: string, level: number) => MethodCall[]} buildRemoveCalls `level` is 1 or the current level.
 */

/** By the game system's id. @type {Map<string, SystemDeclaration>} */
export const SYSTEM_DECLARATIONS = new Map(Object.entries({ dnd5e, pf2e, CoC7: coc7, wfrp4e, wod5e }));

/** @type {SystemAdapter} */
const EMPTY_ADAPTER = { readRawSheet: () => ({ traits: {} }) };

/**
 * Recognises `mta` by the shape of `actor.system`, because its forks have other ids.
 * @param {ActorSnapshot} actor
 * @param {string[]} traitNames The traits that the ruleset declares.
 * @param {Ledger} ledger The runner's.
 * @param {string} [ledgerKey]
 * @returns {SystemAdapter}
 */
export function selectAdapter(actor, traitNames, ledger, ledgerKey) {
  if (isMtaActor(actor)) return mtaAdapter;
  const declaration = actor.hasSheet && SYSTEM_DECLARATIONS.get(actor.systemId);
  return declaration && traitNames.includes(declaration.requiredTrait)
    ? createDeclaredAdapter(declaration, ledger, ledgerKey)
    : EMPTY_ADAPTER;
}
