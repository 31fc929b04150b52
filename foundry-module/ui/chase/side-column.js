/** The column of one side's runners and teams on the chase card. */

import { findRunner, findRunnerTeam } from "../core/card-context.js";
import { createElement, setChildren } from "../core/dom.js";
import { reconcileChildren } from "../core/reconcile.js";
import { getPluralSideLabel, getSideLabel } from "../core/sides.js";
import { createRunnerTile } from "./runner-tile.js";
import { createTeamTile } from "./team-tile.js";

/** @import { RunnerView, Side } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { KeyedChild } from "../core/reconcile.js" */

/** A longer list scrolls, so that the prompts below it remain visible. */
const MAX_UNSCROLLED_RUNNERS = 5;

/**
 * Returns the members of each team of `side`, and each of its lone runners as a team of one.
 * @param {CardContext} card
 * @param {Side} side
 */
function listParties(card, side) {
  const runners = card.view.runners.filter((runner) => runner.side === side);
  return [...Map.groupBy(runners, (runner) => findRunnerTeam(card, runner) ?? runner).values()];
}

/**
 * @param {CardContext} card
 * @param {RunnerView[]} members From `listParties`.
 * @returns {KeyedChild}
 */
function createTileChild(card, members) {
  const team = findRunnerTeam(card, members[0]);
  const runner = findRunner(card, team?.representative) ?? members[0];
  const showsMark = runner.status === "running" && listParties(card, "prey").length > 1;
  const mark = showsMark ? findRunner(card, runner.mark) : undefined;
  const markName = mark && (mark.team ?? mark.name);
  return [
    [members, team, markName, card.view.digest],
    () => (team ? createTeamTile(card, team, members, markName) : createRunnerTile(card, runner, markName)),
  ];
}

/** @param {Side} side */
export function createSideColumn(side) {
  const heading = createElement("h3", { class: "hl-label" });
  const tileList = createElement("ul");
  const element = createElement("div", { class: `hl-side hl-${side}` }, heading, tileList);
  /** @type {number | undefined} */
  let previousWaitingId;

  /**
   * Scrolls to the first runner that play is waiting for, if that has changed.
   * @param {RunnerView[]} sideRunners
   */
  function scrollToWaitingRunner(sideRunners) {
    const waitingId = sideRunners.find(({ waiting }) => waiting)?.id;
    const tile = /** @type {HTMLElement | null} */ (tileList.querySelector(".hl-waiting"));
    if (tile && waitingId !== previousWaitingId) tileList.scrollTop = tile.offsetTop - tile.offsetHeight;
    previousWaitingId = waitingId;
  }

  return {
    element,
    /** @param {CardContext} card */
    render(card) {
      const { vocabulary } = card.view;
      const parties = listParties(card, side);
      const sideRunners = parties.flat();
      element.hidden = side === "neutral" && parties.length === 0;
      reconcileChildren(
        tileList,
        parties.map((members) => createTileChild(card, members)),
      );
      const isScrollable = sideRunners.length > MAX_UNSCROLLED_RUNNERS;
      const label = sideRunners.length > 1 ? getPluralSideLabel(vocabulary, side) : getSideLabel(vocabulary, side);
      setChildren(heading, label, isScrollable && ` · ${sideRunners.length}`);
      tileList.classList.toggle("hl-crowd", isScrollable);
      scrollToWaitingRunner(sideRunners);
    },
  };
}
