/** Shows the result of `check_ruleset`: the diagnostics, the examples' results and the rules reference. */

import { createButton } from "../../ui/components/controls.js";
import { createRow } from "../../ui/components/layout.js";
import { getErrorText } from "../../ui/core/actions.js";
import { createElement, setChildren } from "../../ui/core/dom.js";
import { getSeverityClass } from "./code-editor.js";
import { createReferencePanel } from "./reference-panel.js";

/** @import { CheckResult, DiagnosticView, ExampleResult, FixView } from "../../protocol.js" */
/** @import { Translate } from "../../ui/core/messages.js" */

/**
 * @param {Translate} t
 * @param {object} options
 * @param {string} options.fileName The open file. A diagnostic in another file, which it extends, is not clickable.
 * @param {(line: number, column: number) => void} options.onNavigate Receives the position of a clicked item.
 * @param {((diagnostic: DiagnosticView, edit: FixView) => void) | null} options.onFix Null if the file is read-only.
 */
export function createDiagnosticsPanel(t, { fileName, onNavigate, onFix }) {
  const summary = createElement("p", { class: "hl-ws-verdict", role: "status" }, t("workshop.checking"));
  const resultContainer = createElement("div", { class: "hl-ws-results" });
  const referencePanel = createReferencePanel(t);
  const element = createElement("div", { class: "hl-ws-findings" }, summary, resultContainer, referencePanel.element);

  /**
   * @param {"good" | "bad"} tone
   * @param {string} text
   */
  function setSummary(tone, text) {
    summary.dataset.tone = tone;
    // A screen reader announces each write to a live region, even of the same text.
    if (summary.textContent !== text) summary.textContent = text;
  }

  /** @param {DiagnosticView} diagnostic */
  function createDiagnosticItem(diagnostic) {
    const { file, line, column, source, cause, fix, edits, warning } = diagnostic;
    const isInOpenFile = file === fileName;
    const locationText = isInOpenFile ? t("workshop.line", { line }) : t("workshop.line_of", { line, file });
    const content = [
      createElement("strong", null, warning ? t("workshop.warning", { place: locationText }) : locationText),
      source.trim() && createElement("code", null, source.trim()),
      createElement("span", null, cause),
      createElement("span", { class: "hl-soft" }, fix),
    ];
    const className = `hl-ws-problem ${getSeverityClass([diagnostic])}`;
    const item = isInOpenFile
      ? createElement("button", { type: "button", class: className, onclick: () => onNavigate(line, column) }, content)
      : createElement("div", { class: className }, content);
    if (!onFix || !isInOpenFile || !edits.length) return createElement("li", null, item);
    const fixButtons = edits.map((edit) => {
      const label = edits.length > 1 ? t("workshop.write", { text: edit.text }) : t("workshop.apply_fix");
      return createButton(label, () => onFix(diagnostic, edit), { "aria-label": `${label}: ${locationText}` });
    });
    return createElement("li", { class: "hl-ws-fixable hl-scope" }, item, createRow(fixButtons));
  }

  /** @param {ExampleResult} example */
  function createExampleItem({ label, line, passed }) {
    const statusText = t(passed ? "workshop.passes" : "workshop.fails");
    const button = createElement(
      "button",
      { type: "button", class: "hl-ws-example", onclick: () => onNavigate(line, 1) },
      createElement("strong", { "data-tone": passed ? "good" : "bad" }, statusText),
      " ",
      label,
    );
    return createElement("li", null, button);
  }

  return {
    element,

    /** @param {CheckResult} result */
    showResult({ problems: diagnostics, examples, sheet: reference }) {
      const errorCount = diagnostics.filter(({ warning }) => !warning).length;
      if (errorCount) setSummary("bad", t("workshop.problems", { count: errorCount }));
      else setSummary("good", t(diagnostics.length ? "workshop.only_warnings" : "workshop.sound"));
      const passedCount = examples.filter(({ passed }) => passed).length;
      setChildren(
        resultContainer,
        diagnostics.length > 0 &&
          createElement("ul", { "aria-label": t("workshop.problem_list") }, diagnostics.map(createDiagnosticItem)),
        examples.length > 0 && [
          createElement("h4", null, t("workshop.examples", { passed: passedCount, count: examples.length })),
          createElement("ul", null, examples.map(createExampleItem)),
        ],
      );
      referencePanel.showReference(reference);
    },

    /** Shows why the text could not be checked. @param {unknown} error */
    showError(error) {
      setSummary("bad", getErrorText(error));
      setChildren(resultContainer);
    },
  };
}
