/** The Workshop page: opens, creates or imports a ruleset, and holds its editor panel and the balance panel. */

import { createButton, createField } from "../../ui/components/controls.js";
import { createHint } from "../../ui/components/layout.js";
import { runAction } from "../../ui/core/actions.js";
import { createElement, setChildren } from "../../ui/core/dom.js";
import { getRulesetName, readText } from "../../ui/core/files.js";
import { normalizeName } from "../../ui/core/names.js";
import { navigateToSetup } from "../routes.js";
import { createBalancePanel } from "./balance-panel.js";
import { listDraftNames, loadLastOpenedName, moveDraft, saveLastOpenedName, watchDrafts } from "./draft-storage.js";
import { createEditorPanel } from "./editor-panel.js";
import { createFileActions } from "./file-actions.js";
import { createNameForm } from "./name-form.js";
import { RulesetDocument } from "./ruleset-document.js";
import { setRulesetOptions } from "./ruleset-select.js";

/** @import { Lobby, RulesetSummary, RulesetText } from "../../protocol.js" */
/** @import { Children } from "../../ui/core/dom.js" */
/** @import { UserSession } from "../host.js" */
/** @import { NameFormOptions } from "./name-form.js" */

const DEFAULT_PARENT_NAME = "physical";
const EXTENDS_PATTERN = /^\s*extends\s+([^\s#]+)/im;

/**
 * Reopens this tab's last ruleset, or else one that has a draft. With neither, shows the form for a new ruleset.
 * @param {UserSession} session
 * @param {AbortSignal} signal Aborts when the user leaves the page.
 */
export async function createWorkshopPage(session, signal) {
  const { client, t } = session;
  /** @type {RulesetSummary[]} */
  let rulesets = [];
  /** Null until a ruleset is opened. @type {ReturnType<typeof createEditorPanel> | null} */
  let editorPanel = null;

  /** The ruleset that the next selected file replaces, or null to import it. @type {string | null} */
  let replacedName = null;

  const fileActions = createFileActions(session, {
    showForm,
    showNameForm: (options) => showNameForm(options).nameInput.select(),
    closeForm,
    openFile: openCreatedFile,
    closeEditor,
  });
  const rulesetSelect = createElement("select", { onchange: () => openRuleset(rulesetSelect.value) });
  const fileInput = createElement("input", {
    type: "file",
    accept: ".chase,.txt",
    hidden: true,
    onchange: () => runAction(fileInput, importSelectedFile),
    oncancel() {
      replacedName = null;
    },
  });
  const formContainer = createElement("div", { class: "hl-ws-asking" });
  const editorContainer = createElement("div", { class: "hl-ws-place" });
  const balancePanel = createBalancePanel(session, signal, (names) =>
    editorPanel?.rulesetDocument.hasUnsavedChanges && names.includes(editorPanel.rulesetDocument.name)
      ? editorPanel.saveDocument
      : null,
  );
  const headerPanel = createElement(
    "section",
    { class: "hl-ws-panel hl-stack hl-scope" },
    createElement("h2", { class: "hl-title" }, t("workshop.title")),
    createHint(t("workshop.about")),
    createElement(
      "div",
      { class: "hl-ws-fields" },
      createField(t("workshop.open"), rulesetSelect),
      createButton(t("workshop.new"), () => showCreateForm().nameInput.focus()),
      createButton(t("workshop.import"), () => selectFile(null)),
      createButton(t("workshop.archive"), fileActions.showArchive, { class: "hl-quiet" }),
      fileInput,
    ),
    formContainer,
  );

  /** @param {string} name */
  const findSummary = (name) => rulesets.find((ruleset) => ruleset.name === name);

  /** Returns null if the ruleset `name` has no file. @param {string} name */
  const fetchFile = async (name) => (findSummary(name) ? client.request("ruleset", { name }) : null);

  /** Also lists the drafts whose file has been deleted. */
  function renderRulesetSelect() {
    const orphanedDrafts = listDraftNames()
      .filter((name) => !findSummary(name))
      .map((name) => ({ name, label: name, own: true }));
    setRulesetOptions(rulesetSelect, [...rulesets, ...orphanedDrafts], t);
    if (!editorPanel)
      rulesetSelect.prepend(createElement("option", { value: "", disabled: true }, t("workshop.choose")));
    rulesetSelect.value = editorPanel?.rulesetDocument.name ?? "";
  }

  /** On failure, shows the error and selects the previous ruleset again. @param {string} name */
  function openRuleset(name) {
    return runAction(rulesetSelect, async () => {
      try {
        showEditor(name, await fetchFile(name));
      } finally {
        renderRulesetSelect();
      }
    });
  }

  /**
   * @param {string} name
   * @param {RulesetText | null} file Null if only a draft exists.
   */
  function showEditor(name, file) {
    const rulesetDocument = new RulesetDocument(client, name, file);
    const panel = createEditorPanel(session, rulesetDocument, {
      onChange: balancePanel.updateButtonLabel,
      onExtend: () => showCreateForm(name).nameInput.focus(),
      onCopy: () => showCopyForm(rulesetDocument).nameInput.focus(),
      onPlay: () => navigateToSetup({ ruleset: name }),
      onRename: () => fileActions.showRenameForm(panel),
      onReplace: () => selectFile(name),
      onDelete: () => fileActions.showDeleteForm(panel),
    });
    editorPanel = panel;
    saveLastOpenedName(name);
    setChildren(formContainer);
    setChildren(editorContainer, editorPanel.element);
    editorPanel.refreshPanel();
    const parentName = EXTENDS_PATTERN.exec(rulesetDocument.text)?.[1].toLowerCase();
    balancePanel.selectRulesets([parentName, DEFAULT_PARENT_NAME], name);
  }

  async function closeEditor() {
    editorPanel = null;
    setChildren(editorContainer);
    await fetchLobby();
    renderRulesetSelect();
  }

  /** @param {RulesetText} file A file that the engine has just written. */
  async function openCreatedFile(file) {
    await fetchLobby();
    showEditor(file.name, file);
    renderRulesetSelect();
    editorPanel?.focusEditor();
  }

  /**
   * Saves `text` as a new file and opens it. Rejects if `name` is invalid or in use.
   * @param {string} name
   * @param {string} text
   */
  async function saveAsNewFile(name, text) {
    await openCreatedFile(await client.request("save_ruleset", { name, text, version: null }));
  }

  function closeForm() {
    if (editorPanel) setChildren(formContainer);
    else showCreateForm();
    rulesetSelect.focus();
  }

  /**
   * @param {string} title
   * @param {Children} children
   */
  function showForm(title, ...children) {
    const heading = createElement("h3", { tabindex: -1 }, title);
    setChildren(formContainer, createElement("div", { class: "hl-stack hl-scope" }, heading, children));
    heading.focus();
  }

  /** The form can be cancelled only while a ruleset is open. @param {NameFormOptions} options */
  function showNameForm(options) {
    const form = createNameForm(t, options, editorPanel && closeForm);
    setChildren(formContainer, form.element);
    return form;
  }

  /** @param {string} [parentName] The preselected ruleset to extend. */
  function showCreateForm(parentName = DEFAULT_PARENT_NAME) {
    const parentSelect = createElement("select");
    const parents = rulesets.filter(({ name, playable }) => playable || name === parentName);
    setRulesetOptions(parentSelect, parents, t, parentName);
    return showNameForm({
      title: t("workshop.new_title"),
      submitLabel: t("workshop.start"),
      extraField: createField(t("workshop.from"), parentSelect),
      onSubmit: (name) => client.request("new_ruleset", { name, extends: parentSelect.value }).then(openCreatedFile),
    });
  }

  /** @param {RulesetDocument} original Its unsaved changes move to the copy. */
  function showCopyForm(original) {
    return showNameForm({
      title: t("workshop.copy"),
      submitLabel: t("workshop.save_copy"),
      initialName: `${original.name}_2`,
      async onSubmit(name) {
        await saveAsNewFile(name, original.text);
        original.discardChanges();
      },
    });
  }

  /** @param {string | null} name The ruleset to replace with the file, or null to import it. */
  function selectFile(name) {
    replacedName = name;
    fileInput.click();
  }

  async function importSelectedFile() {
    const [file] = fileInput.files ?? [];
    if (!file) return;
    // Otherwise selecting the same file again would not fire "change".
    fileInput.value = "";
    const text = await readText(file, t);
    /** @param {string} initialName */
    function showImportForm(initialName) {
      const form = showNameForm({
        title: t("workshop.import_title", { file: file.name }),
        submitLabel: t("workshop.import_as"),
        initialName,
        onSubmit: (name) => saveAsNewFile(name, text),
      });
      form.nameInput.focus();
      return form;
    }
    const name = replacedName ?? normalizeName(getRulesetName(file));
    replacedName = null;
    if (findSummary(name)?.own) {
      await fileActions.showReplaceForm(name, {
        fileName: file.name,
        text,
        onKeepBoth: () => showImportForm(`${name}_2`),
      });
    } else {
      // The form stays open, with the error, only if the file's name is invalid or in use.
      showImportForm(getRulesetName(file)).element.requestSubmit();
    }
  }

  /** @param {Lobby} lobby */
  async function handleLobby(lobby) {
    balancePanel.setScenes(lobby.scenes);
    // Each command in any chase also updates the lobby.
    if (JSON.stringify(lobby.rulesets) === JSON.stringify(rulesets)) return;
    rulesets = lobby.rulesets;
    const newNames = new Map(
      rulesets.flatMap(({ name, former_names }) => former_names.map((oldName) => [oldName, name])),
    );
    for (const { name } of rulesets) newNames.delete(name);
    for (const [oldName, newName] of newNames) moveDraft(oldName, newName);
    renderRulesetSelect();
    balancePanel.setRulesets(rulesets);
    const newName = editorPanel && newNames.get(editorPanel.rulesetDocument.name);
    if (newName) return openRuleset(newName);
    await editorPanel?.syncWithFile(findSummary(editorPanel.rulesetDocument.name)?.version, fetchFile);
  }

  async function fetchLobby() {
    await handleLobby(await client.request("lobby"));
  }

  client.on("lobby", handleLobby, { signal });
  client.on("welcome", fetchLobby, { signal });
  client.addEventListener("state", () => editorPanel?.refreshPanel(), { signal });
  // Tabs that edit the same ruleset share one draft, so that neither overwrites the other's changes.
  watchDrafts((name, draft) => {
    if (editorPanel?.rulesetDocument.name !== name) return;
    editorPanel.rulesetDocument.restoreDraft(draft);
    editorPanel.refreshPanel();
  }, signal);

  await fetchLobby();
  balancePanel.selectRulesets([DEFAULT_PARENT_NAME], rulesets.find(({ own }) => own)?.name ?? "");
  const draftNames = listDraftNames();
  const initialName = [loadLastOpenedName(), ...draftNames].find(
    (name) => name && (findSummary(name) || draftNames.includes(name)),
  );
  if (initialName) await openRuleset(initialName);
  if (!editorPanel) showCreateForm();
  return createElement("div", { class: "hl-ws" }, headerPanel, editorContainer, balancePanel.element);
}
