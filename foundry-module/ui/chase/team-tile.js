/** A team on the chase card: one track, and its members with their own wounds and conditions. */

import { createIconButton } from "../components/controls.js";
import { createValueChip } from "../components/value-chip.js";
import { createElement } from "../core/dom.js";
import { openTeamEditor } from "../gm-tools/team-form.js";
import { createTrackMeter } from "./meters.js";
import {
  createMarkChip,
  createRunnerFace,
  createRunnerName,
  createStatusChip,
  listRunnerChips,
} from "./runner-parts.js";
import { createScore } from "./score.js";

/** @import { RunnerView, TeamView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * @param {CardContext} card
 * @param {TeamView} team
 * @param {RunnerView[]} members The views of `team.members`.
 * @param {string | undefined} markName The name of the team's mark, if the tile should display it.
 */
export function createTeamTile(card, team, members, markName) {
  const { name, style, values, tracks } = team;
  const { host } = card;
  const { vocabulary } = card.view;
  const representative = members.find(({ id }) => id === team.representative) ?? members[0];
  const score = createScore(card, representative, name, members);

  const editButton =
    host.isGm &&
    createIconButton("team", host.t("card.edit", { name }), () => openTeamEditor(card, name), {
      "data-key": `team-${name}`,
    });

  /** @param {RunnerView} member */
  function createMemberRow(member) {
    const { id, status, waiting } = member;
    return createElement(
      "li",
      { class: `hl-member hl-${status} ${waiting ? "hl-waiting" : ""}`, "data-runner": id },
      createRunnerFace(card, member),
      createElement(
        "div",
        { class: "hl-facts" },
        createRunnerName(card, member),
        status !== representative.status && createStatusChip(member),
        id === team.leader && createElement("span", { class: "hl-chip hl-leader" }, vocabulary.leader),
        listRunnerChips(card, member),
      ),
    );
  }

  return createElement(
    "li",
    { class: `hl-team hl-${representative.status}` },
    createElement("div", { class: "hl-who" }, createElement("b", { class: "hl-name hl-team-name" }, name), editButton),
    score.value,
    score.meter,
    createElement(
      "div",
      { class: "hl-facts" },
      createStatusChip(representative),
      createElement("span", { class: "hl-chip", title: style.about || null }, style.label),
      markName && createMarkChip(vocabulary.mark, markName),
      values.map(createValueChip),
      tracks.map(createTrackMeter),
    ),
    score.details,
    createElement("ul", { class: "hl-members" }, members.map(createMemberRow)),
  );
}
