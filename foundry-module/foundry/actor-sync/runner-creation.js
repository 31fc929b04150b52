/** Creates runners from actors and tokens. */

import { findUnresolvedPaths } from "../systems/trait-paths.js";
import { t } from "../vtt/i18n.js";
import { showNotice, showWarning } from "../vtt/notifications.js";
import { createLink, parseLink } from "./links.js";
import { createNameAllocator, proposeSides } from "./runner-defaults.js";
import { getActorTraitPaths, readSheet } from "./sheet-reader.js";

/** @import { ChaseView, Form, RunnerSpec } from "../../protocol.js" */
/** @import { ActorSnapshot } from "../vtt/actors.js" */
/** @typedef {{ name: string, link?: string | null }} RunnerLink */

/**
 * An actor that already has a runner is added as a copy if it is repeatable, and skipped otherwise. The GM is warned if
 * every actor is skipped.
 * @param {ActorSnapshot[]} actors
 * @param {Form} form
 * @param {RunnerLink[]} existingRunners
 * @returns {RunnerSpec[]}
 */
export function createRunners(actors, form, existingRunners) {
  const linkedUuids = new Set(existingRunners.map(({ link }) => link && parseLink(link).uuid));
  const newActors = actors.flatMap((actor) => {
    if (linkedUuids.has(actor.uuid)) return actor.isRepeatable ? { ...actor, isTemplate: true } : [];
    linkedUuids.add(actor.uuid);
    return actor;
  });
  if (!newActors.length) for (const { name } of actors) showWarning(t("vtt_already_in", { name }));
  const sharedActor = newActors.find(({ isTemplate, isRepeatable }) => isTemplate && !isRepeatable);
  if (sharedActor && readSheet(sharedActor, form).writer) showNotice(t("vtt_shared_sheet", { name: sharedActor.name }));

  const allocateName = createNameAllocator(existingRunners.map(({ name }) => name));
  const sides = proposeSides(newActors, !existingRunners.length);
  return newActors.map((actor, index) => {
    const { sheet } = readSheet(actor, form);
    const paths = findUnresolvedPaths(getActorTraitPaths(actor), actor.system);
    if (paths.length) showWarning(t("vtt_paths_unresolved", { name: actor.name, paths: paths.join("; ") }));
    return {
      ...structuredClone(sheet),
      sheet,
      name: allocateName(actor.name),
      side: sides[index],
      link: createLink(actor),
    };
  });
}

/**
 * @param {ChaseView} view The GM's view, because only it has links.
 * @returns {RunnerLink[]}
 */
export const getRunnerLinks = (view) => view.runners.map(({ name, changes }) => ({ name, link: changes?.link }));
