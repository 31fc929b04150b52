/** Previews a scene while it is being set up: its targets, its odds, or the reason why it cannot start. */

import { createOddsPanel, createOddsPlaceholder, formatEstimate } from "../components/odds-panel.js";
import { getErrorText } from "../core/actions.js";
import { createDebouncedRequest, createSupersedingRequest } from "../core/debounce.js";
import { createElement, setChildren } from "../core/dom.js";
import { reconcileChildren } from "../core/reconcile.js";
import { createFairPanel } from "../odds/fair-panel.js";

/** @import { RequestOptions } from "../../client/request-types.js" */
/** @import { OddsView, RunnerView, Scene } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/**
 * Returns three elements for the form to arrange, and a function to call after each change of the scene.
 * @param {Host} host
 * @param {() => Scene} buildScene
 * @param {object} listeners
 * @param {(runners: RunnerView[]) => void} listeners.showTargets Receives an empty array if the scene is invalid.
 * @param {(odds: OddsView | null) => void} listeners.onOdds
 * @param {(edits: import("./scene-edits.js").SceneEdit[]) => void} listeners.applyEdits
 */
export function createScenePreview(host, buildScene, { showTargets, onOdds, applyEdits }) {
  const oddsElement = createElement("div", null, createOddsPlaceholder(host));
  const errorElement = createElement("div", { class: "hl-setup-fault", role: "status" });
  // In a long form the odds panel is scrolled out of view, so a summary is displayed by the start button.
  const summaryElement = createElement("p", { class: "hl-setup-gist hl-soft" });
  const fairPanel = createFairPanel(host, {
    requestChanges: (fields, options) => host.sendRequest("fair_scene", { ...fields, scene: buildScene() }, options),
    applyChange: ({ edits }) => applyEdits(edits),
  });
  const oddsPanel = createOddsPanel(host, { footer: fairPanel.element });

  // Targets are requested separately, because the odds can take seconds.
  const requestTargets = createDebouncedRequest(
    () => host.sendRequest("try_scene", { scene: buildScene(), odds: false }),
    ({ view }) => {
      showTargets(view.runners);
      setChildren(errorElement);
    },
    (error) => {
      showTargets([]);
      setChildren(errorElement, createElement("p", { class: "hl-notice" }, getErrorText(error)));
    },
  );
  const requestOdds = createSupersedingRequest(async (signal) => {
    // A form that was closed needs no closer estimate.
    const formLifetime = new AbortController();
    /** @type {RequestOptions<"try_scene">} */
    const options = {
      signal: AbortSignal.any([signal, formLifetime.signal]),
      onProgress: ({ partial }) => (oddsElement.isConnected ? showOdds(partial.odds) : formLifetime.abort()),
    };
    try {
      showOdds((await host.sendRequest("try_scene", { scene: buildScene() }, options)).odds);
    } catch {
      // `requestTargets` displays the error.
      if (!signal.aborted) showOdds(null);
    }
  });

  /** @param {boolean} isOutdated */
  function setOutdated(isOutdated) {
    for (const element of [oddsElement, summaryElement]) element.classList.toggle("hl-outdated", isOutdated);
  }

  /** @param {OddsView | null} odds */
  function showOdds(odds) {
    setOutdated(false);
    onOdds(odds);
    if (odds) {
      oddsPanel.showOdds(odds);
      fairPanel.setPrey(odds.prey);
    }
    reconcileChildren(oddsElement, [odds && ["odds", () => oddsPanel.element]]);
    const chances = odds?.prey.map((prey) => `${prey.name} ${formatEstimate(prey, odds)}`);
    setChildren(summaryElement, odds && `${odds.label}: ${chances?.join(" · ")}`);
  }

  function requestUpdate() {
    setOutdated(true);
    fairPanel.invalidateChanges();
    requestTargets();
    requestOdds();
  }

  return { oddsElement, errorElement, summaryElement, requestUpdate };
}
