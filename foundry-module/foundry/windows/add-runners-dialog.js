/** The dialog in which the GM confirms the sides, teams and positions of runners that join a running chase. */

import { createForm, createSubmitButton } from "../../ui/components/controls.js";
import { openDialog } from "../../ui/components/dialog.js";
import { createGrid } from "../../ui/components/layout.js";
import { createElement } from "../../ui/core/dom.js";
import { createPlacementFields, getPlacementOptions, resolvePlacement } from "../../ui/forms/placement-fields.js";
import { createRunners, getRunnerLinks } from "../actor-sync/runner-creation.js";
import { getDisplayState } from "../display-state.js";
import { createHost } from "../host.js";
import { t } from "../vtt/i18n.js";
import { showWarning } from "../vtt/notifications.js";

/** @import { RunnerSpec } from "../../protocol.js" */
/** @import { ActorSnapshot } from "../vtt/actors.js" */

/**
 * @param {string | undefined} chaseId
 * @param {HTMLElement} opener The dialog opens in this element's document, which differs in a detached window.
 * @param {ActorSnapshot[]} actors
 */
export async function openAddRunnersDialog(chaseId, opener, actors) {
  const { isGm, view } = getDisplayState(chaseId ?? "");
  if (!chaseId || !isGm || !view) return showWarning(t("vtt_gm_only"));
  const host = createHost(chaseId);
  const rules = await host.sendRequest("chase_form");
  const runners = createRunners(actors, rules, getRunnerLinks(view));
  if (!runners.length) return;
  const options = getPlacementOptions(view);
  /** @param {RunnerSpec} runner The inputs mutate it. */
  const createRunnerFieldset = (runner) =>
    createElement("fieldset", null, createGrid(createPlacementFields(host, rules, options, runner, runner.name)));
  // A runner is removed once it is added, so that submitting again after an error sends only the rest.
  const pendingRunners = new Map(runners.map((runner) => [runner, createRunnerFieldset(runner)]));

  const addPendingRunners = async () => {
    for (const [runner, fieldset] of pendingRunners) {
      // The route may have been reordered since the dialog opened. The engine refuses a team that no longer exists.
      const { locations } = getPlacementOptions(getDisplayState(chaseId).view ?? view);
      await host.sendCommand({ do: "add", ...runner, ...resolvePlacement(rules, { ...options, locations }, runner) });
      pendingRunners.delete(runner);
      fieldset.disabled = true;
    }
  };

  openDialog(host, opener, t("vtt_join"), (closeDialog) =>
    createForm(
      () => addPendingRunners().then(closeDialog),
      [...pendingRunners.values()],
      createSubmitButton(t("vtt_join")),
    ),
  );
}
