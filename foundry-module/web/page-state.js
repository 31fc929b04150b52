/** The parts of the document that a page changes outside its own element: the title and open dialogs. */

/** Sets the tab's title to the non-empty `parts`, followed by the product's name. @param {(string | false)[]} parts */
export function setPageTitle(...parts) {
  document.title = [...parts, "Headlong"].filter(Boolean).join(" · ");
}

/** Restores the default title and closes all dialogs. */
export function resetPageState() {
  setPageTitle();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
