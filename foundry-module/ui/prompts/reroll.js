/** The form of a choice that rerolls dice. */

import { createForm, createSubmitButton } from "../components/controls.js";
import { createDicePicker } from "../components/dice.js";
import { createIcon } from "../components/icons.js";
import { createHint } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { sendSuggestedCommand } from "../core/host.js";
import { deleteTurnDraft, readTurnDraft, writeTurnDraft } from "../core/turn-drafts.js";
import { parseFaces } from "./roll-draft.js";
import { createFacesField } from "./roll-fields.js";

/** @import { ChoiceOption, ChoosePrompt, RerollOffer } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/**
 * If the user picks the dice, those without a success are picked at first, so that the usual reroll is one click.
 * @param {CardContext} card
 * @param {ChoosePrompt} prompt
 * @param {ChoiceOption} answer
 * @param {RerollOffer} reroll The `reroll` of `answer`.
 */
export function createRerollForm(card, prompt, { label, about, command }, { dice: indices, max_picks: maxCount }) {
  const { host } = card;
  const { runner: runnerId, dice } = prompt;
  // The faces are part of the key, so that a draft does not apply to another roll after an undo.
  const draftKey = `reroll-${runnerId}-${label}-${dice.map(({ face }) => face)}`;
  const defaultPicks = maxCount === null ? indices : indices.filter((index) => !dice[index].success).slice(0, maxCount);
  /** @type {{ picks: number[], faces: string }} */
  const draft = readTurnDraft(card, draftKey) ?? { picks: defaultPicks, faces: "" };
  const picked = new Set(draft.picks);
  const countText = createElement("small");
  const button = createSubmitButton([createIcon("die"), createElement("span", null, label, countText)], false);
  button.classList.add("hl-roll");
  const facesField = createFacesField(card, runnerId, draftKey, (faces) => updateDraft({ faces }));

  function refreshButton() {
    setChildren(countText, host.t("card.reroll_count", { count: picked.size }));
    button.disabled = picked.size === 0;
  }

  /** @param {Partial<typeof draft>} changes */
  function updateDraft(changes) {
    writeTurnDraft(card, draftKey, Object.assign(draft, changes));
    refreshButton();
  }

  async function sendReroll() {
    const pickFields = maxCount !== null && { dice: [...picked].toSorted((first, second) => first - second) };
    await sendSuggestedCommand(host, { ...command, ...pickFields, faces: parseFaces(host, draft.faces) });
    deleteTurnDraft(card, draftKey);
  }

  const onChange = () => updateDraft({ picks: [...picked] });
  const element = createForm(
    sendReroll,
    maxCount !== null && [
      createHint(host.t("card.reroll_pick", { count: maxCount })),
      createDicePicker(host, dice, { pickable: indices, maxCount, picked, onChange }),
    ],
    createElement("div", { class: "hl-options" }, button),
    createHint(about),
    prompt.faces && facesField.createDisclosure(draft.faces !== ""),
  );
  element.classList.add("hl-roll-form");
  facesField.setText(draft.faces);
  refreshButton();
  return element;
}
