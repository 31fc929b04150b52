/** The panel of the open ruleset: its code editor and diagnostics, and the controls to save, discard and export it. */

import { createButton } from "../../ui/components/controls.js";
import { createDisclosure, createHint, createRow } from "../../ui/components/layout.js";
import { createDebouncedRequest } from "../../ui/core/debounce.js";
import { createElement, setChildren } from "../../ui/core/dom.js";
import { downloadFile } from "../../ui/core/files.js";
import { createCodeEditor } from "./code-editor.js";
import { createCompletionList } from "./completion-list.js";
import { createDiagnosticsPanel } from "./diagnostics-panel.js";
import { createRecipePicker } from "./recipe-picker.js";

/** @import { DiagnosticView, FixView, RecipeView, RulesetText } from "../../protocol.js" */
/** @import { UserSession } from "../host.js" */
/** @import { RulesetDocument } from "./ruleset-document.js" */

/**
 * @typedef {object} EditorPanelListeners
 * @property {() => void} onChange Called after each render, when the document's saved state may have changed.
 * @property {() => void} onExtend The user asked for a new ruleset that extends this one.
 * @property {() => void} onCopy The user asked to save the text under another name.
 * @property {() => void} onPlay The user asked to set up a chase. The document has been saved.
 * @property {() => unknown} onRename
 * @property {() => unknown} onReplace The user asked to replace the text with a file's.
 * @property {() => unknown} onDelete
 */

/** @typedef {ReturnType<typeof createEditorPanel>} EditorPanel */

/**
 * The panel is empty until the first call of `refreshPanel`.
 * @param {UserSession} session
 * @param {RulesetDocument} rulesetDocument
 * @param {EditorPanelListeners} listeners
 */
