/** The lobby's ready scenes, grouped by game. A game is the ruleset at the root of an `extends` chain. */

import { createHint } from "../components/layout.js";
import { createElement } from "../core/dom.js";

/** @import { Lobby, SceneSummary } from "../../protocol.js" */

/** @typedef {{ label: string, about: string, scenes: SceneSummary[] }} Game */

/**
 * Returns the games that have ready scenes: those with the most first, and otherwise by label.
 * @param {Pick<Lobby, "scenes" | "rulesets">} lobby
 * @returns {Game[]}
 */
export function groupReadyScenes({ scenes, rulesets }) {
  const rulesetsByName = new Map(rulesets.map((ruleset) => [ruleset.name, ruleset]));
  const scenesByGame = Map.groupBy(
    scenes.filter(({ prepared }) => !prepared),
    ({ ruleset }) => rulesetsByName.get(ruleset.name)?.game ?? ruleset.name,
  );
  const games = [...scenesByGame].map(([name, gameScenes]) => {
    const { label = name, about = "", playable } = rulesetsByName.get(name) ?? {};
    // A ruleset that exists only to be extended describes itself to authors, not to players.
    return { label, about: playable ? about : "", scenes: gameScenes };
  });
  return games.sort(
    (first, second) => second.scenes.length - first.scenes.length || first.label.localeCompare(second.label),
  );
}

/**
 * @param {Game} game
 * @param {(summary: SceneSummary) => HTMLElement} renderTile
 */
export function createGameSection({ label, about, scenes }, renderTile) {
  return createElement(
    "section",
    { class: scenes.length > 1 ? "hl-game hl-whole-row" : "hl-game" },
    createElement("div", null, createElement("h3", { class: "hl-title" }, label), createHint(about)),
    createElement("ul", { class: "hl-tiles" }, scenes.map(renderTile)),
  );
}
