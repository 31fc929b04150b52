/** Lists the cookbook's recipes for the open ruleset, those that fit it first. */

import { createButton, createItemButton } from "../../ui/components/controls.js";
import { createHint } from "../../ui/components/layout.js";
import { createElement } from "../../ui/core/dom.js";

/** @import { RecipeView } from "../../protocol.js" */
/** @import { Translate } from "../../ui/core/messages.js" */

/** Returns `text` with each part between backticks as code. @param {string} text */
function formatCodeSpans(text) {
  return text.split("`").map((part, index) => (index % 2 ? createElement("code", null, part) : part));
}

/**
 * @param {Translate} t
 * @param {RecipeView[]} recipes
 * @param {{ onAdd: (recipe: RecipeView) => unknown, onClose: () => void }} listeners
 */
export function createRecipePicker(t, recipes, { onAdd, onClose }) {
  /** @param {RecipeView} recipe */
  function createRecipeItem(recipe) {
    const { title, description, variation, text, present, problem } = recipe;
    const unavailableText = present ? t("workshop.recipe_present") : problem && t("workshop.recipe_unfit", { problem });
    return createElement(
      "li",
      { class: "hl-stack" },
      createElement("h5", null, title),
      createElement("p", null, formatCodeSpans(description)),
      createElement(
        "details",
        null,
        createElement("summary", null, t("workshop.recipe_text")),
        createElement("pre", null, text),
        variation && createHint(formatCodeSpans(variation)),
      ),
      unavailableText ? createHint(unavailableText) : createItemButton(t("workshop.add"), title, () => onAdd(recipe)),
    );
  }

  const isUnavailable = (/** @type {RecipeView} */ { present, problem }) => Number(present || problem !== null);
  const sortedRecipes = recipes.toSorted((left, right) => isUnavailable(left) - isUnavailable(right));
  return [
    createElement(
      "div",
      { class: "hl-ws-bar" },
      createElement("h4", null, t("workshop.add_recipe")),
      createButton(t("workshop.close"), onClose, { class: "hl-quiet" }),
    ),
    createElement("ul", { class: "hl-ws-recipes" }, sortedRecipes.map(createRecipeItem)),
  ];
}
