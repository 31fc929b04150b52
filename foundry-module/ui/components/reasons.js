/** Lists the reasons that add up to a target or a dice pool. */

import { createElement } from "../core/dom.js";
import { formatSigned } from "../core/formatting.js";
import { createDisclosure, createHint } from "./layout.js";

/** @import { PlanView, Reason } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/**
 * @param {Host} host
 * @param {Reason[]} reasons The first is the base value, which is displayed without a sign.
 */
export function createReasonList(host, reasons) {
  const items = reasons.map(({ label, amount, group, counts }, index) =>
    createElement(
      "li",
      { class: counts ? null : "hl-outranked" },
      createElement("b", null, index === 0 ? amount : formatSigned(amount)),
      createElement(
        "span",
        null,
        label,
        !counts && createElement("small", null, host.t("card.outranked", { group })),
        counts && group && group !== label && createElement("small", null, group),
      ),
    ),
  );
  return createElement("ul", { class: "hl-reasons" }, items);
}

/**
 * Returns a disclosure that shows the dice count of `plan` and expands to its reasons.
 * @param {Host} host
 * @param {PlanView} plan
 * @param {string} [outcomeText] Describes the outcome, if the dice have been rolled.
 */
export function createPlanDisclosure(host, plan, outcomeText) {
  return createDisclosure([plan.pool_label, plan.label].filter(Boolean).join(" · "), () => [
    createReasonList(host, plan.reasons),
    createHint(plan.notes.join(" · ")),
    createHint(outcomeText),
  ]);
}
