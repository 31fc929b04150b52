/** The lobby's tile of a chase and of a scene. */

import { createIconButton, createItemButton } from "../components/controls.js";
import { openConfirmation } from "../components/dialog.js";
import { createHint, createRow } from "../components/layout.js";
import { createPortrait } from "../components/portrait.js";
import { createElement } from "../core/dom.js";
import { downloadInParts, exportFile } from "../core/files.js";
import { formatNames } from "../core/formatting.js";

/** @import { ChaseSummary, SceneSummary } from "../../protocol.js" */
/** @import { Children } from "../core/dom.js" */
/** @import { Host } from "../core/host.js" */
/** @import { LobbyActions } from "./lobby-panel.js" */

const MAX_PORTRAITS = 4;

/**
 * @param {Host} host
 * @param {HTMLElement} panel The lobby panel, which owns the confirmation dialog.
 * @param {LobbyActions} actions
 * @param {ChaseSummary} summary
 */
export function createChaseTile(host, panel, { onOpenChase }, summary) {
  const { chase: chaseId, name, status, runners, over: isOver, played } = summary;
  const playedAt = new Date(played).toLocaleString(host.t("card.locale"), { dateStyle: "medium", timeStyle: "short" });
  const openLabel = host.t(isOver ? "lobby.open" : "lobby.resume");
  return createTile(host, { overline: playedAt, title: name, description: status, runnerNames: runners }, [
    createItemButton(openLabel, name, () => onOpenChase(chaseId), isOver ? "" : "hl-main"),
    host.isGm &&
      createStorageButtons(host, panel, name, {
        onExport: () => exportFile(host, { chase: chaseId }),
        onDelete: () => host.sendRequest("delete", { chase: chaseId }),
      }),
  ]);
}

/**
 * @param {Host} host
 * @param {HTMLElement} panel The lobby panel, which owns the confirmation dialog.
 * @param {LobbyActions} actions
 * @param {SceneSummary} summary Only a prepared scene, which the GM saved, can be exported and deleted.
 */
export function createSceneTile(host, panel, { onOpenChase, onOpenSetup }, summary) {
  const { name, label, about, ruleset, runners, prepared, version } = summary;

  async function startScene() {
    const { chase: chaseId } = await host.sendRequest("start", { scene: name, prepared });
    return onOpenChase(chaseId);
  }

  async function adjustScene() {
    const scene = await host.sendRequest("scene", { name, prepared });
    return onOpenSetup(scene, { name, prepared, version });
  }

  // A ready scene is listed under the heading of its game.
  const texts = {
    overline: ruleset.label,
    title: label,
    description: about,
    runnerNames: runners,
    isNested: !prepared,
  };
  return createTile(host, texts, [
    createItemButton(host.t("lobby.start"), label, startScene, "hl-strong"),
    createItemButton(host.t("lobby.adjust"), label, adjustScene, "hl-quiet"),
    prepared &&
      createStorageButtons(host, panel, label, {
        onExport: () => downloadInParts((cursor) => host.sendRequest("export_scene", { name, prepared, cursor })),
        onDelete: () => host.sendRequest("delete_scene", { name, version }),
      }),
  ]);
}

/**
 * @param {Host} host
 * @param {{ overline: string, title: string, description: string, runnerNames: string[], isNested?: boolean }} texts
 * @param {Children} buttons
 */
function createTile(host, { overline, title, description, runnerNames, isNested }, buttons) {
  const runners = runnerNames.map((name) => ({ name }));
  const portraits = runners.slice(0, MAX_PORTRAITS).map((runner) => createPortrait(host, runner));
  return createElement(
    "li",
    { class: "hl-tile hl-scope" },
    createElement("p", { class: "hl-label" }, overline),
    createElement(isNested ? "h4" : "h3", { class: "hl-title" }, title),
    createHint(description),
    createElement("p", { class: "hl-cast" }, portraits, createElement("span", null, formatNames(runners))),
    createRow(buttons),
  );
}

/**
 * Returns the export and delete buttons of a tile.
 * @param {Host} host
 * @param {HTMLElement} panel
 * @param {string} name The displayed name of the chase or scene.
 * @param {object} handlers
 * @param {() => Promise<unknown>} handlers.onExport
 * @param {() => Promise<unknown>} handlers.onDelete Called after the user confirms.
 */
function createStorageButtons(host, panel, name, { onExport, onDelete }) {
  const confirmDeletion = () => openConfirmation(host, panel, { operation: "delete", name, onConfirm: onDelete });
  return [
    createElement("span", { class: "hl-gap" }),
    createIconButton("save", host.t("lobby.export", { name }), onExport),
    createIconButton("bin", host.t("lobby.delete", { name }), confirmDeletion),
  ];
}
