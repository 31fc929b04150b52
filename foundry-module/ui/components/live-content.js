/** Content that is reloaded whenever the chase changes. */

import { subscribeToCard, subscribeToRedaction } from "../core/card-events.js";
import { createElement, setChildren } from "../core/dom.js";
import { preserveFormState } from "../core/focus.js";
import { createLoadFunction } from "./async-content.js";
import { createStack } from "./layout.js";

/** @import { CardContext } from "../core/card-context.js" */
/** @import { Child } from "../core/dom.js" */

/**
 * Calls `load` at each `card.version` while the host is online. If `load` throws, its message replaces the content
 * until a later call succeeds.
 * @template Data
 * @param {CardContext} card
 * @param {() => Data | Promise<Data>} load
 * @param {(data: Data, content: HTMLElement) => void} onLoad Renders the latest result into `content`.
 */
export function createLoader(card, load, onLoad) {
  const { host } = card;
  const status = createStack();
  const content = createStack();
  const element = createElement("div", { class: "hl-stack hl-loader" }, status, content);
  let loadedVersion = "";
  const loadContent = createLoadFunction(host, {
    load,
    canLoad: () => host.offlineReason === null,
    onLoad(data) {
      setChildren(status);
      content.hidden = false;
      onLoad(data, content);
    },
    onError(message) {
      content.hidden = true;
      setChildren(status, message);
    },
  });

  function reloadContent() {
    loadedVersion = card.version;
    return loadContent();
  }

  subscribeToCard(card, element, () => loadedVersion !== card.version && reloadContent());
  reloadContent();
  return { element, reloadContent, isLoaded: () => !content.hidden };
}

/**
 * Renders the result of `load`, and re-renders it whenever its JSON changes.
 * @template Data
 * @param {CardContext} card
 * @param {() => Data | Promise<Data>} load Called at each `card.version`.
 * @param {(data: Data) => Child} render
 */
export function createLiveContent(card, load, render) {
  /** @type {{ content: HTMLElement, json: string } | undefined} */
  let rendered;
  const { element } = createLoader(card, load, (data, content) => {
    const json = JSON.stringify([data]);
    if (json !== rendered?.json) preserveFormState(content, () => setChildren(content, render(data)));
    rendered = { content, json };
  });
  subscribeToRedaction(card, element, () => {
    rendered?.content.replaceChildren();
    rendered = undefined;
  });
  return element;
}
