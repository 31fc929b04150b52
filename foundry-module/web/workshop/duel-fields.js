/**
 * The fields of the scene that a comparison plays: one prey against one pursuer. Most house rules affect the odds only
 * if a circumstance, a trait or the turn's declaration meets their condition.
 */

import { createChecklist } from "../../ui/components/controls.js";
import { createDisclosure, createFieldset } from "../../ui/components/layout.js";
import { createElement, setChildren } from "../../ui/core/dom.js";
import { filterDeclared, findDeclared } from "../../ui/core/names.js";
import { SIDES } from "../../ui/core/sides.js";
import { createDeclarationFields, toDeclarationDraft } from "../../ui/forms/declaration-fields.js";
import { createGroupedFields, createValueFields } from "../../ui/forms/value-fields.js";
import { filterFieldsByKind, filterValuesByKind } from "../../ui/forms/values.js";

/** @import { Form } from "../../protocol.js" */
/** @import { Children } from "../../ui/core/dom.js" */
/** @import { Translate } from "../../ui/core/messages.js" */
/** @import { DeclarationDraft } from "../../ui/forms/declaration-fields.js" */
/** @import { Values } from "../../ui/forms/values.js" */

/**
 * @param {string} heading
 * @param {Children} fields
 */
function createColumn(heading, ...fields) {
  return createFieldset(createElement("span", { class: "hl-label" }, heading), fields);
}

/** The entered values survive a change of the ruleset, as long as it still declares their names. @param {Translate} t */
export function createDuelFields(t) {
  const element = createElement("div", { class: "hl-ws-duel" });
  /** @type {Record<"prey" | "pursuer" | "scene", Values>} */
  const values = { prey: {}, pursuer: {}, scene: {} };
  /** @type {Set<string>} */
  const enabledOptions = new Set();
  /** @type {{ form: Form, declaration: DeclarationDraft } | undefined} */
  let current;

  /**
   * @param {Form} form
   * @param {DeclarationDraft} declaration The fields edit it in place.
   */
  function renderFields(form, declaration) {
    const [_storyField, ...declarationFields] = createDeclarationFields({ t, isGm: true }, form, declaration);
    const options = form.options.map(({ name, label }) => ({ name, label }));
    setChildren(
      element,
      createColumn(
        t("workshop.every_turn"),
        declarationFields,
        createValueFields(form.scene_fields, values.scene),
        createChecklist(options, enabledOptions),
      ),
      SIDES.map((side) =>
        createColumn(
          form.vocabulary[side],
          createValueFields(filterFieldsByKind(form.fields, "circumstance"), values[side]),
          createDisclosure(t("setup.traits"), () =>
            createGroupedFields(filterFieldsByKind(form.fields, "trait"), values[side]),
          ),
        ),
      ),
    );
  }

  return {
    element,

    /** Shows the fields of `form`. The declaration is reset, except for the consequence of the same ruleset. @param {Form} form */
    setForm(form) {
      if (form.digest === current?.form.digest) return;
      const consequence =
        form.ruleset.name === current?.form.ruleset.name &&
        findDeclared(form.consequences, current.declaration.consequence ?? "");
      const declaration = { ...toDeclarationDraft(form.terms), ...(consequence && { consequence: consequence.name }) };
      current = { form, declaration };
      renderFields(form, declaration);
    },

    /** Returns the `scene` of a `compare` request, or null before the first `setForm`. */
    getScene() {
      if (!current) return null;
      const { form, declaration } = current;
      return {
        ruleset: form.ruleset.name,
        circumstances: filterDeclared(form.scene_fields, values.scene),
        options: [...enabledOptions].filter((name) => findDeclared(form.options, name)),
        turn: declaration,
        runner: SIDES.map((side) => ({
          name: side,
          side,
          traits: filterValuesByKind(form.fields, "trait", values[side]),
          circumstances: filterValuesByKind(form.fields, "circumstance", values[side]),
        })),
      };
    },
  };
}
