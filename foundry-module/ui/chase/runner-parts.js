/** The parts that a runner's tile and a team member's row have in common. */

import { createConditionChip } from "../components/conditions.js";
import { createIconButton } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createScreenReaderText } from "../components/layout.js";
import { createPortrait } from "../components/portrait.js";
import { createValueChip } from "../components/value-chip.js";
import { createElement } from "../core/dom.js";
import { canAct } from "../core/host.js";
import { openRunnerMenu } from "../gm-tools/menus.js";
import { createTrackMeter, hasMarkedBoxes } from "./meters.js";

/** @import { RunnerView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Host } from "../core/host.js" */

/**
 * Returns the runner's portrait, with the token of the Edge if they hold it.
 * @param {CardContext} card
 * @param {RunnerView} runner
 */
export function createRunnerFace({ host, view }, runner) {
  return createElement(
    "div",
    { class: "hl-face" },
    createPortrait(host, host.isGm || runner.hidden !== "all" ? runner : { name: "" }),
    runner.edge && createElement("span", { class: "hl-edge-token", title: view.vocabulary.edge }, createIcon("edge")),
  );
}

/**
 * Returns the runner's name, with the button of their menu if the user has one.
 * @param {CardContext} card
 * @param {RunnerView} runner
 */
export function createRunnerName(card, runner) {
  const { host } = card;
  const { id, name, status } = runner;
  const hasMenu = host.isGm || (canAct(host, runner) && status === "running");
  const menuLabel = host.t("card.runner_menu", { name });
  return createElement(
    "div",
    { class: "hl-who" },
    createElement("b", { class: "hl-name" }, name),
    hasMenu && createIconButton("more", menuLabel, () => openRunnerMenu(card, id), { "data-key": `menu-${id}` }),
  );
}

/**
 * Returns false for a runner who is still running.
 * @param {RunnerView} runner
 */
export function createStatusChip({ status, status_label }) {
  return status !== "running" && createElement("span", { class: "hl-chip hl-status" }, status_label);
}

/**
 * Returns the chips of what is personal to `runner`.
 * @param {CardContext} card
 * @param {RunnerView} runner
 * @param {Child} [markChip]
 * @returns {Child}
 */
export function listRunnerChips({ host, view: { vocabulary } }, runner, markChip) {
  const { actions_left: actionCount } = runner;
  return [
    runner.waiting && createElement("span", { class: "hl-chip hl-up" }, host.t("card.up")),
    runner.edge && createElement("span", { class: "hl-chip hl-edge" }, vocabulary.edge),
    !host.isGm && canAct(host, runner) && createElement("span", { class: "hl-chip" }, host.t("card.yours")),
    markChip,
    host.isGm && runner.hidden !== "no" && createHiddenChip(host, runner.hidden),
    [runner.guess, runner.pick].map((text) => text && createElement("span", { class: "hl-chip hl-guessed" }, text)),
    actionCount !== null && createValueChip({ label: host.t("card.actions_left"), text: String(actionCount) }),
    runner.conditions.map(createConditionChip),
    runner.values.map(createValueChip),
    runner.tracks.filter(hasMarkedBoxes).map(createTrackMeter),
  ];
}

/**
 * @param {string} label The ruleset's term for a mark.
 * @param {string} markName
 */
export function createMarkChip(label, markName) {
  const prefix = [createIcon("mark"), createScreenReaderText(`${label}: `)];
  return createElement("span", { class: "hl-chip", title: label }, prefix, markName);
}

/**
 * Most of a GM's runners have hidden traits, so that level is displayed as an icon without text.
 * @param {Host} host
 * @param {"traits" | "all"} hiddenLevel
 */
function createHiddenChip(host, hiddenLevel) {
  const text = host.t(`card.hidden.${hiddenLevel}`);
  const label = hiddenLevel === "all" ? text : createScreenReaderText(text);
  return createElement("span", { class: "hl-chip", title: text }, createIcon("hidden"), label);
}
