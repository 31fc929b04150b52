/** Merges the current sheets into runners, scenes and swaps before they are sent to the engine. */

import { sendEngineRequest } from "../state/engine-connection.js";
import { t } from "../vtt/i18n.js";
import { showNotice, showWarning } from "../vtt/notifications.js";
import { findUserId } from "../vtt/users.js";
import { findLinkedActor } from "./linked-actors.js";
import { parseLink, withNewLedgerKey } from "./links.js";
import { mergeSheet, refreshWithoutBaseline } from "./merge.js";
import { getSheetNotices } from "./notices.js";
import { readSheet } from "./sheet-reader.js";
import { findUnknownFields } from "./visibility.js";

/** @import { ChaseView, Form, RunnerSpec, Scene, Swap } from "../../protocol.js" */
/** @import { ActorSnapshot } from "../vtt/actors.js" */

/**
 * Omits the players that this world does not have. The GM plays a runner that has none.
 * @param {string[]} players
 */
const resolveUserIds = (players) => players.flatMap((player) => findUserId(player) ?? []);

/**
 * Merges the current sheet of `actor` into `runner`. If there is no sheet, the runner keeps its values.
 * @template {RunnerSpec} Runner
 * @param {Runner} runner
 * @param {ActorSnapshot | null} actor
 * @param {Form} form
 * @returns {Runner}
 */
export function refreshRunner(runner, actor, form) {
  if (!actor) return runner;
  const { sheet } = readSheet(actor, form);
  const baseline = runner.sheet;
  if (!actor.hasSheet) {
    // A token whose actor was deleted can still be hidden.
    if (sheet.hidden !== "all" || baseline?.hidden === "all") return runner;
    return { ...runner, hidden: "all", sheet: baseline && { ...baseline, hidden: "all" } };
  }
  const unknownFields = baseline ? findUnknownFields(actor, runner.link ?? "", baseline) : [];
  if (unknownFields.includes("hidden")) sheet.hidden = baseline?.hidden ?? "no";
  if (unknownFields.includes("portrait")) sheet.portrait = baseline?.portrait ?? null;
  return { ...runner, ...mergeSheet(runner, sheet, form) };
}

/**
 * Returns `runner` as the engine accepts it: merged with its sheet, with user ids as its players, and with a baseline
 * that has only the names that `form` declares.
 * @param {RunnerSpec} runner
 * @param {Form} form
 * @returns {Promise<RunnerSpec>}
 */
export async function resolveRunner(runner, form) {
  const actor = await findLinkedActor(runner.link);
  const runnerWithUserIds = runner.players ? { ...runner, players: resolveUserIds(runner.players) } : runner;
  const { sheet: baseline, ...resolved } = refreshRunner(runnerWithUserIds, actor, form);
  if (!actor?.hasSheet || !baseline) return resolved;
  const { portrait, hidden } = baseline;
  return { ...resolved, sheet: { ...readSheet(actor, form).sheet, portrait, hidden } };
}

/**
 * Like `resolveRunner`, for a runner that enters a chase now. Also assigns a ledger key and shows the sheet's notices.
 * @param {RunnerSpec} runner
 * @param {Form} form
 * @returns {Promise<RunnerSpec>}
 */
export async function resolveEnteringRunner(runner, form) {
  if (runner.link) {
    for (const notice of getSheetNotices(runner.name, await findLinkedActor(runner.link), form)) showWarning(notice);
  }
  const resolved = await resolveRunner(runner, form);
  return resolved.link ? { ...resolved, link: withNewLedgerKey(resolved.link) } : resolved;
}

/**
 * @param {Scene} scene
 * @param {(runner: RunnerSpec, form: Form) => Promise<RunnerSpec>} transform `form` is that of the scene's ruleset.
 * @returns {Promise<Scene>}
 */
export async function mapRunners(scene, transform) {
  const form = await sendEngineRequest("form", { ruleset: scene.ruleset });
  return { ...scene, runner: await Promise.all((scene.runner ?? []).map((runner) => transform(runner, form))) };
}

/**
 * Merges the current sheets into a stored scene, and tells the GM which runners have no player in this world.
 * @param {Scene} scene
 */
export function refreshStoredScene(scene) {
  const unassignedNames = (scene.runner ?? [])
    .filter(({ players }) => players?.length && !resolveUserIds(players).length)
    .map(({ name }) => name);
  if (unassignedNames.length) showNotice(t("vtt_no_player", { names: unassignedNames.join(", ") }));
  return mapRunners(scene, async (runner, form) => {
    const actor = await findLinkedActor(runner.link);
    if (runner.sheet || !runner.link || !actor?.hasSheet) return resolveRunner(runner, form);
    const { isCopy } = parseLink(runner.link);
    return resolveRunner(refreshWithoutBaseline(runner, readSheet(actor, form).sheet, isCopy), form);
  });
}

/**
 * Adds the sheets' values for the fields that only the new ruleset declares, such as a vehicle. Values that are already
 * in `swap` take precedence.
 * @param {string} chaseId
 * @param {ChaseView} view The GM's view.
 * @param {Swap} swap
 * @returns {Promise<Swap>}
 */
export async function addSheetValuesToSwap(chaseId, view, swap) {
  const [currentForm, nextForm] = await Promise.all([
    sendEngineRequest("chase_form", { chase: chaseId }),
    sendEngineRequest("form", { ruleset: swap.ruleset }),
  ]);
  const currentNames = new Set(currentForm.fields.map(({ name }) => name));
  /** @type {<Value>(values: Record<string, Value>) => Record<string, Value>} */
  const selectNewFields = (values) =>
    Object.fromEntries(Object.entries(values).filter(([name]) => !currentNames.has(name)));
  const runners = [...(swap.runners ?? [])];
  for (const { id, name, changes } of view.runners) {
    const actor = await findLinkedActor(changes?.link);
    if (!actor) continue;
    const { traits, circumstances } = readSheet(actor, nextForm, parseLink(changes?.link ?? "").ledgerKey).sheet;
    const index = runners.findIndex(({ runner }) => runner === id || runner === name);
    const [overrides] = index < 0 ? [] : runners.splice(index, 1);
    runners.push({
      runner: id,
      traits: { ...selectNewFields(traits), ...overrides?.traits },
      circumstances: { ...selectNewFields(circumstances), ...overrides?.circumstances },
    });
  }
  return { ...swap, runners };
}
