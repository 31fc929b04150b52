/** Writes edits that address a built scene, such as the engine's suggestions, into the draft that it was built from. */

import { sortBySide } from "../core/sides.js";
import { toLocationDraft } from "../forms/location-draft.js";
import { toPositionDraft } from "../forms/position-field.js";
import { getEffectiveName } from "./runner-drafts.js";

/** @import { Form } from "../../protocol.js" */
/** @import { SetupDraft } from "./setup-draft.js" */

/** @typedef {{ path: (string | number)[], value: any }} SceneEdit `path` leads from the root of a `Scene`. */

/**
 * @param {Record<string, any>} target Mutated. Missing objects along `path` are created.
 * @param {SceneEdit} edit
 */
function assignAtPath(target, { path: [key, ...path], value }) {
  if (path.length === 0) {
    target[key] = value;
    return;
  }
  target[key] ??= {};
  assignAtPath(target[key], { path, value });
}

/**
 * @param {SetupDraft} draft Mutated.
 * @param {Form} rules Those with which `convertDraftToScene` built the scene.
 * @param {SceneEdit} edit
 */
export function applySceneEdit(draft, rules, edit) {
  const { runners, route, settings } = draft;
  const { value } = edit;
  const [key, index, ...path] = edit.path;
  if (key === "runner") {
    const draftValue = path[0] === "position" ? toPositionDraft(rules, route.locations, value) : value;
    assignAtPath(sortBySide(runners)[Number(index)], { path, value: draftValue });
  } else if (key === "location") {
    const draftValue = path[0] === "checks" ? toLocationDraft({ checks: value }).checks : value;
    assignAtPath(route.locations[Number(index)], { path, value: draftValue });
  } else if (key === "edge") {
    draft.edge = runners.find((runner) => getEffectiveName(rules.vocabulary, runners, runner) === value);
  } else if (key === "turn") {
    draft.turns[settings.ruleset] = { enabled: true, terms: value };
  } else {
    assignAtPath(settings, edit);
  }
}
