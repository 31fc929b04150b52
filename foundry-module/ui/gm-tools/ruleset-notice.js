/** The notice that the file of a chase's ruleset has been saved. */

import { createButton } from "../components/controls.js";
import { openDialog } from "../components/dialog.js";
import { createActionRow } from "../components/layout.js";
import { createElement } from "../core/dom.js";
import { createSwapForm } from "./swap-form.js";

/** @import { DiagnosticView, RulesetStatus } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * Lists the errors of a version that does not load, and offers to swap to a newer version that does.
 * @param {CardContext} card
 * @param {RulesetStatus} status
 */
export function createRulesetNotice(card, { ruleset: rulesetName, newer: hasNewerVersion, problems: diagnostics }) {
  const { host } = card;
  const openSwapDialog = () =>
    openDialog(host, card.element, host.t("tool.newer_title"), (close) => createSwapForm(card, rulesetName, close));
  return createElement(
    "div",
    { class: "hl-notice hl-stack", role: "status" },
    diagnostics.length > 0 && createElement("p", null, host.t("tool.broken_save")),
    diagnostics.map(createDiagnostic),
    hasNewerVersion &&
      createActionRow(
        createElement("p", null, host.t("tool.newer_save")),
        createButton(host.t("tool.review"), openSwapDialog),
      ),
  );
}

/** @param {DiagnosticView} diagnostic */
function createDiagnostic({ file, line, column, source, cause, fix }) {
  const fileName = file.split(/[\\/]/).at(-1);
  return createElement(
    "div",
    { class: "hl-mistake" },
    createElement("b", null, `${fileName}:${line}:${column}`),
    source && createElement("code", null, source),
    createElement("p", null, `${cause} ${fix}`),
  );
}
