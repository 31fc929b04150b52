/** Sends the GM's requests to the engine, with the linked actors' current values merged into them. */

import {
  addSheetValuesToSwap,
  mapRunners,
  refreshStoredScene,
  resolveEnteringRunner,
  resolveRunner,
} from "./actor-sync/runner-resolution.js";
import { syncVisibility } from "./actor-sync/visibility.js";
import { getDisplayState } from "./display-state.js";
import { activateChase } from "./relay/activation.js";
import { sendEngineRequest } from "./state/engine-connection.js";

/** @import { RequestFields, RequestOptions, RequestResult, RequestType } from "../client/request-types.js" */
/** @import { Command, Swap } from "../protocol.js" */

/**
 * @param {string} chaseId
 * @param {Swap} swap
 */
async function resolveSwap(chaseId, swap) {
  const { view } = getDisplayState(chaseId);
  return view ? addSheetValuesToSwap(chaseId, view, swap) : swap;
}

/**
 * @param {string} chaseId
 * @param {Command} command
 * @returns {Promise<Command>}
 */
async function resolveCommand(chaseId, command) {
  if (command.do === "swap") return resolveSwap(chaseId, command);
  if (command.do !== "add" || !command.link) return command;
  const form = await sendEngineRequest("chase_form", { chase: chaseId });
  return { ...(await resolveEnteringRunner(command, form)), do: "add" };
}

/** @param {RequestFields<"scene">} fields */
const fetchRefreshedScene = async (fields) => refreshStoredScene(await sendEngineRequest("scene", fields));

/**
 * The requests that involve actors. All others are sent unchanged.
 * @type {{ [Type in RequestType]?: (fields: RequestFields<Type>, options?: RequestOptions<Type>) =>
 *   Promise<RequestResult<Type>> }}
 */
const HANDLERS = {
  async command(fields) {
    await syncVisibility(fields.chase);
    return sendEngineRequest("command", { ...fields, command: await resolveCommand(fields.chase, fields.command) });
  },

  async preview_swap(fields) {
    await syncVisibility(fields.chase);
    return sendEngineRequest("preview_swap", { ...fields, command: await resolveSwap(fields.chase, fields.command) });
  },

  scene: fetchRefreshedScene,

  async try_scene(fields, options) {
    return sendEngineRequest("try_scene", { ...fields, scene: await mapRunners(fields.scene, resolveRunner) }, options);
  },

  async fair_scene(fields, options) {
    return sendEngineRequest(
      "fair_scene",
      { ...fields, scene: await mapRunners(fields.scene, resolveRunner) },
      options,
    );
  },

  async save_scene(fields) {
    return sendEngineRequest("save_scene", { ...fields, scene: await mapRunners(fields.scene, resolveRunner) });
  },

  async start({ scene: sceneOrName, prepared, ...fields }) {
    const scene =
      typeof sceneOrName === "string" ? await fetchRefreshedScene({ name: sceneOrName, prepared }) : sceneOrName;
    const result = await sendEngineRequest("start", {
      ...fields,
      scene: await mapRunners(scene, resolveEnteringRunner),
    });
    activateChase(result.chase, { isNew: true });
    return result;
  },
};

/**
 * @template {RequestType} Type
 * @param {Type} type
 * @param {RequestFields<Type>} fields
 * @param {RequestOptions<Type>} [options]
 * @returns {Promise<RequestResult<Type>>}
 */
export function sendGmRequest(type, fields, options) {
  const handler = HANDLERS[type];
  return handler ? handler(fields, options) : sendEngineRequest(type, fields, options);
}
