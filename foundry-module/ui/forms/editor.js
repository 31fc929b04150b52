/** A form whose state is the chase's current values plus the user's draft. The DOM only displays that state. */

import { createButton } from "../components/controls.js";
import { DISMISS_EVENT } from "../components/dialog.js";
import { createActionRow, createNotice, createStack } from "../components/layout.js";
import { createLoader } from "../components/live-content.js";
import { subscribeToCard } from "../core/card-events.js";
import { setChildren } from "../core/dom.js";
import { preserveFormState } from "../core/focus.js";
import { createEditStore } from "./edit-store.js";
import { findChangedKeys } from "./edits.js";

/** @import { Amend, Command, EditLocation, Form, SetTeam, SetValues } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Host } from "../core/host.js" */
/** @import { DraftStore } from "./edit-store.js" */

/**
 * @template FormValues
 * @typedef {object} Editor
 * @property {Form} rules
 * @property {FormValues} base The chase's current values. It is replaced at each load, so read it at the time of use.
 * @property {FormValues} values `base` with the draft applied. Inputs mutate it and fire `input`.
 * @property {(keys: (keyof FormValues)[] | null, render: () => Child) => HTMLElement} createSection Returns an element
 *   that is re-rendered when one of `keys` (any key, if null) changes other than through an input.
 * @property {(changes: Partial<FormValues>) => void} assignValues Changes values as if the user had entered them.
 * @property {(listener: () => void) => void} onChange Calls `listener` after each load and each edit.
 * @property {() => Promise<void>} reloadBase
 */

/**
 * @template {object} FormValues
 * @param {CardContext} card
 * @param {string | DraftStore<FormValues>} draftKeyOrStore A string is the draft key of a default store.
 * @param {(rules: Form) => FormValues | Promise<FormValues>} loadValues Returns the chase's current values.
 * @param {(editor: Editor<FormValues>) => Child} render Called once for each digest of the ruleset.
 */
export function createEditor(card, draftKeyOrStore, loadValues, render) {
  /** @type {DraftStore<FormValues>} */
  const store = typeof draftKeyOrStore === "string" ? createEditStore(card, draftKeyOrStore) : draftKeyOrStore;
  /** @type {Editor<FormValues> | undefined} */
  let editor;
  /**
   * A copy of `editor.values` from before the latest input.
   * @type {FormValues}
   */
  let snapshot;
  /** @type {{ keys: (keyof FormValues)[] | null, renderSection: () => void }[]} */
  let sections = [];
  /** @type {(() => void)[]} */
  let listeners = [];

  /** @param {FormValues} values */
  function commitChange(values) {
    snapshot = structuredClone(values);
    for (const listener of listeners) listener();
  }

  /** Updates `editor.values` and the affected sections from `editor.base` and the store. */
  function mergeDraft() {
    if (!editor) return;
    const { base, values } = editor;
    const mergedValues = store.read(base);
    const changedKeys = /** @type {(keyof FormValues)[]} */ ([...findChangedKeys(values, mergedValues)]);
    for (const key of changedKeys) values[key] = mergedValues[key];
    for (const { keys, renderSection } of sections) {
      if (changedKeys.some((key) => keys === null || keys.includes(key))) renderSection();
    }
    commitChange(values);
  }

  function saveInput() {
    if (!editor) return;
    store.write(editor.base, snapshot, editor.values);
    commitChange(editor.values);
  }

  /**
   * @param {Form} rules
   * @param {FormValues} base
   */
  function resetEditor(rules, base) {
    sections = [];
    listeners = [];
    /** @type {Editor<FormValues>} */
    const newEditor = {
      rules,
      base,
      values: store.read(base),
      createSection(keys, renderChildren) {
        const section = createStack(renderChildren());
        const renderSection = () => preserveFormState(section, () => setChildren(section, renderChildren()));
        sections.push({ keys, renderSection });
        return section;
      },
      assignValues(changes) {
        store.write(newEditor.base, snapshot, { ...newEditor.values, ...changes });
        mergeDraft();
      },
      onChange: (listener) => listeners.push(listener),
      reloadBase: reloadContent,
    };
    editor = newEditor;
    return newEditor;
  }

  async function loadBase() {
    const rules = await card.loadRules();
    return { rules, base: await loadValues(rules) };
  }

  function showRestoredNotice() {
    const discardButton = createButton(card.host.t("tool.discard"), () => {
      store.discard();
      mergeDraft();
      notice.remove();
    });
    const notice = createNotice(createActionRow(card.host.t("tool.restored"), discardButton));
    element.prepend(notice);
  }

  const { element, reloadContent, isLoaded } = createLoader(card, loadBase, ({ rules, base }, content) => {
    if (editor?.rules.digest === rules.digest) {
      editor.base = base;
      return mergeDraft();
    }
    const newEditor = resetEditor(rules, base);
    preserveFormState(content, () => setChildren(content, render(newEditor)));
    commitChange(newEditor.values);
  });

  if (store.isRestored) showRestoredNotice();
  element.addEventListener("input", saveInput);
  element.addEventListener(DISMISS_EVENT, store.discard);
  element.dataset.dismissible = "";
  // This handles the drafts of other copies of the card. A new version reaches `mergeDraft` through the loader instead,
  // and only if the form still applies.
  let previousVersion = card.version;
  subscribeToCard(card, element, () => {
    if (previousVersion === card.version && isLoaded()) mergeDraft();
    previousVersion = card.version;
  });
  return element;
}

/**
 * Sends `command` with the entries of `after` that differ from `before`. Sends nothing if there are none.
 * @template {SetValues | Amend | EditLocation | SetTeam} PartialCommand
 * @param {Host} host
 * @param {PartialCommand} command
 * @param {Omit<Extract<Command, Pick<PartialCommand, "do">>, "do">} before
 * @param {Omit<Extract<Command, Pick<PartialCommand, "do">>, "do">} after
 */
export async function sendChanges(host, command, before, after) {
  const changedKeys = findChangedKeys(before, after);
  const changes = Object.entries(after).filter(([key]) => changedKeys.has(key));
  if (changes.length > 0) await host.sendCommand({ ...command, ...Object.fromEntries(changes) });
}
