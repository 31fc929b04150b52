/** The GM's page of invitation links, with which players and spectators join the browser table. */

import { createItemButton } from "../components/controls.js";
import { createHint, createRow, createStack } from "../components/layout.js";
import { createLoader } from "../components/live-content.js";
import { createPortrait } from "../components/portrait.js";
import { trackRunner } from "../core/card-context.js";
import { createElement, setChildren } from "../core/dom.js";
import { reconcileChildren } from "../core/reconcile.js";
import { sortBySide } from "../core/sides.js";
import { createStatusView, refreshEngineStatus } from "./engine-status.js";
import { createInvitationLink } from "./invitation-link.js";
import { createConnectedList, createNetworkSection } from "./network-access.js";
import { createSpectatorSection } from "./spectator-section.js";

/** @import { Invitation, RunnerView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Host } from "../core/host.js" */
/** @import { KeyedChild } from "../core/reconcile.js" */

/**
 * @param {CardContext} card
 * @param {number} [runnerId] Limits the page to one runner.
 */
export function createInvitePage(card, runnerId) {
  const { host } = card;
  /**
   * The invitations fetched while the page is open, by player name.
   * @type {Map<string, Invitation>}
   */
  const invitationsByPlayer = new Map();
  /** @type {Set<number>} */
  const requestedRunnerIds = new Set();
  const getRunner = runnerId === undefined ? null : trackRunner(card, runnerId);
  const getRunners = () => (getRunner ? [getRunner()] : sortBySide(card.view.runners));
  const runnerList = createStack();

  /**
   * Fetches an invitation for each player of `runner`. A runner with no player first gets one of the same name.
   * @param {RunnerView} runner
   */
  async function fetchInvitations({ id, name, players }) {
    if (players.length === 0) await host.sendCommand({ do: "set", runner: id, players: [name] });
    for (const player of players.length > 0 ? players : [name]) {
      invitationsByPlayer.set(player, await host.sendRequest("invite", { name: player }));
    }
    requestedRunnerIds.add(id);
    await reloadContent();
    /** @type {HTMLElement | null} */
    const copyButton = runnerList.querySelector(`[data-runner="${id}"] .hl-main`);
    copyButton?.focus();
  }

  /**
   * @param {RunnerView} runner
   * @returns {KeyedChild}
   */
  function createRunnerChild(runner) {
    const { id, name, side, players } = runner;
    const invitations = players.flatMap((player) => invitationsByPlayer.get(player) ?? []);
    const hasAllLinks = requestedRunnerIds.has(id) && players.length > 0 && invitations.length === players.length;
    const renderRunner = () =>
      createElement(
        "div",
        { class: `hl-seat hl-stack hl-scope hl-${side}`, "data-runner": id },
        createRow(
          createPortrait(host, runner),
          createElement("b", { class: "hl-name hl-gap" }, name),
          createPresenceLabel(host, players),
          !hasAllLinks && createItemButton(host.t("tool.get_link"), name, () => fetchInvitations(runner)),
        ),
        hasAllLinks && invitations.map((invitation) => createPlayerLink(host, invitation)),
      );
    return [[id, name, players, hasAllLinks], renderRunner];
  }

  const { element, reloadContent } = createLoader(card, getRunners, (runners, content) => {
    reconcileChildren(runnerList, runners.map(createRunnerChild));
    if (content.hasChildNodes()) return;
    setChildren(
      content,
      createNetworkSection(host),
      createHint(host.t("tool.invite_hint")),
      runnerList,
      !getRunner && host.chaseId && [createSpectatorSection(host, host.chaseId), createConnectedList(host)],
    );
  });
  refreshEngineStatus(host);
  return element;
}

/**
 * @param {Host} host
 * @param {Invitation} invitation
 */
function createPlayerLink(host, invitation) {
  const { name } = invitation;
  const label = host.t("tool.link_for", { name });
  return createInvitationLink(host, label, invitation, (fields) => host.sendRequest("invite", { name, ...fields }));
}

/**
 * Returns a label that is visible while any of `players` is connected.
 * @param {Host} host
 * @param {string[]} players
 */
function createPresenceLabel(host, players) {
  return createStatusView(
    ({ connected }) => players.some((player) => connected.players.includes(player)),
    (isConnected) => isConnected && host.t("table.connected"),
    "hl-presence",
  );
}
