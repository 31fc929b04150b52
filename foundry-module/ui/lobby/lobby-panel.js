/** The lobby: the stored chases and scenes, and the GM's buttons for a new chase and for importing a file. */

import { createButton } from "../components/controls.js";
import { createIcon } from "../components/icons.js";
import { createHint, createRow, createStack, createStatusText } from "../components/layout.js";
import { runAction } from "../core/actions.js";
import { createElement, setChildren } from "../core/dom.js";
import { getRulesetName, importFile, readText } from "../core/files.js";
import { preserveFocus } from "../core/focus.js";
import { reconcileChildren } from "../core/reconcile.js";
import { createGameSection, groupReadyScenes } from "./game-sections.js";
import { createTileSection } from "./tile-section.js";
import { createChaseTile, createSceneTile } from "./tiles.js";

/** @import { ChaseSummary, Lobby, SceneSummary } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */
/** @import { SceneDraft, SceneSource } from "../setup/setup-draft.js" */

/**
 * @typedef {object} LobbyActions
 * @property {(chaseId: string) => unknown} onOpenChase
 * @property {(scene?: SceneDraft, source?: SceneSource) => unknown} onOpenSetup Without `scene`, opens an empty form.
 */

/**
 * Returns a panel with a loading message. The host must call its `updateLobby` with each version of the lobby.
 * @param {Host} host
 * @param {LobbyActions} actions
 */
export function createLobbyPanel(host, actions) {
  const sectionList = createElement("div", { class: "hl-shelves" }, createHint(host.t("lobby.loading")));
  const element = createElement(
    "div",
    { class: "hl-card hl-lobby hl-scope" },
    host.isGm && createGmControls(host, actions),
    sectionList,
  );
  /** @param {ChaseSummary} summary */
  const renderChase = (summary) => createChaseTile(host, element, actions, summary);
  /** @param {SceneSummary} summary */
  const renderScene = (summary) => createSceneTile(host, element, actions, summary);
  const runningChases = createTileSection(host, "lobby.running", renderChase);
  const preparedScenes = createTileSection(host, "lobby.prepared", renderScene);
  const gameList = createElement("div", { class: "hl-games" });
  const readyScenes = createStack(createElement("h2", { class: "hl-label" }, host.t("lobby.ready")), gameList);
  const finishedChases = createTileSection(host, "lobby.finished", renderChase);

  /** @param {Lobby} lobby */
  function renderSections({ chases, scenes, rulesets }) {
    const games = groupReadyScenes({ scenes, rulesets });
    reconcileChildren(
      gameList,
      games.map((game) => [game, () => createGameSection(game, renderScene)]),
    );
    const renderEmptyNotice = () => createElement("p", { class: "hl-notice" }, host.t("lobby.none"));
    reconcileChildren(sectionList, [
      runningChases.setItems(chases.filter(({ over }) => !over)),
      preparedScenes.setItems(scenes.filter(({ prepared }) => prepared)),
      games.length > 0 && ["ready", () => readyScenes],
      finishedChases.setItems(chases.filter(({ over }) => over)),
      !host.isGm && chases.length === 0 && ["empty", renderEmptyNotice],
    ]);
  }

  return {
    element,
    /** @param {Lobby} lobby */
    updateLobby(lobby) {
      preserveFocus(element, () => renderSections(lobby), { getFallback: () => element.querySelector("button") });
    },
  };
}

/**
 * Returns the buttons for a new chase and for importing a ruleset, a chase or a scene.
 * @param {Host} host
 * @param {LobbyActions} actions
 */
function createGmControls(host, { onOpenChase, onOpenSetup }) {
  const statusText = createStatusText();
  const fileInput = createElement("input", { type: "file", accept: ".json,.toml,.chase", hidden: true });
  fileInput.addEventListener("change", () => runAction(fileInput, importSelectedFile));

  async function importSelectedFile() {
    const [file] = fileInput.files ?? [];
    if (!file) return;
    // Without this reset, selecting the same file again would fire no `change` event.
    fileInput.value = "";
    setChildren(statusText);
    if (/\.chase(\.txt)?$/i.test(file.name)) {
      const text = await readText(file, host.t);
      const { name } = await host.sendRequest("save_ruleset", { name: getRulesetName(file), text, version: null });
      onOpenSetup({ ruleset: name });
      return;
    }
    const { chase: chaseId, scene: sceneName } = await importFile(host, file);
    if (chaseId) onOpenChase(chaseId);
    else setChildren(statusText, host.t("setup.saved", { name: sceneName ?? "" }));
  }

  return createElement(
    "div",
    { class: "hl-stack hl-scope" },
    createRow(
      createButton([createIcon("plus"), host.t("lobby.new")], () => onOpenSetup(), { class: "hl-main hl-large" }),
      createButton(host.t("lobby.import"), () => fileInput.click(), { class: "hl-quiet" }),
      fileInput,
      statusText,
    ),
  );
}
