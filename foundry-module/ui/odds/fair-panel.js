/** "Make it fair": the GM names a chance, and applies one of the changes that the engine finds for it. */

import {
  createButton,
  createField,
  createItemButton,
  createNumberInput,
  createSelect,
} from "../components/controls.js";
import { createActionRow, createDisclosure } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { formatPercent } from "../core/formatting.js";
import { reconcileChildren } from "../core/reconcile.js";

/** @import { RequestOptions } from "../../client/request-types.js" */
/** @import { Chance, FairChange, FairChanges } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/**
 * What the panel changes: a chase in play, or a scene in the set-up form.
 * @typedef {object} FairTarget
 * @property {(fields: { chance: number, runner: number | null }, options:
 *   RequestOptions<"fair_chase" | "fair_scene">) => Promise<FairChanges>} requestChanges
 * @property {(change: FairChange) => unknown} applyChange
 */

const DEFAULT_PERCENT = 50;

/**
 * @param {Host} host
 * @param {FairTarget} target
 */
export function createFairPanel({ t }, { requestChanges, applyChange }) {
  /** The search whose changes are displayed or awaited. @type {AbortController | undefined} */
  let search;
  let preyKey = "";

  // No form has this id, so an invalid value does not prevent a surrounding form from being submitted.
  const percentInput = createNumberInput(DEFAULT_PERCENT, { min: 1, max: 99, required: true, form: "hl-no-form" });
  const preySelect = createSelect([], null);
  const preyField = createField(t("fair.prey"), preySelect);
  const searchButton = createButton(t("fair.search"), searchChanges, { class: "hl-small" });
  const stopButton = createButton(t("fair.stop"), stopSearch, { class: "hl-quiet hl-small" });
  const progressBar = createElement("progress", { "aria-label": t("fair.searching") });
  const progressRow = createElement("div", { class: "hl-fair-progress", hidden: true }, progressBar, stopButton);
  const statusText = createElement("p", { class: "hl-soft", role: "status" });
  const changeList = createElement("div", { class: "hl-stack" });
  const body = createElement(
    "div",
    { class: "hl-fair hl-stack hl-scope" },
    createElement(
      "div",
      { class: "hl-fair-fields" },
      createField(t("fair.chance"), percentInput),
      preyField,
      searchButton,
    ),
    progressRow,
    statusText,
    changeList,
  );
  body.addEventListener("input", (event) => {
    // The set-up form would take this for an edit of its scene.
    event.stopPropagation();
    discardChanges("");
  });
  percentInput.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    searchButton.click();
  });

  async function searchChanges() {
    if (!percentInput.reportValidity()) return;
    discardChanges("");
    search = new AbortController();
    const { signal } = search;
    const fields = {
      chance: percentInput.valueAsNumber / 100,
      runner: preySelect.value === "" ? null : Number(preySelect.value),
    };
    progressBar.removeAttribute("value");
    progressRow.hidden = false;
    try {
      const result = await requestChanges(fields, {
        signal,
        onProgress({ done, of, partial }) {
          Object.assign(progressBar, { max: of, value: done });
          showChanges(partial);
        },
      });
      showChanges(result);
    } catch (error) {
      if (signal.aborted) return;
      discardChanges("");
      throw error;
    } finally {
      if (stopButton.matches(":focus")) searchButton.focus();
      progressRow.hidden = true;
    }
  }

  /** The changes that were found so far stay. */
  function stopSearch() {
    search?.abort();
    statusText.textContent = t("fair.stopped");
  }

  /** @param {FairChanges} result */
  function showChanges({ text, changes }) {
    if (statusText.textContent !== text) statusText.textContent = text;
    const hasMoreChanges = changes.length > changeList.childElementCount;
    reconcileChildren(
      changeList,
      changes.map((change) => [change, () => createChangeRow(change)]),
    );
    // Not if the user has gone on to something else.
    if (hasMoreChanges && body.matches(":focus-within")) changeList.scrollIntoView({ block: "nearest" });
  }

  /** @param {FairChange} change */
  function createChangeRow(change) {
    const { label, chance, margin } = change;
    async function applyAndDiscard() {
      await applyChange(change);
      discardChanges(t("fair.applied", { change: label }));
      searchButton.focus();
    }
    const marginText = margin > 0 && ` ±${Math.max(Math.round(margin * 100), 1)}`;
    return createActionRow(
      createElement(
        "p",
        null,
        createElement("b", null, formatPercent(chance)),
        createElement("small", null, marginText),
        " ",
        label,
      ),
      createItemButton(t("fair.apply"), label, applyAndDiscard, "hl-small"),
    );
  }

  /** @param {string} message Replaces the status. */
  function discardChanges(message) {
    search?.abort();
    search = undefined;
    statusText.textContent = message;
    setChildren(changeList);
  }

  return {
    element: createDisclosure(t("fair.title"), body),

    /** Call it when the chase or the scene changes, since a change holds absolute values for one state. */
    invalidateChanges() {
      discardChanges(search ? t("fair.outdated") : "");
    },

    /** @param {Chance[]} prey Those who are running. There is a choice only between two or more. */
    setPrey(prey) {
      const choices = prey.map(({ runner, name }) => ({ name: String(runner), label: name }));
      preyField.hidden = choices.length < 2;
      if (JSON.stringify(choices) === preyKey) return;
      preyKey = JSON.stringify(choices);
      const selectedLabel = preySelect.selectedOptions[0]?.text;
      const allChoices = [{ name: "", label: t("fair.all_prey") }, ...(preyField.hidden ? [] : choices)];
      setChildren(preySelect, [...createSelect(allChoices, null).options]);
      preySelect.value = allChoices.find(({ label }) => label === selectedLabel)?.name ?? "";
    },
  };
}
