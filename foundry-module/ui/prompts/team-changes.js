/** The offers to split from a team or to join one, between turns. */

import { createItemButton } from "../components/controls.js";
import { createActionRow, createDisclosure, createRow } from "../components/layout.js";
import { getRunnerName } from "../core/card-context.js";
import { createElement } from "../core/dom.js";
import { sendSuggestedCommand } from "../core/host.js";

/** @import { TeamPrompt } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * Returns one disclosure with a row for each of `prompts`.
 * @param {CardContext} card
 * @param {TeamPrompt[]} prompts
 */
export function createTeamChanges(card, prompts) {
  const { host, openKeys } = card;

  /** @param {TeamPrompt} prompt */
  function createRunnerRow({ runner: runnerId, answers }) {
    const name = getRunnerName(card, runnerId);
    const buttons = answers.map(({ label, command }) =>
      createItemButton(label, name, () => sendSuggestedCommand(host, command), "hl-small"),
    );
    return createActionRow(createElement("b", { class: "hl-name" }, name), createRow(buttons));
  }

  return createDisclosure(host.t("card.team_changes"), () => prompts.map(createRunnerRow), { openKeys, key: "teams" });
}