export function createEditorPanel({ client, t }, rulesetDocument, listeners) {
  const { onChange, onExtend, onCopy, onPlay, onRename, onReplace, onDelete } = listeners;
  const { name } = rulesetDocument;
  const fileName = `${name}.chase`;
  /** Restores the discarded text. Set from a discard until the next edit. @type {(() => void) | null} */
  let undoDiscard = null;
  /** @type {Promise<void> | null} */
  let pendingSave = null;

  const codeEditor = createCodeEditor({ label: t("workshop.text"), onInput: handleInput });
  const completionList = createCompletionList(t, codeEditor, async (text, line, column) =>
    client.state === "open" ? client.request("complete_ruleset", { name, text, line, column }) : [],
  );
  const onFix = rulesetDocument.isEditable ? applyFix : null;
  const diagnosticsPanel = createDiagnosticsPanel(t, { fileName, onNavigate: codeEditor.moveCaret, onFix });
  const recipeContainer = createElement("div", { class: "hl-stack" });
  const recipeButton = createButton(t("workshop.add_recipe"), toggleRecipes, { "aria-expanded": "false" });
  const exportNotice = createElement("div", { class: "hl-ws-caution hl-stack", role: "alert" });
  // They act on the file, so they are hidden while it does not exist.
  const fileButtons = createRow(
    createButton(t("workshop.rename"), onRename, { class: "hl-quiet" }),
    createButton(t("workshop.replace"), onReplace, { class: "hl-quiet" }),
    createButton(t("workshop.delete"), onDelete, { class: "hl-quiet" }),
  );
  const toolbar = createElement(
    "div",
    { class: "hl-ws-tools" },
    createRow(recipeButton, createButton(t("workshop.suggest"), completionList.showAtCaret)),
    fileButtons,
  );
  const saveStatus = createElement("span", { class: "hl-ws-standing", role: "status" });
  const conflictNotice = createElement("div", { class: "hl-ws-conflict hl-stack", role: "alert" });
  const saveButton = createButton(t("workshop.save"), () => saveDocument(), {
    class: "hl-main",
    "aria-keyshortcuts": "Control+S",
  });
  const discardButton = createButton("", toggleDiscard, { class: "hl-quiet" });
  // The engine plays and exports the file, so both buttons save first.
  const playButton = createButton(t("workshop.play"), () => saveDocument().then(onPlay));
  const exportButton = createButton(t("workshop.export"), exportRuleset);
  const buttons = rulesetDocument.isEditable
    ? createRow(discardButton, playButton, exportButton, saveButton)
    : createButton(t("workshop.extend"), onExtend, { class: "hl-main" });
  const element = createElement(
    "section",
    { class: "hl-ws-panel hl-stack", "aria-label": fileName, onkeydown: handleKeyDown },
    createElement(
      "div",
      { class: "hl-stack hl-scope" },
      createElement("div", { class: "hl-ws-bar" }, createElement("h3", null, fileName), saveStatus, buttons),
      conflictNotice,
      exportNotice,
      rulesetDocument.isEditable && toolbar,
      recipeContainer,
    ),
    createElement("div", { class: "hl-ws-panes" }, codeEditor.element, diagnosticsPanel.element),
    completionList.element,
  );

  const scheduleCheck = createDebouncedRequest(
    () => client.request("check_ruleset", { name, text: rulesetDocument.text }),
    (result) => {
      diagnosticsPanel.showResult(result);
      codeEditor.markLines(result.problems.filter(({ file }) => file === fileName));
    },
    diagnosticsPanel.showError,
  );

  /** Renders the document and checks its text again. */
  function refreshPanel() {
    renderPanel();
    if (client.state !== "open") diagnosticsPanel.showError(new Error(t("workshop.check_waits")));
    scheduleCheck();
  }

  /** @param {string} text */
  function handleInput(text) {
    undoDiscard = null;
    rulesetDocument.setText(text);
    setChildren(exportNotice);
    refreshPanel();
  }

  /**
   * @param {DiagnosticView} diagnostic
   * @param {FixView} edit
   */
  function applyFix({ line, column, source }, edit) {
    const lines = rulesetDocument.text.split("\n");
    // Appending leaves the line as it is, so a second click is detected by the appended text.
    const isAppended = edit.appended && rulesetDocument.text.endsWith(`${edit.appended}\n`);
    if (lines[line - 1] !== source || isAppended) throw new Error(t("workshop.fix_outdated"));
    if (edit.appended) codeEditor.replaceLines(lines.length, 1, [lines.at(-1) ?? "", edit.appended, ""]);
    if (edit.source !== source) codeEditor.replaceLines(line, 1, [edit.source]);
    codeEditor.moveCaret(line, column);
  }

  async function toggleRecipes() {
    if (recipeContainer.firstChild) return closeRecipes();
    recipeButton.ariaExpanded = "true";
    setChildren(recipeContainer, createHint(t("workshop.checking")));
    try {
      await showRecipes();
    } catch (error) {
      closeRecipes();
      throw error;
    }
  }

  /** Checks the recipes against the present text, and lists them. */
  async function showRecipes() {
    const { text } = rulesetDocument;
    const { recipes, line_count: lineCount } = await client.request("recipes", { name, text });
    /** @param {RecipeView} recipe */
    async function addRecipe(recipe) {
      if (text === rulesetDocument.text) return insertRecipe(recipe, lineCount);
      const latest = await showRecipes();
      const latestRecipe = latest.recipes.find(({ title }) => title === recipe.title);
      if (latestRecipe && !latestRecipe.present && !latestRecipe.problem) await latest.addRecipe(latestRecipe);
    }
    setChildren(recipeContainer, createRecipePicker(t, recipes, { onAdd: addRecipe, onClose: closeRecipes }));
    return { recipes, addRecipe };
  }

  function closeRecipes() {
    setChildren(recipeContainer);
    recipeButton.ariaExpanded = "false";
    recipeButton.focus({ preventScroll: true });
  }

  /**
   * @param {RecipeView} recipe
   * @param {number} lineCount How many lines precede the recipe.
   */
  function insertRecipe({ title, text }, lineCount) {
    closeRecipes();
    const previousLine = rulesetDocument.text.split("\n")[lineCount - 1];
    codeEditor.replaceLines(lineCount, 1, [previousLine, "", `# ---- ${title}`, text.trimEnd()]);
    codeEditor.moveCaret(lineCount + 2, 1);
  }

  /** If the saved text has errors, asks before it downloads the file. */
  async function exportRuleset() {
    async function downloadRuleset() {
      downloadFile(await client.request("export_ruleset", { name }));
      setChildren(exportNotice);
    }
    await saveDocument();
    const { problems } = await client.request("check_ruleset", { name, text: rulesetDocument.text });
    const errorCount = problems.filter(({ warning }) => !warning).length;
    if (!errorCount) return downloadRuleset();
    setChildren(
      exportNotice,
      createElement("p", null, t("workshop.export_errors", { count: errorCount })),
      createRow(
        createButton(t("workshop.export_anyway"), downloadRuleset),
        createButton(t("workshop.cancel"), () => setChildren(exportNotice), { class: "hl-quiet" }),
      ),
    );
  }

  /** Saves on Ctrl+S. `event.code` is the physical key, so it works in a Russian layout. @param {KeyboardEvent} event */
  function handleKeyDown(event) {
    if (event.code !== "KeyS" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    saveButton.click();
  }

  /**
   * Saves any unsaved changes. If a save is already pending, waits for that one instead.
   * @param {string} [expectedVersion] The file version to overwrite, if it is not the one that the text is based on.
   */
  async function saveDocument(expectedVersion) {
    if (pendingSave || !rulesetDocument.hasUnsavedChanges) return pendingSave;
    pendingSave = rulesetDocument.saveFile(expectedVersion);
    renderPanel();
    try {
      await pendingSave;
    } finally {
      pendingSave = null;
      renderPanel();
    }
  }

  /** Discards the unsaved changes, or restores them if they have just been discarded. */
  function toggleDiscard() {
    if (undoDiscard) {
      undoDiscard();
      undoDiscard = null;
    } else undoDiscard = rulesetDocument.discardChanges();
    refreshPanel();
    discardButton.focus();
  }

  function getStatusMessageKey() {
    if (!rulesetDocument.isEditable) return "workshop.read_only";
    if (pendingSave) return client.state === "open" ? "workshop.saving" : "workshop.save_waits";
    if (!rulesetDocument.file) return "workshop.deleted";
    return rulesetDocument.hasUnsavedChanges ? "workshop.unsaved" : "workshop.saved";
  }

  /** Renders only when the conflicting version changes, so that typing does not collapse the disclosure. */
  function renderConflict() {
    const conflictingFile = rulesetDocument.hasConflict && !pendingSave ? rulesetDocument.file : null;
    const version = conflictingFile?.version ?? "";
    if (conflictNotice.dataset.version === version) return;
    conflictNotice.dataset.version = version;
    setChildren(
      conflictNotice,
      conflictingFile && [
        createElement("p", null, t("workshop.conflict")),
        createRow(createButton(t("workshop.copy"), onCopy), createButton(t("workshop.take_theirs"), toggleDiscard)),
        // The overwrite button is inside the disclosure, so the user sees the text that it would overwrite.
        createDisclosure(t("workshop.show_theirs"), () => [
          createElement("pre", { tabindex: 0 }, conflictingFile.text),
          createRow(createButton(t("workshop.replace_theirs"), () => saveDocument(version))),
        ]),
      ],
    );
  }

  function renderPanel() {
    const { text, isEditable, hasUnsavedChanges } = rulesetDocument;
    codeEditor.setText(text, isEditable);
    const statusText = t(getStatusMessageKey());
    if (saveStatus.textContent !== statusText) saveStatus.textContent = statusText;
    saveStatus.dataset.unsaved = String(hasUnsavedChanges);
    discardButton.disabled = !hasUnsavedChanges && !undoDiscard;
    discardButton.textContent = t(undoDiscard ? "workshop.undiscard" : "workshop.discard");
    fileButtons.hidden = !rulesetDocument.file;
    renderConflict();
    onChange();
  }

  return {
    element,
    rulesetDocument,
    saveDocument,
    refreshPanel,

    focusEditor() {
      element.scrollIntoView();
      codeEditor.moveCaret(1, 1);
    },

    /**
     * Reloads the file if it has changed. Always checks the text again, as a ruleset that it extends may have changed.
     * @param {string | undefined} version The file's current version, or undefined if it does not exist.
     * @param {(name: string) => Promise<RulesetText | null>} fetchFile
     */
    async syncWithFile(version, fetchFile) {
      const previousFile = rulesetDocument.file;
      try {
        if (version !== previousFile?.version) {
          const file = await fetchFile(name);
          // The result of a save that completed during the fetch is newer than `file`.
          if (rulesetDocument.file === previousFile) rulesetDocument.setFile(file);
        }
        refreshPanel();
      } catch (error) {
        diagnosticsPanel.showError(error);
      }
    },
  };
}
