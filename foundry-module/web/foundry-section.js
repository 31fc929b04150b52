/** The Foundry part of the engine panel: the installed module and the pairing code. */

import { renderAsync } from "../ui/components/async-content.js";
import { createButton, createField, createTextInput } from "../ui/components/controls.js";
import {
  createDisclosure,
  createHint,
  createNotice,
  createRow,
  createStack,
  createStatusText,
} from "../ui/components/layout.js";
import { copyInputValue } from "../ui/core/clipboard.js";
import { createElement, setChildren } from "../ui/core/dom.js";
import { createStatusView } from "../ui/gm-tools/engine-status.js";

/** @import { ModuleStatus } from "../protocol.js" */
/** @import { Host } from "../ui/core/host.js" */

/** It is loaded again for each run of the engine, which may be a newer version. @param {Host} host */
export function createModuleSection(host) {
  const { t } = host;

  /** @param {ModuleStatus} status */
  function describeModule({ directory, version, current }) {
    if (directory === null) return createHint(t("engine.module.no_foundry"));
    const state = version === null ? "missing" : current ? "current" : "outdated";
    return createElement("p", { title: directory }, t(`engine.module.${state}`, { version: version ?? "" }));
  }

  async function renderModule() {
    const status = await host.sendRequest("module");
    const label = t(status.version === null ? "engine.module.install" : "engine.module.update");
    const canInstall = status.directory !== null && !status.current;
    const element = createStack(createRow(describeModule(status), canInstall && createButton(label, installModule)));

    async function installModule() {
      const newStatus = await host.sendRequest("install_module");
      const backupHints = newStatus.backups.map((path) => createHint(t("engine.module.backup", { path })));
      setChildren(element, describeModule(newStatus), createNotice(t("engine.module.installed")), backupHints);
    }
    return element;
  }

  return createStatusView(
    ({ run }) => run,
    () => renderAsync(host, renderModule),
  );
}

/**
 * Starts collapsed, because `pairingCode` contains the GM's token.
 * @param {Host} host
 * @param {string} pairingCode
 */
export function createPairingDisclosure(host, pairingCode) {
  const { t } = host;

  async function replaceToken() {
    const { link } = await host.sendRequest("replace_token");
    location.hash = new URL(link).hash;
  }

  return createDisclosure(t("table.foundry"), () => {
    const codeInput = createTextInput(pairingCode, { readonly: true });
    const copyStatus = createStatusText();
    const copyCode = () => setChildren(copyStatus, t(copyInputValue(codeInput) ? "tool.copied" : "tool.copy_by_hand"));
    return [
      createHint(t("table.foundry_hint")),
      createField(t("table.pairing"), codeInput),
      createRow(
        createButton(t("tool.copy"), copyCode),
        createButton(t("table.new_token"), replaceToken, { class: "hl-quiet" }),
        copyStatus,
      ),
    ];
  });
}
