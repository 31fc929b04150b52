/** Shows what replacing a ruleset with a file would change. */

import { createHint } from "../../ui/components/layout.js";
import { createElement } from "../../ui/core/dom.js";

/** @import { DiffLine, ReplacementPreview } from "../../protocol.js" */
/** @import { Translate } from "../../ui/core/messages.js" */

const TAGS_BY_CHANGE = /** @type {const} */ ({ none: "span", removed: "del", added: "ins" });

/**
 * @param {Translate} t
 * @param {string} title
 * @param {DiffLine[][]} hunks
 * @param {string} className
 */
function createDiff(t, title, hunks, className) {
  /** Screen readers do not announce `del` and `ins`, so each has a hidden label. @param {DiffLine} line */
  const createLine = ({ change, text }) =>
    createElement(
      TAGS_BY_CHANGE[change],
      null,
      change !== "none" &&
        createElement(
          "span",
          { class: "hl-ws-announcement" },
          t(change === "added" ? "workshop.added" : "workshop.removed"),
        ),
      text,
    );
  return [
    createElement("h4", null, title),
    createElement(
      "section",
      { class: `hl-ws-diff ${className}`, "aria-label": title, tabindex: 0 },
      hunks.map((hunk) => createElement("div", null, hunk.map(createLine))),
    ),
  ];
}

/**
 * @param {Translate} t
 * @param {ReplacementPreview} preview
 * @param {boolean} hasDraft Whether the ruleset has unsaved changes.
 */
export function createReplacementPreview(t, { hunks, rules, error_count: errorCount, broken }, hasDraft) {
  const warnings = [
    errorCount > 0 && t("workshop.replace_errors", { count: errorCount }),
    broken.rulesets.length > 0 && t("workshop.replace_breaks_rulesets", { names: broken.rulesets.join(", ") }),
    broken.scenes.length > 0 && t("workshop.replace_breaks_scenes", { names: broken.scenes.join(", ") }),
    hasDraft && t("workshop.replace_draft"),
  ];
  return [
    warnings.map((warning) => warning && createElement("p", { class: "hl-ws-caution" }, warning)),
    rules.length > 0 && createDiff(t, t("workshop.diff_rules"), [rules], ""),
    createDiff(t, t("workshop.diff_text"), hunks, "hl-ws-diff-source"),
    createHint(t("workshop.replace_about")),
  ];
}
