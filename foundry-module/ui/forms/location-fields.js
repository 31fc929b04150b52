/** The inputs of a location, other than its name and visibility. */

import { bindInput, createField } from "../components/controls.js";
import { createDisclosure, createStack } from "../components/layout.js";
import { createElement } from "../core/dom.js";
import { createCheckFields } from "./check-fields.js";
import { createDeclarationFields } from "./declaration-fields.js";
import { createPictureField } from "./picture-field.js";
import { createValueFields } from "./value-fields.js";

/** @import { Form } from "../../protocol.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Host } from "../core/host.js" */
/** @import { LocationDraft } from "./location-draft.js" */

/**
 * @param {Host} host
 * @param {Form} rules
 * @param {LocationDraft} draft The inputs mutate it, except for its `image`.
 * @param {object} options
 * @param {(image: string | null) => void} options.onImageChange
 * @param {(keys: (keyof LocationDraft)[], render: () => Child) => Child} [options.createSection] As in `Editor`.
 */
export function createLocationFields(host, rules, draft, { onImageChange, createSection = (_, render) => render() }) {
  /** @param {"about" | "gm_notes"} key */
  const createTextSection = (key) =>
    createSection([key], () =>
      createField(host.t(`route.${key}`), bindInput(draft, key, createElement("textarea", { rows: 2 }))),
    );

  function renderRuleFields() {
    // This replaces `draft.circumstances`, so it must precede the other inputs of that object.
    const turnFields = createStack(createDeclarationFields(host, rules, draft, { isSuggestion: true }));
    // Without checks, the suggested turn is all that a location contributes to play.
    const startsOpen = rules.uses_pool && !rules.uses_checks;
    return [
      createValueFields(rules.location_fields, draft.circumstances),
      createDisclosure(host.t("route.turn"), turnFields, { startsOpen }),
    ];
  }

  return [
    createTextSection("about"),
    createSection(["image"], () => createPictureField(host, draft.image, onImageChange)),
    createTextSection("gm_notes"),
    rules.uses_checks && createSection(["checks"], () => createCheckFields(host, rules, draft)),
    createSection(["circumstances", "pool", "consequence", "modifier", "story"], renderRuleFields),
  ];
}
