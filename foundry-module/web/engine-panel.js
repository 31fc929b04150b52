/** The first page's panel about the running engine: Foundry, the network, who is connected, and Quit. */

import { createButton } from "../ui/components/controls.js";
import { openDialog } from "../ui/components/dialog.js";
import { createHint, createRow } from "../ui/components/layout.js";
import { createElement } from "../ui/core/dom.js";
import { createStatusView } from "../ui/gm-tools/engine-status.js";
import { createConnectedList, createNetworkSection } from "../ui/gm-tools/network-access.js";
import { createModuleSection, createPairingDisclosure } from "./foundry-section.js";

/** @import { Child } from "../ui/core/dom.js" */
/** @import { Host } from "../ui/core/host.js" */

/**
 * @param {Host} host
 * @param {string} pairingCode
 * @param {() => void} onQuit Called once the engine has accepted the request to stop.
 */
export function createEnginePanel(host, pairingCode, onQuit) {
  const { t } = host;

  /** @param {string} run The run of the engine that the GM sees. */
  function confirmQuit(run) {
    async function quitEngine() {
      if (host.offlineReason) throw new Error(host.offlineReason);
      await host.sendRequest("quit", { run });
      onQuit();
    }
    openDialog(host, panel, t("engine.quit.title"), (closeDialog) => [
      createHint(t("engine.quit.warning")),
      createConnectedList(host),
      createRow(
        createButton(t("engine.quit.confirm"), quitEngine, { class: "hl-danger" }),
        createButton(t("engine.cancel"), closeDialog),
      ),
    ]);
  }

  const createColumn = (/** @type {Child[]} */ ...children) =>
    createElement("div", { class: "hl-stack hl-scope" }, children);

  const panel = createElement(
    "section",
    { class: "hl-engine hl-engine-panel hl-stack", "aria-label": t("engine.title") },
    createStatusView(
      ({ run, version, directory }) => ({ run, version, directory }),
      ({ run, version, directory }) => [
        createElement(
          "div",
          { class: "hl-gap" },
          createElement("h2", null, t("engine.version", { version })),
          createHint(t("engine.directory", { directory })),
        ),
        createButton(t("engine.quit.open"), () => confirmQuit(run)),
      ],
      "hl-row",
    ),
    createElement(
      "div",
      { class: "hl-engine-columns" },
      createColumn(createModuleSection(host), createPairingDisclosure(host, pairingCode)),
      createColumn(createNetworkSection(host), createConnectedList(host)),
    ),
  );
  return panel;
}
