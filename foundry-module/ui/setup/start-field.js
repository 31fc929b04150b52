/** The starting position of a runner or a team in a set-up form. */

import { createElement, setChildren } from "../core/dom.js";
import { createPositionField } from "../forms/position-field.js";
import { listNamedLocations } from "./route-drafts.js";

/** @import { RunnerDraft } from "../forms/runner-draft.js" */
/** @import { RunnerListContext } from "./runner-list.js" */

/**
 * Returns a field whose options follow the route as it is edited, or null if the ruleset has no positions.
 * @param {RunnerListContext} list
 * @param {() => RunnerDraft[]} getRunners Returns those who share the position. The input mutates them.
 * @param {AbortSignal} [signal] Stops the updates.
 */
export function createStartField({ host, rules, route, element }, getRunners, signal) {
  if (rules.movement === "none") return null;
  const container = createElement("div", { class: "hl-start" });
  const sharedDraft = {
    get position() {
      return getRunners()[0]?.position ?? null;
    },
    set position(position) {
      for (const runner of getRunners()) runner.position = position;
    },
  };
  let renderedKey = "";

  const listChoices = () => listNamedLocations(rules.vocabulary, route).map(({ id, name }) => ({ id, name }));
  const getContentKey = () => JSON.stringify([listChoices(), sharedDraft.position]);

  function renderField() {
    if (renderedKey === getContentKey()) return;
    renderedKey = getContentKey();
    setChildren(container, createPositionField(host, rules, listChoices(), sharedDraft, true));
  }

  /** @param {Event} event */
  function handleInput(event) {
    // A re-render during the field's own input would interrupt typing.
    if (event.composedPath().includes(container)) renderedKey = getContentKey();
    else renderField();
  }

  element.addEventListener("input", handleInput, { signal });
  renderField();
  return container;
}
