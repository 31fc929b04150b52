/** The prompt for a runner's secret guess of their successes, before the rolls. */

import {
  createButton,
  createField,
  createForm,
  createNumberInput,
  createSubmitButton,
  readNumber,
} from "../components/controls.js";
import { createDisclosure, createFieldset, createRow } from "../components/layout.js";
import { createPlanDisclosure } from "../components/reasons.js";
import { findPrompt, getRunnerName } from "../core/card-context.js";
import { subscribeToCard } from "../core/card-events.js";
import { createElement, setChildren } from "../core/dom.js";
import { preserveFocus } from "../core/focus.js";
import { reconcileChildren } from "../core/reconcile.js";
import { bindInputToDraft, readTurnDraft, writeTurnDraft } from "../core/turn-drafts.js";

/** @import { GuessPrompt } from "../../protocol.js" */
/** @import { CardContext } from "../core/card-context.js" */

/** The guesses that have a button. Null is a pass. */
const BUTTON_VALUES = [0, 1, 2, 3, 4, 5, null];

/** @param {number} runnerId */
const getDraftKey = (runnerId) => `guess-${runnerId}-number`;

/**
 * For the GM, a player's guess and a guess that has already been made are inside a disclosure.
 * @param {CardContext} card
 * @param {GuessPrompt} prompt
 */
export function createGuessPrompt(card, { runner: runnerId, main: isRequired, players }) {
  const { host } = card;
  const renderControls = () => createGuessControls(card, runnerId, isRequired);
  if (!host.isGm || (isRequired && players.length === 0)) return renderControls();
  const summary = host.t(isRequired ? "card.guess_for" : "card.change_guess", { name: getRunnerName(card, runnerId) });
  const hasDraft = readTurnDraft(card, getDraftKey(runnerId)) !== null;
  return createDisclosure(summary, renderControls, { startsOpen: hasDraft });
}

/**
 * @param {CardContext} card
 * @param {number} runnerId
 * @param {boolean} isRequired Whether play is waiting for this guess.
 */
function createGuessControls(card, runnerId, isRequired) {
  const { host, view } = card;
  const draftKey = getDraftKey(runnerId);
  const numberInput = bindInputToDraft(card, draftKey, createNumberInput(null, { min: 0, required: true }));

  /** @param {number | null} successes */
  async function sendGuess(successes) {
    await host.sendCommand({ do: "guess", runner: runnerId, successes });
    writeTurnDraft(card, draftKey, null);
    // The update arrives before the response, so the input on the card may be newer than `numberInput`.
    for (const input of card.element.querySelectorAll("input")) if (input.dataset.key === draftKey) input.value = "";
  }

  const buttons = BUTTON_VALUES.map((successes) =>
    createButton(successes ?? host.t("card.pass"), () => sendGuess(successes), {
      "data-key": `guess-${runnerId}-${successes}`,
      "aria-pressed": "false",
    }),
  );
  const currentGuess = createElement("div", { class: "hl-stack hl-present-guess" });
  const planContainer = createElement("div");

  function refreshControls() {
    const prompt = findPrompt(card, "guess", runnerId);
    if (!prompt) return;
    const { plan } = prompt;
    preserveFocus(planContainer, () =>
      reconcileChildren(planContainer, [[plan, () => createPlanDisclosure(host, plan)]]),
    );
    if (prompt.isPending) return;
    const successes = prompt.guess?.successes;
    for (const [index, button] of buttons.entries()) {
      button.setAttribute("aria-pressed", String(BUTTON_VALUES[index] === successes));
    }
    const guess = successes ?? host.t("card.pass");
    setChildren(currentGuess, prompt.guess && host.t("card.present_guess", { guess }));
  }

  const numberForm = createForm(
    () => sendGuess(readNumber(numberInput)),
    createRow(createField(host.t("card.guess"), numberInput), createSubmitButton(host.t("card.guess"), false)),
  );
  const element = createFieldset(
    `${getRunnerName(card, runnerId)}: ${view.vocabulary.guess}`,
    createElement("div", { class: isRequired ? "hl-guesses hl-due" : "hl-guesses" }, buttons),
    currentGuess,
    createElement(
      "div",
      { class: "hl-folds" },
      planContainer,
      createDisclosure(host.t("card.higher"), numberForm, { startsOpen: numberInput.value !== "" }),
    ),
  );
  subscribeToCard(card, element, refreshControls);
  refreshControls();
  return element;
}
