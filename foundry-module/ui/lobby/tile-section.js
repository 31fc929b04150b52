/** A paginated section of the lobby. */

import { createButton } from "../components/controls.js";
import { createStack } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { reconcileChildren } from "../core/reconcile.js";

/** @import { Host } from "../core/host.js" */
/** @import { KeyedChild } from "../core/reconcile.js" */

/** The number of tiles that a section displays initially, and adds on request. */
const PAGE_SIZE = 60;

/**
 * @template Item
 * @param {Host} host
 * @param {string} headingKey The message key of the heading.
 * @param {(item: Item) => HTMLElement} renderTile Called only for an item whose JSON has changed.
 */
export function createTileSection(host, headingKey, renderTile) {
  /** @type {Item[]} */
  let items = [];
  let tileLimit = PAGE_SIZE;
  const tileList = createElement("ul", { class: "hl-tiles" });
  const moreButton = createButton("", showNextPage);
  const element = createStack(createElement("h2", { class: "hl-label" }, host.t(headingKey)), tileList, moreButton);

  function renderTiles() {
    reconcileChildren(
      tileList,
      items.slice(0, tileLimit).map((item) => [item, () => renderTile(item)]),
    );
    const remainingCount = items.length - tileLimit;
    moreButton.hidden = remainingCount <= 0;
    setChildren(moreButton, remainingCount > 0 && host.t("lobby.more", { count: remainingCount }));
  }

  function showNextPage() {
    const firstNewIndex = tileLimit;
    tileLimit += PAGE_SIZE;
    renderTiles();
    tileList.children[firstNewIndex]?.querySelector("button")?.focus();
  }

  return {
    /**
     * Renders `newItems`, and returns the section as a child for `reconcileChildren`, or false if it is empty.
     * @param {Item[]} newItems
     * @returns {KeyedChild | false}
     */
    setItems(newItems) {
      items = newItems;
      renderTiles();
      return items.length > 0 && [headingKey, () => element];
    },
  };
}
