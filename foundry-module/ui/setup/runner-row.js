/** The row of one runner in a set-up form. */

import { bindInput, createField, createIconButton, createTextInput } from "../components/controls.js";
import { createDisclosure } from "../components/layout.js";
import { createPortrait } from "../components/portrait.js";
import { createReasonList } from "../components/reasons.js";
import { createElement, setChildren } from "../core/dom.js";
import { preserveFocus } from "../core/focus.js";
import { reconcileChildren } from "../core/reconcile.js";
import { createPoolField, createRunnerFields } from "../forms/runner-fields.js";
import { getEffectiveName, hasPool } from "./runner-drafts.js";
import { createRunnerSelect } from "./runner-select.js";
import { createStartField } from "./start-field.js";
import { findTeam, listMembers } from "./team-drafts.js";
import { createTeamSelect } from "./team-select.js";

/** @import { RunnerView } from "../../protocol.js" */
/** @import { RunnerDraft } from "../forms/runner-draft.js" */
/** @import { RunnerListContext } from "./runner-list.js" */

/**
 * The keys of each runner's open disclosures. They outlive the row, which is replaced when the ruleset changes.
 * @type {WeakMap<RunnerDraft, Set<string>>}
 */
const openKeysByRunner = new WeakMap();

/**
 * @param {RunnerListContext} list
 * @param {RunnerDraft} runner The inputs mutate it.
 * @param {Record<"onDuplicate" | "onFormPack" | "onTeamChange" | "onChangeSide" | "onRemove", () => void>} actions
 */
export function createRunnerRow(list, runner, { onDuplicate, onFormPack, onTeamChange, onChangeSide, onRemove }) {
  const { host, rules, runners, marks } = list;
  const { vocabulary } = rules;
  const hasTeams = rules.team_styles.length > 0;
  const openKeys = openKeysByRunner.get(runner) ?? new Set();
  openKeysByRunner.set(runner, openKeys);
  const element = createElement("li", { class: "hl-entrant" });
  const portraitContainer = createElement("div", { class: "hl-face" });
  const targetContainer = createElement("div");
  const warningText = host.t(rules.uses_again ? "setup.single_die" : "setup.default_traits");
  const missingPoolWarning = createElement("p", { class: "hl-entrant-extra hl-soft" }, warningText);
  /** @type {HTMLInputElement} */
  let nameInput;
  /** Removes the listeners that the current content has added to `list.element`. */
  let contentController = new AbortController();

  function renderPortrait() {
    const name = getEffectiveName(vocabulary, runners, runner);
    setChildren(portraitContainer, createPortrait(host, { name, portrait: runner.portrait }));
  }

  function renderWarning() {
    missingPoolWarning.hidden = rules.pool_parts.length === 0 || hasPool(rules, runner);
  }

  function createMarkField() {
    const select = createRunnerSelect(list, {
      emptyLabel: host.t("setup.in_order"),
      isCandidate: ({ side }) => side === "prey",
      getSelected: () => marks.get(runner),
      onSelect(prey) {
        const team = findTeam(list, runner);
        for (const pursuer of team ? listMembers(list, team) : [runner]) {
          if (prey) marks.set(pursuer, prey);
          else marks.delete(pursuer);
        }
      },
      signal: contentController.signal,
    });
    return createField(vocabulary.mark, select);
  }

  function renderDetails() {
    const { signal } = contentController;
    return [
      hasTeams && createField(vocabulary.team, createTeamSelect(list, runner, { onChange: onTeamChange, signal })),
      runner.side === "pursuer" && createMarkField(),
      createRunnerFields(host, rules, runner, openKeys),
    ];
  }

  function renderContent() {
    contentController.abort();
    contentController = new AbortController();
    nameInput = bindInput(runner, "name", createTextInput(""));
    const isAlone = !findTeam(list, runner);
    const extras = list.renderRunnerExtras?.(rules, runner);
    setChildren(
      element,
      portraitContainer,
      createField(host.t("setup.runner_name"), nameInput),
      createPoolField(host, rules, runner),
      isAlone && createStartField(list, () => [runner], contentController.signal),
      missingPoolWarning,
      [extras].flat().some(Boolean) && createElement("div", { class: "hl-entrant-extra hl-stack" }, extras),
      createElement(
        "div",
        { class: "hl-folds" },
        targetContainer,
        createDisclosure(host.t("setup.details"), renderDetails, { openKeys, key: "details" }),
        createElement(
          "span",
          { class: "hl-entrant-tools" },
          createIconButton("copy", host.t("setup.duplicate"), onDuplicate),
          hasTeams && isAlone && createIconButton("team", host.t("team.pack"), onFormPack),
          runner.side !== "neutral" && createIconButton("swap", host.t("setup.change_sides"), onChangeSide),
          createIconButton("close", host.t("setup.remove"), onRemove),
        ),
      ),
    );
    renderPortrait();
    renderWarning();
  }

  element.addEventListener("input", renderWarning);
  // An image is reloaded only after an edit is complete, whereas initials follow each keystroke in any row.
  element.addEventListener("change", renderPortrait);
  list.element.addEventListener("input", () => {
    if (!portraitContainer.querySelector("img")) renderPortrait();
  });
  renderContent();

  return {
    element,
    /** Re-renders the row from `runner`, preserving the open disclosures and the focus. */
    refreshContent: () => preserveFocus(element, renderContent, { matchLabel: true }),
    refreshName() {
      nameInput.value = runner.name;
    },
    focusName: () => nameInput.focus(),
    /** @param {RunnerView | undefined} view Undefined removes the displayed target. */
    showTarget(view) {
      if (!view || view.target === null) return setChildren(targetContainer);
      const { target, reasons } = view;
      const renderReasons = () => createReasonList(host, reasons);
      const renderTarget = () =>
        createDisclosure(`${vocabulary.target}: ${target}`, renderReasons, { openKeys, key: "target" });
      reconcileChildren(targetContainer, [[[target, reasons], renderTarget]]);
    },
  };
}
