/** The prompts that select a runner: giving the Edge, and choosing a pursuer's mark. */

import { createButton } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createFieldset, createRow } from "../components/layout.js";
import { createPortrait } from "../components/portrait.js";
import { getRunnerName } from "../core/card-context.js";
import { sortBySide } from "../core/sides.js";

/** @import { EdgePrompt, MarkPrompt, RunnerView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Host } from "../core/host.js" */

/**
 * @param {CardContext} card
 * @param {EdgePrompt} prompt
 * @param {() => void} [onDone] Called after the engine accepts the command.
 */
export function createEdgePrompt(card, prompt, onDone) {
  const { host, view } = card;
  const activeRunners = view.runners.filter(({ status, side }) => status === "running" && side !== "neutral");
  const giveEdge = (/** @type {number} */ runnerId) => host.sendCommand({ do: "edge", runner: runnerId }).then(onDone);
  const startContest = () => host.sendCommand({ do: "contest" }).then(onDone);
  return createFieldset(
    view.vocabulary.give_edge,
    createRunnerButtons(host, activeRunners, giveEdge),
    prompt.contest && createRow(createButton([createIcon("die"), view.vocabulary.contest], startContest)),
  );
}

/**
 * @param {CardContext} card
 * @param {MarkPrompt} prompt
 * @param {() => void} [onDone] Called after the engine accepts the command.
 */
export function createMarkPrompt(card, prompt, onDone) {
  const { host, view } = card;
  const candidates = view.runners.filter(({ id }) => prompt.prey.includes(id));
  const setMark = (/** @type {number} */ preyId) =>
    host.sendCommand({ do: "mark", runner: prompt.runner, prey: preyId }).then(onDone);
  const legend = `${getRunnerName(card, prompt.runner)}: ${view.vocabulary.mark}`;
  return createFieldset(legend, createRunnerButtons(host, candidates, setMark));
}

/**
 * @param {Host} host
 * @param {RunnerView[]} runners
 * @param {(runnerId: number) => unknown} onSelect
 */
function createRunnerButtons(host, runners, onSelect) {
  return createRow(
    sortBySide(runners).map((runner) => {
      const label = [createPortrait(host, runner), runner.name];
      return createButton(label, () => onSelect(runner.id), { class: `hl-pick hl-${runner.side}` });
    }),
  );
}
