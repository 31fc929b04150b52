/** The GM's form for adding and removing custom rows, each of which adds an amount to a target. */

import {
  bindInput,
  createField,
  createForm,
  createItemButton,
  createNumberInput,
  createSelect,
  createSubmitButton,
  createTextInput,
} from "../components/controls.js";
import { createActionRow, createGrid, createHint } from "../components/layout.js";
import { createLiveContent } from "../components/live-content.js";
import { createElement } from "../core/dom.js";
import { createEditor } from "../forms/editor.js";

/** @import { RowView } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

const ALL_RUNNERS = "all";
const CATEGORY_LIST_ID = "hl-categories";

/**
 * Returns the list of existing rows, followed by the form for a new one.
 * @param {CardContext} card
 * @param {number | null} runnerId The runner that is selected initially. Null selects all runners.
 * @param {() => void} onDone Called after the engine accepts a command.
 */
export function createTargetRowsForm(card, runnerId, onDone) {
  /** @param {RowView} rowView */
  function createRowItem({ row, text }) {
    const removeRow = () => card.host.sendCommand({ do: "drop_row", row }).then(onDone);
    return createActionRow(createElement("p", null, text), createItemButton(card.host.t("tool.drop"), text, removeRow));
  }

  const getRows = () => card.view.gm?.rows ?? [];
  return [
    createLiveContent(card, getRows, (rows) => rows.map(createRowItem)),
    createNewRowForm(card, runnerId, onDone),
  ];
}

/**
 * @param {CardContext} card
 * @param {number | null} initialRunnerId
 * @param {() => void} onDone
 */
function createNewRowForm(card, initialRunnerId, onDone) {
  const { host } = card;
  const loadValues = () => ({
    runnerChoices: card.view.runners.map(({ id, name }) => ({ name: String(id), label: name })),
    target: String(initialRunnerId ?? ALL_RUNNERS),
    label: "",
    amount: 1,
    category: "",
  });

  return createEditor(card, `row-${initialRunnerId}`, loadValues, ({ rules, values, createSection }) => {
    function addRow() {
      const { target, category, label, amount } = values;
      const runnerId = target === ALL_RUNNERS ? null : Number(target);
      return host.sendCommand({ do: "row", runner: runnerId, category: category.trim() || null, label, amount });
    }

    function renderFields() {
      const runnerChoices = [{ name: ALL_RUNNERS, label: host.t("tool.everyone") }, ...values.runnerChoices];
      // If the selected runner is removed, nothing is selected, and `required` blocks the submission.
      const runnerSelect = createSelect(runnerChoices, null, { required: true });
      // The engine accepts a category's label as well as its name, and treats any other text as a new category.
      const categoryInput = createTextInput("", { list: CATEGORY_LIST_ID, placeholder: host.t("tool.stands_alone") });
      const amountLabel = host.t("tool.row_amount", { target: rules.vocabulary.target });
      return [
        createField(host.t("tool.row_label"), bindInput(values, "label", createTextInput("", { required: true }))),
        createGrid(
          createField(amountLabel, bindInput(values, "amount", createNumberInput(1, { required: true }))),
          createField(host.t("tool.row_whose"), bindInput(values, "target", runnerSelect)),
          createField(host.t("tool.row_category"), bindInput(values, "category", categoryInput)),
        ),
      ];
    }

    const categoryOptions = rules.categories.map(({ label }) => createElement("option", { value: label }));
    return createForm(
      () => addRow().then(onDone),
      createSection(null, renderFields),
      createElement("datalist", { id: CATEGORY_LIST_ID }, categoryOptions),
      createHint(host.t("tool.row_hint")),
      createSubmitButton(host.t("tool.row_add")),
    );
  });
}
