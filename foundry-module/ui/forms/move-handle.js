/** The handle by which an item of a list is reordered: by dragging with any pointer, or with the arrow keys. */

import { createIcon } from "../components/icons.js";
import { runAction } from "../core/actions.js";
import { createElement } from "../core/dom.js";

/**
 * Returns a button for use inside an `li`. It does not change the list.
 * @param {(index: number) => unknown} onMove Receives the index that the item should have afterwards.
 * @param {import("../core/dom.js").ElementProperties} properties
 */
export function createMoveHandle(onMove, properties) {
  const className = "hl-button hl-quiet hl-square hl-handle";
  const handle = createElement("button", { type: "button", class: className, ...properties }, createIcon("grip"));

  function locateItem() {
    const item = /** @type {HTMLElement} */ (handle.closest("li"));
    const items = [...(item.parentElement?.children ?? [])];
    return { item, items, index: items.indexOf(item) };
  }

  /** @param {number} newIndex Ignored if it is the present index or outside the list. */
  function requestMove(newIndex) {
    const { items, index } = locateItem();
    if (newIndex !== index && newIndex in items) runAction(handle, () => onMove(newIndex));
  }

  /** @param {PointerEvent} event */
  function startDrag({ button, pointerId }) {
    if (button !== 0) return;
    const { item, items, index } = locateItem();
    const dragController = new AbortController();
    const { signal } = dragController;
    let dropIndex = index;

    /** @param {PointerEvent} event */
    function updateDropIndex({ clientY }) {
      items[dropIndex].removeAttribute("data-drop");
      dropIndex = Math.max(
        0,
        items.findLastIndex((other) => other.getBoundingClientRect().top <= clientY),
      );
      if (dropIndex !== index) items[dropIndex].setAttribute("data-drop", dropIndex < index ? "before" : "after");
    }

    function endDrag() {
      dragController.abort();
      items[dropIndex].removeAttribute("data-drop");
      item.removeAttribute("data-dragged");
    }

    handle.setPointerCapture(pointerId);
    item.setAttribute("data-dragged", "");
    handle.addEventListener("pointermove", updateDropIndex, { signal });
    handle.addEventListener("pointerup", () => requestMove(dropIndex), { signal });
    handle.addEventListener("lostpointercapture", endDrag, { signal });
  }

  handle.addEventListener("pointerdown", startDrag);
  handle.addEventListener("keydown", (event) => {
    const { items, index } = locateItem();
    const newIndex = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: items.length - 1 }[event.key];
    if (newIndex === undefined) return;
    event.preventDefault();
    // The host's own arrow keys must not move its canvas.
    event.stopPropagation();
    requestMove(newIndex);
  });
  return handle;
}
