/** The GM's list of the teams of a running chase, by side. */

import { createButton, createItemButton } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createActionRow, createHint, createRow } from "../components/layout.js";
import { createLiveContent } from "../components/live-content.js";
import { createElement } from "../core/dom.js";
import { formatNames } from "../core/formatting.js";
import { ALL_SIDES, getPluralSideLabel } from "../core/sides.js";
import { listRunningRunners, openNewTeamEditor, openTeamEditor, proposeTeamName } from "./team-form.js";

/** @import { Side, TeamView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/** @param {CardContext} card */
export function createTeamsPage(card) {
  // These are compared as JSON, so that the page is re-rendered only if one of them changes.
  const loadTeams = () => [
    card.view.teams.map(({ name, style }) => [name, style]),
    card.view.runners.map(({ id, name, status, team }) => [id, name, status, team]),
  ];
  return createLiveContent(card, loadTeams, () => [
    ALL_SIDES.map((side) => createSideSection(card, side)),
    createHint(card.host.t("team.between_turns")),
  ]);
}

/**
 * Returns null if `side` has no running runner.
 * @param {CardContext} card
 * @param {Side} side
 */
function createSideSection(card, side) {
  const { host, view } = card;
  const runners = listRunningRunners(card, side);
  if (runners.length === 0) return null;
  const teams = view.teams.filter(({ name }) => runners.some(({ team }) => team === name));
  const loneRunners = runners.filter(({ team }) => team === null);
  const sideLabel = getPluralSideLabel(view.vocabulary, side);

  function uniteSide() {
    const team = teams.at(0)?.name ?? proposeTeamName(card, side);
    return host.sendCommand({ do: "team", team, members: runners.map(({ id }) => id) });
  }

  /** @param {TeamView} team */
  function createTeamRow({ name, style }) {
    const members = runners.filter(({ team }) => team === name);
    const dissolveTeam = () => host.sendCommand({ do: "team", team: name, members: [] });
    return createActionRow(
      createElement(
        "p",
        null,
        createElement("b", null, name),
        createElement("small", null, `${style.label}: ${formatNames(members)}`),
      ),
      createRow(
        createItemButton(host.t("team.edit"), name, () => openTeamEditor(card, name), "hl-small"),
        createItemButton(host.t("team.dissolve"), name, dissolveTeam, "hl-quiet hl-small"),
      ),
    );
  }

  return createElement(
    "section",
    { class: `hl-stack hl-scope hl-team-section hl-${side}` },
    createElement("h3", { class: "hl-label" }, sideLabel),
    teams.map(createTeamRow),
    loneRunners.length > 0 && createHint(host.t("team.alone", { names: formatNames(loneRunners) })),
    createRow(
      teams.length + loneRunners.length > 1 &&
        createButton([createIcon("team"), host.t(`team.unite.${side}`)], uniteSide),
      createItemButton(host.t("team.new"), sideLabel, () => openNewTeamEditor(card, side), "hl-quiet"),
    ),
  );
}
