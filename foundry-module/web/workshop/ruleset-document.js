/** The model of a ruleset being edited: its text, its draft, and their relation to its file. It renders nothing. */

import { deleteDraft, loadDraft, saveDraft } from "./draft-storage.js";

/** @import { EngineClient } from "../../client/engine-client.js" */
/** @import { RulesetText } from "../../protocol.js" */
/** @import { RulesetDraft } from "./draft-storage.js" */

export class RulesetDocument {
  text = "";
  /** The file as it was last read or saved, or null if it has been deleted. @type {RulesetText | null} */
  file = null;
  /** The version of the file that `text` is based on. @type {string | null} */
  #baseVersion = null;
  #client;

  /**
   * Starts from the stored draft if there is one, and otherwise from `file`.
   * @param {EngineClient} client
   * @param {string} name
   * @param {RulesetText | null} file Null if only a draft exists.
   */
  constructor(client, name, file) {
    this.#client = client;
    this.name = name;
    const draft = file?.own === false ? null : loadDraft(name);
    if (draft) this.restoreDraft(draft);
    this.setFile(file);
  }

  /** False for a bundled ruleset. */
  get isEditable() {
    return this.file?.own !== false;
  }

  get hasUnsavedChanges() {
    return this.text !== this.file?.text;
  }

  /** Whether both the file and the text have changed since they were last equal. */
  get hasConflict() {
    return this.file !== null && this.file.version !== this.#baseVersion;
  }

  /** @param {RulesetDraft} draft */
  restoreDraft({ text, version }) {
    this.text = text;
    this.#baseVersion = version;
  }

  /** Stores `text` as the draft, or deletes the draft if `text` equals the file's. @param {string} text */
  setText(text) {
    const previousText = this.text;
    this.text = text;
    if (this.hasUnsavedChanges) return saveDraft(this.name, { text, version: this.#baseVersion });
    this.#baseVersion = this.file?.version ?? null;
    deleteDraft(this.name, previousText);
  }

  /** Records the file's current content, which replaces a text without unsaved changes. @param {RulesetText | null} file */
  setFile(file) {
    const isUnmodified = this.file ? !this.hasUnsavedChanges : this.#baseVersion === null && this.text === "";
    // A text area normalizes line endings to "\n", so `file.text` must match.
    this.file = file && { ...file, text: file.text.replace(/\r\n?/g, "\n") };
    if (isUnmodified && this.file) this.setText(this.file.text);
    // An existing draft is not overwritten, because another tab may have saved a newer one.
    else if (!this.hasUnsavedChanges || !loadDraft(this.name)) this.setText(this.text);
  }

  /**
   * Writes the text to the file.
   * @param {string | null} [expectedVersion] The engine refuses the save if the file has any other version. Null means
   * that the file must not exist.
   */
  async saveFile(expectedVersion = this.file && this.#baseVersion) {
    const { name, text } = this;
    const file = await this.#client.request("save_ruleset", { name, text, version: expectedVersion });
    this.file = { ...file, text };
    this.#baseVersion = file.version;
    // `this.text` may have been edited during the request.
    this.setText(this.text);
  }

  /** Reverts to the file's text, and returns a function that restores the discarded changes. */
  discardChanges() {
    const [text, baseVersion] = [this.text, this.#baseVersion];
    if (this.file) this.setText(this.file.text);
    else deleteDraft(this.name, text);
    return () => {
      this.#baseVersion = baseVersion;
      this.setText(text);
    };
  }
}
