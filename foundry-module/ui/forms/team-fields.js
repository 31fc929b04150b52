/** Inputs of a team that set-up and the GM's tools share. */

import { createField, createSelect } from "../components/controls.js";
import { createElement, setChildren } from "../core/dom.js";
import { findDeclared, isSameName } from "../core/names.js";

/** @import { Form } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/**
 * Returns a select of the ruleset's team styles, if it has several, and the description of the selected style.
 * @param {Host} host
 * @param {Form} rules
 * @param {{ style?: string | null }} draft The select mutates it. Without a style, the ruleset's first one applies.
 */
export function createStyleField(host, { team_styles: styles }, draft) {
  const select = createSelect(styles, draft.style && findDeclared(styles, draft.style)?.name);
  const description = createElement("p", { class: "hl-soft hl-whole-row" });
  const renderDescription = () => setChildren(description, styles[select.selectedIndex]?.about);
  select.addEventListener("input", () => {
    draft.style = select.value;
    renderDescription();
  });
  renderDescription();
  return { field: styles.length > 1 && createField(host.t("team.style"), select), description };
}

/**
 * Returns `name`, followed by the lowest number from 2 that makes it unique if it is one of `usedNames`.
 * @param {string} name
 * @param {string[]} usedNames
 */
export function getUniqueTeamName(name, usedNames) {
  let uniqueName = name;
  for (let number = 2; usedNames.some((usedName) => isSameName(usedName, uniqueName)); number++) {
    uniqueName = `${name} ${number}`;
  }
  return uniqueName;
}
