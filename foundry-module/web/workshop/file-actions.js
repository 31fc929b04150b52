/** The forms that rename, delete, replace and restore a ruleset's file. */

import { createButton, createItemButton } from "../../ui/components/controls.js";
import { createActionRow, createHint, createRow } from "../../ui/components/layout.js";
import { loadDraft } from "./draft-storage.js";
import { createReplacementPreview } from "./replacement-preview.js";

/** @import { RulesetText } from "../../protocol.js" */
/** @import { Children } from "../../ui/core/dom.js" */
/** @import { UserSession } from "../host.js" */
/** @import { EditorPanel } from "./editor-panel.js" */
/** @import { NameFormOptions } from "./name-form.js" */

/**
 * What the forms need from the Workshop page.
 * @typedef {object} FileActionsPage
 * @property {(title: string, ...children: Children) => void} showForm Replaces the open form, and focuses the new one.
 * @property {(options: NameFormOptions) => void} showNameForm
 * @property {() => void} closeForm
 * @property {(file: RulesetText) => Promise<void>} openFile
 * @property {() => Promise<void>} closeEditor
 */

/**
 * @param {UserSession} session
 * @param {FileActionsPage} page
 */
export function createFileActions({ client, t }, page) {
  const createCancelButton = () => createButton(t("workshop.cancel"), page.closeForm, { class: "hl-quiet" });

  /**
   * @param {string} messageKey Of a message with the parameter `names`.
   * @param {string[]} names
   */
  const createNamesHint = (messageKey, names) =>
    names.length > 0 && createHint(t(messageKey, { names: names.join(", ") }));

  /** Saves the document, so that its unsaved changes stay with its file, and returns that file. @param {EditorPanel} panel */
  async function saveFile(panel) {
    await panel.saveDocument();
    return /** @type {RulesetText} */ (panel.rulesetDocument.file);
  }

  /** @param {EditorPanel} panel */
  async function showRenameForm(panel) {
    const { name } = panel.rulesetDocument;
    const { rulesets, scenes } = await client.request("ruleset_usage", { name });
    page.showNameForm({
      title: t("workshop.rename_title", { name }),
      submitLabel: t("workshop.rename"),
      initialName: name,
      notes: [
        createNamesHint("workshop.rename_rulesets", rulesets),
        createNamesHint("workshop.rename_scenes", scenes),
        createHint(t("workshop.rename_about")),
      ],
      async onSubmit(newName) {
        const { version } = await saveFile(panel);
        await page.openFile(await client.request("rename_ruleset", { name, new_name: newName, version }));
      },
    });
  }

  /** @param {EditorPanel} panel */
  async function showDeleteForm(panel) {
    const { name } = panel.rulesetDocument;
    const { rulesets, scenes } = await client.request("ruleset_usage", { name });
    async function deleteRuleset() {
      const { version } = await saveFile(panel);
      await client.request("delete_ruleset", { name, version });
      // The lobby's update may have arrived first, and made the text a draft.
      panel.rulesetDocument.setFile(null);
      panel.rulesetDocument.discardChanges();
      await page.closeEditor();
      await showArchive();
    }
    page.showForm(
      t("workshop.delete_title", { name }),
      createNamesHint("workshop.delete_rulesets", rulesets),
      createNamesHint("workshop.delete_scenes", scenes),
      createHint(t("workshop.delete_about")),
      createRow(createButton(t("workshop.delete_confirm"), deleteRuleset), createCancelButton()),
    );
  }

  async function showArchive() {
    const archived = await client.request("archived_rulesets");
    const dateFormat = new Intl.DateTimeFormat(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "medium",
    });
    const rows = archived.map(({ file, name, archived: time }) => {
      const description = `${name}, ${dateFormat.format(new Date(time))}`;
      const restoreRuleset = () => client.request("restore_ruleset", { file }).then(page.openFile);
      return createActionRow(description, createItemButton(t("workshop.restore"), description, restoreRuleset));
    });
    page.showForm(
      t("workshop.archive"),
      createHint(t(rows.length ? "workshop.archive_about" : "workshop.archive_empty")),
      rows,
      createRow(createButton(t("workshop.close"), page.closeForm, { class: "hl-quiet" })),
    );
  }

  /**
   * @param {string} name Of an existing ruleset of the user.
   * @param {{ fileName: string, text: string, onKeepBoth: () => void }} replacement
   */
  async function showReplaceForm(name, { fileName, text, onKeepBoth }) {
    const preview = await client.request("preview_replace_ruleset", { name, text });
    if (!preview.hunks.length) {
      const closeButton = createButton(t("workshop.close"), page.closeForm, { class: "hl-quiet" });
      return page.showForm(t("workshop.replace_same", { file: fileName, name }), createRow(closeButton));
    }
    const replaceRuleset = () =>
      client.request("replace_ruleset", { name, text, version: preview.version }).then(page.openFile);
    page.showForm(
      t("workshop.replace_title", { name, file: fileName }),
      createReplacementPreview(t, preview, loadDraft(name) !== null),
      createRow(
        createButton(t("workshop.replace_confirm"), replaceRuleset, { class: "hl-main" }),
        createButton(t("workshop.keep_both"), onKeepBoth),
        createCancelButton(),
      ),
    );
  }

  return { showRenameForm, showDeleteForm, showArchive, showReplaceForm };
}
