/** Renders rolled dice, and the picker of dice to reroll. */

import { createElement, createSvgElement } from "../core/dom.js";

/** @import { DieView } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/** @typedef {(die: DieView, index: number) => HTMLElement} RenderDie */

/**
 * The SVG path of a die's outline, by its number of sides.
 * @type {Record<number, string>}
 */
const OUTLINE_PATHS = {
  4: "M20 2 39 36H1z",
  6: "M9 3h22q6 0 6 6v22q0 6-6 6H9q-6 0-6-6V9q0-6 6-6z",
  8: "M20 1 39 20 20 39 1 20z",
  10: "M20 1 38 16v10L20 39 2 26V16z",
  12: "M20 1 39 15 32 38H8L1 15z",
};
const DEFAULT_OUTLINE_PATH = "M20 1 37 10.5v19L20 39 3 29.5v-19z";
const BADGE_SYMBOLS = { added: "+", reroll: "↻", fumble: "!", adds: "★" };
/** Each die's animation starts after that of the previous die, up to this index. */
const MAX_ANIMATION_INDEX = 12;

/**
 * Returns the keys of `BADGE_SYMBOLS` that apply to `die`.
 * @param {DieView} die
 */
function getBadges({ origin, fumble, adds }) {
  /** @type {(keyof typeof BADGE_SYMBOLS)[]} */
  const badges = origin === "first" ? [] : [origin];
  if (fumble) badges.push("fumble");
  if (adds) badges.push("adds");
  return badges;
}

/**
 * @param {Host} host
 * @param {DieView} die
 * @param {number} index The die's index in its roll.
 */
function createDie(host, die, index) {
  const badges = getBadges(die);
  const states = [die.success && "success", !die.counts && "dropped", ...badges].filter((state) => state !== false);
  const label = [die.face, ...states.map((state) => host.t(`card.die.${state}`))].join(", ");
  const outline = createSvgElement("path", { d: OUTLINE_PATHS[die.sides] ?? DEFAULT_OUTLINE_PATH });
  const variants = die.face > 99 ? [...states, "wide"] : states;
  return createElement(
    "span",
    {
      class: ["hl-die", ...variants.map((variant) => `hl-die-${variant}`)].join(" "),
      role: "img",
      "aria-label": label,
      title: label,
      vars: { index: Math.min(index, MAX_ANIMATION_INDEX) },
    },
    createSvgElement("svg", { viewBox: "0 0 40 40" }, outline),
    createElement("b", null, die.face),
    badges.map((badge) => createElement("i", { class: `hl-sign-${badge}`, "data-sign": BADGE_SYMBOLS[badge] })),
  );
}

/**
 * Returns an element for each die, except that dice that add up share one element, which ends with their total.
 * @param {DieView[]} dice
 * @param {RenderDie} renderDie
 * @returns {{ die: DieView, element: HTMLElement }[]}
 */
function joinSummedDice(dice, renderDie) {
  /** @type {Map<number | null, HTMLElement>} The total that each die is part of, by the die's index. */
  const totals = new Map();
  return dice.flatMap((die, index) => {
    const element = renderDie(die, index);
    const earlierTotal = die.origin === "added" && totals.get(die.source);
    if (earlierTotal) {
      earlierTotal.before(element);
      totals.set(index, earlierTotal);
      return [];
    }
    if (!die.total) return [{ die, element }];
    const total = createElement("span", { class: !die.counts && "hl-dice-total-dropped" }, `= ${die.total}`);
    totals.set(index, total);
    return [{ die, element: createElement("span", { class: "hl-dice-sum" }, element, total) }];
  });
}

/**
 * Returns the dice in a row. If they have names or several sizes, each group is a fieldset.
 * @param {DieView[]} dice
 * @param {RenderDie} renderDie
 */
function createGroupedRow(dice, renderDie) {
  const items = joinSummedDice(dice, renderDie).toSorted((a, b) => a.die.group_index - b.die.group_index);
  const hasMixedSizes = dice.some((die) => die.sides !== dice[0].sides);
  /** @param {{ die: DieView }} item */
  const getCaption = ({ die }) => [die.group_label, hasMixedSizes && `d${die.sides}`].filter(Boolean).join(" · ");
  const groups = [...Map.groupBy(items, getCaption)].map(([caption, groupItems], _, allGroups) => {
    const elements = groupItems.map((item) => item.element);
    if (caption) {
      return createElement("fieldset", { class: "hl-dice-group" }, createElement("legend", null, caption), elements);
    }
    return allGroups.length > 1
      ? createElement("div", { class: "hl-dice-group hl-dice-group-plain" }, elements)
      : elements;
  });
  return createElement("div", { class: "hl-dice" }, groups);
}

/**
 * Returns the dice of one roll, followed by a legend of the badges that occur among them.
 * @param {Host} host
 * @param {DieView[]} dice
 * @param {number} [sideCount] For dice without `sides`, which chat messages of version 0.1 store.
 */
export function createDiceRow(host, dice, sideCount) {
  const badges = [...new Set(dice.flatMap(getBadges))];
  const legend = badges.map((badge) => `${BADGE_SYMBOLS[badge]} ${host.t(`card.die.${badge}`)}`).join(" · ");
  return [
    createGroupedRow(dice, (die, index) => createDie(host, { ...die, sides: die.sides ?? sideCount }, index)),
    legend && createElement("p", { class: "hl-dice-key", "aria-hidden": "true" }, legend),
  ];
}

/**
 * Returns the dice of one roll, with a checkbox under each that can be picked for a reroll.
 * @param {Host} host
 * @param {DieView[]} dice
 * @param {object} options
 * @param {number[]} options.pickable Indices into `dice`.
 * @param {number} options.maxCount The other checkboxes are disabled while this many are checked.
 * @param {Set<number>} options.picked The picked indices. The picker updates it, and deletes any that is not pickable.
 * @param {() => void} options.onChange Called after the user changes `picked`.
 */
export function createDicePicker(host, dice, { pickable, maxCount, picked, onChange }) {
  for (const index of picked.difference(new Set(pickable))) picked.delete(index);
  /** @type {HTMLInputElement[]} */
  const checkboxes = [];
  const updateDisabled = () => {
    for (const checkbox of checkboxes) checkbox.disabled = !checkbox.checked && picked.size >= maxCount;
  };
  const row = createGroupedRow(dice, (die, index) => {
    const element = createDie(host, die, index);
    if (!pickable.includes(index)) return createElement("span", { class: "hl-die-option" }, element);
    const onchange = () => {
      if (!picked.delete(index)) picked.add(index);
      updateDisabled();
      onChange();
    };
    const checkbox = createElement("input", { type: "checkbox", value: index, checked: picked.has(index), onchange });
    checkboxes.push(checkbox);
    return createElement("label", { class: "hl-die-option" }, element, checkbox);
  });
  updateDisabled();
  return createElement("div", { class: "hl-dice-picker" }, row);
}
