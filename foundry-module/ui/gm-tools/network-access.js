/** The GM's control for access from the local network, and the list of who is connected. */

import { createButton, createField, createSelect } from "../components/controls.js";
import { createHint, createLineList, createNotice, createRow, createStack } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { createStatusView } from "./engine-status.js";

/** @import { ConnectedClients, NetworkInterface } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/** @param {Host} host */
export function createNetworkSection(host) {
  return createStatusView(
    ({ network }) => network,
    ({ address, lost }) => {
      if (address === null) return createEnableControl(host, host.t("engine.network.off"));
      const disableAccess = () => setNetworkAddress(host, null);
      return [
        createNotice(host.t(lost ? "engine.network.lost" : "engine.network.on", { address })),
        lost ? createEnableControl(host) : createHint(host.t("engine.network.firewall")),
        createRow(createButton(host.t("engine.network.disable"), disableAccess)),
      ];
    },
    "hl-stack hl-scope",
  );
}

/**
 * @param {Host} host
 * @param {string | null} address
 */
function setNetworkAddress(host, address) {
  // A queued request could open the port at the engine's next start, on another network.
  if (host.offlineReason) throw new Error(host.offlineReason);
  return host.sendRequest("network_access", { address });
}

/**
 * Returns a button that explains network access, and then asks for confirmation.
 * @param {Host} host
 * @param {string} [hint] Precedes the button.
 */
function createEnableControl(host, hint) {
  const element = createStack();
  const openButton = createButton(host.t("engine.network.open"), async () => {
    const interfaces = await host.sendRequest("interfaces");
    if (interfaces.length === 0) throw new Error(host.t("engine.network.none"));
    showConfirmation(interfaces);
  });
  const openRow = createRow(createHint(hint), openButton);

  function cancelConfirmation() {
    setChildren(element, openRow);
    openButton.focus();
  }

  /** @param {NetworkInterface[]} interfaces */
  function showConfirmation(interfaces) {
    const choices = interfaces.map(({ name, address }) => ({ name: address, label: `${address} (${name})` }));
    const addressSelect = createSelect(choices, choices[0].name);
    const enableAccess = () => setNetworkAddress(host, addressSelect.value);
    const explanation = createElement(
      "div",
      { tabindex: -1 },
      createLineList(["who", "unencrypted", "duration"].map((key) => host.t(`engine.network.meaning.${key}`))),
    );
    setChildren(
      element,
      explanation,
      createField(host.t("engine.network.address"), addressSelect),
      createRow(
        createButton(host.t("engine.network.enable"), enableAccess, { class: "hl-main" }),
        createButton(host.t("engine.cancel"), cancelConfirmation),
      ),
    );
    explanation.focus();
  }

  setChildren(element, openRow);
  return element;
}

/** @param {Host} host */
export function createConnectedList(host) {
  return createStatusView(
    ({ connected }) => describeClients(host, connected),
    (text) => createElement("p", { class: "hl-connected" }, text),
  );
}

/**
 * @param {Host} host
 * @param {ConnectedClients} clients The GM's own connection is not mentioned.
 */
function describeClients({ t }, { players, gm, foundry, spectators }) {
  const names = [
    ...players,
    spectators > 0 && t("engine.connected.spectators", { count: spectators }),
    foundry > 0 && "Foundry",
    gm > 1 && t("engine.connected.gm", { count: gm - 1 }),
  ].filter(Boolean);
  return names.length > 0 ? t("engine.connected.list", { names: names.join(", ") }) : t("engine.connected.nobody");
}
