/** A runner with no team, or a hazard, on the chase card: the portrait, name, progress, status and conditions. */

import { createElement } from "../core/dom.js";
import {
  createMarkChip,
  createRunnerFace,
  createRunnerName,
  createStatusChip,
  listRunnerChips,
} from "./runner-parts.js";
import { createScore } from "./score.js";

/** @import { RunnerView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * @param {CardContext} card
 * @param {RunnerView} runner
 * @param {string | undefined} markName The name of the runner's mark, if the tile should display it.
 */
export function createRunnerTile(card, runner, markName) {
  const { id, name, status, waiting } = runner;
  const score = createScore(card, runner, name, [runner]);
  const markChip = markName && createMarkChip(card.view.vocabulary.mark, markName);
  return createElement(
    "li",
    { class: `hl-runner hl-${status} ${waiting ? "hl-waiting" : ""}`, "data-runner": id },
    createRunnerFace(card, runner),
    createRunnerName(card, runner),
    score.value,
    score.meter,
    createElement("div", { class: "hl-facts" }, createStatusChip(runner), listRunnerChips(card, runner, markChip)),
    score.details,
  );
}
