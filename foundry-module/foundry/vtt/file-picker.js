/** Foundry's file picker. */

/**
 * Opens the picker for one image.
 * @param {string} currentPath The file to show first, or "".
 * @param {(path: string) => void} onSelect Not called if the user closes the picker without a selection.
 */
export async function openImagePicker(currentPath, onSelect) {
  const FilePicker = foundry.applications.apps.FilePicker.implementation;
  const picker = new FilePicker({ type: "image", current: currentPath, callback: onSelect });
  await picker.render({ force: true });
  if (!document.querySelector("dialog:modal")) return;
  // A modal dialog makes the rest of the page inert, so the picker needs a modal dialog of its own above that one.
  const layer = Object.assign(document.createElement("dialog"), { className: "hl-picker-layer" });
  layer.append(picker.element);
  document.body.append(layer);
  layer.showModal();
  layer.addEventListener("close", () => picker.close());
  picker.addEventListener("close", () => layer.remove());
}
