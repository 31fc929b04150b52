/** The inputs of a turn's declaration: its story, pool, consequence, circumstances and modifier. */

import {
  bindInput,
  createField,
  createNumberInput,
  createSelect,
  EMPTY_CHOICE,
  readNumber,
} from "../components/controls.js";
import { createFieldset, createRow } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { canonicalizeValues, findDeclared } from "../core/names.js";
import { createValueField } from "./value-fields.js";

/** @import { ConsequenceView, Declaration, DeclarationView, Form } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/**
 * The fields of a `declare` command while a form edits them.
 * @typedef {Declaration} DeclarationDraft
 */

/**
 * @param {DeclarationView} declaration
 * @returns {DeclarationDraft}
 */
export function toDeclarationDraft({ pool, consequence, modifier, story, circumstances }) {
  return { pool: pool || null, consequence: consequence?.name, modifier, story, circumstances: { ...circumstances } };
}

/**
 * Returns a fieldset with one select of traits for each part of a pool.
 * @param {Form} rules
 * @param {string} pool The initial selection, such as "dexterity + athletics". Its parts may be in reverse order.
 * @param {(pool: string) => void} onChange
 * @param {boolean} [isOptional] Lets each part be emptied.
 */
export function createPoolPicker({ pool_parts, fields, vocabulary }, pool, onChange, isOptional = false) {
  /**
   * @param {string} traitName
   * @param {number} partIndex
   */
  const isAllowedInPart = (traitName, partIndex) => pool_parts[partIndex]?.some(({ name }) => name === traitName);
  const traitNames = pool.split("+").map((typedName) => findDeclared(fields, typedName)?.name ?? "");
  if (!traitNames.every(isAllowedInPart)) traitNames.reverse();
  const groupsByTrait = new Map(fields.map(({ name, group }) => [name, group]));
  const selects = pool_parts.map((traits, partIndex) => {
    const choices = traits.map((trait) => ({ ...trait, group: groupsByTrait.get(trait.name) }));
    const selectedName = traitNames[partIndex] ?? "";
    const allChoices = !isOptional && isAllowedInPart(selectedName, partIndex) ? choices : [EMPTY_CHOICE, ...choices];
    const label = pool_parts.length > 1 ? `${vocabulary.pool} ${partIndex + 1}` : vocabulary.pool;
    return createSelect(allChoices, selectedName, { "aria-label": label });
  });
  const element = createFieldset(
    vocabulary.pool,
    createRow(selects.map((select, index) => [index > 0 && createElement("b", null, "+"), select])),
  );
  element.classList.add("hl-pool");
  element.addEventListener("input", () => onChange(selects.flatMap(({ value }) => value || []).join(" + ")));
  return element;
}

/**
 * Returns a select of `consequences`, grouped by kind, and an element that describes the selected one.
 * @param {Pick<Host, "t">} host
 * @param {ConsequenceView[]} consequences
 * @param {string | null | undefined} selectedName A name, label or alias.
 */
export function createConsequenceSelect(host, consequences, selectedName) {
  const select = createSelect(
    consequences.map((consequence) => ({ ...consequence, group: host.t(`tool.kind.${consequence.kind}`) })),
    selectedName && findDeclared(consequences, selectedName)?.name,
  );
  const description = createElement("small", { class: "hl-soft" });
  const renderDescription = () =>
    setChildren(description, consequences.find(({ name }) => name === select.value)?.about);
  select.addEventListener("input", renderDescription);
  renderDescription();
  return { select, description };
}

/**
 * Returns the story field, followed by the other inputs that the ruleset uses. Only the GM gets the modifier.
 * @param {Pick<Host, "t" | "isGm">} host
 * @param {Form} rules
 * @param {DeclarationDraft} draft The inputs mutate it.
 * @param {object} [options]
 * @param {boolean} [options.isSuggestion] Makes every input optional, as in the turn that a location suggests.
 */
export function createDeclarationFields(host, rules, draft, { isSuggestion = false } = {}) {
  const { vocabulary, consequences, default_consequence, turn_fields } = rules;
  const storyInput = bindInput(draft, "story", createElement("textarea", { rows: 2, required: !host.isGm }));
  const modifierInput = createNumberInput(draft.modifier ?? 0);
  modifierInput.addEventListener("input", () => Object.assign(draft, { modifier: readNumber(modifierInput) ?? 0 }));

  const hasConsequences = consequences.some(({ kind }) => kind === "consequence");
  const { select, description } = createConsequenceSelect(host, consequences, draft.consequence ?? default_consequence);
  if (!default_consequence) {
    select.prepend(createElement("option", { value: "", selected: !draft.consequence }, EMPTY_CHOICE.label));
    select.dispatchEvent(new Event("input"));
  }
  select.addEventListener("input", () => Object.assign(draft, { consequence: select.value || null }));

  const circumstances = canonicalizeValues(turn_fields, draft.circumstances);
  draft.circumstances = circumstances;
  const setPool = (/** @type {string} */ pool) => Object.assign(draft, { pool: pool || null });
  const isPoolOptional = isSuggestion || rules.movement === "route";
  return [
    createField(vocabulary.story, storyInput),
    rules.uses_pool && createPoolPicker(rules, draft.pool ?? "", setPool, isPoolOptional),
    createElement(
      "div",
      { class: "hl-stakes" },
      hasConsequences && createField(vocabulary.consequence, select),
      turn_fields.map((field) =>
        createValueField({ ...field, required: field.required && !isSuggestion }, circumstances),
      ),
      host.isGm && rules.uses_pool && createField(vocabulary.modifier, modifierInput),
      hasConsequences && description,
    ),
  ];
}
