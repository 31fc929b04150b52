/** The input of a location's picture: a path if the host has a file picker, and otherwise an uploaded file. */

import { createButton, createField, createTextInput } from "../components/controls.js";
import { createFieldset, createHint, createRow } from "../components/layout.js";
import { createPicture } from "../components/picture.js";
import { runAction } from "../core/actions.js";
import { createElement, setChildren } from "../core/dom.js";
import { isUploadedPicture, uploadPicture } from "../core/pictures.js";

/** @import { Host } from "../core/host.js" */

const ACCEPTED_TYPES = "image/png,image/jpeg,image/gif,image/webp,image/avif";

/**
 * @param {Host} host
 * @param {string | null} initialImage
 * @param {(image: string | null) => void} onChange May be called after the field has been replaced by a re-render.
 */
export function createPictureField(host, initialImage, onChange) {
  const preview = createElement("div", { class: "hl-thumbnail hl-preview" });
  const pathInput = createTextInput("");
  const pathText = createElement("div");
  const removeButton = createButton(host.t("route.picture_remove"), removeImage, { class: "hl-quiet hl-small" });
  const fileInput = createElement("input", { type: "file", accept: ACCEPTED_TYPES, hidden: true });
  const selectButton = host.openPicturePicker
    ? createButton(host.t("route.picture_browse"), () => host.openPicturePicker?.(pathInput.value, setImage))
    : createButton(host.t("route.picture_upload"), () => fileInput.click());

  /** @param {string | null} image */
  function renderImage(image) {
    pathInput.value = image && !isUploadedPicture(image) ? image : "";
    setChildren(pathText, createHint(pathInput.value));
    setChildren(preview, image && createPicture(host, image));
    removeButton.hidden = !image;
  }

  /** @param {string | null} image */
  function setImage(image) {
    renderImage(image);
    onChange(image);
  }

  function removeImage() {
    selectButton.focus();
    setImage(null);
  }

  async function uploadSelectedFile() {
    const [file] = fileInput.files ?? [];
    // Without this reset, selecting the same file again would fire no `change` event.
    fileInput.value = "";
    if (file) setImage(await uploadPicture(host, file));
  }

  fileInput.addEventListener("change", () => runAction(selectButton, uploadSelectedFile));
  pathInput.addEventListener("change", () => setImage(pathInput.value.trim() || null));
  renderImage(initialImage);
  const fieldset = createFieldset(
    host.t("route.picture"),
    createRow(preview, selectButton, removeButton, fileInput),
    host.openPicturePicker ? createField(host.t("route.picture_path"), pathInput) : pathText,
  );
  fieldset.classList.add("hl-scope");
  return fieldset;
}
