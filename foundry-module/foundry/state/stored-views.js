/** Completes the views and entries that an earlier version stored in the world, which lack the newer fields. */

/** @import { ChaseView, EntryView, RollView } from "../../protocol.js" */

const RUNNER_DEFAULTS = {
  hides_total: false,
  team: null,
  position: null,
  position_label: "",
  gap: null,
  actions_left: null,
  pick: null,
};
const ROLL_DEFAULTS = /** @type {const} */ ({ purpose: "turn", purpose_label: "", victim: null, difficulty: null });
const DIE_DEFAULTS = {
  group: "",
  group_label: "",
  group_index: 0,
  rerolled: false,
  total: null,
  source: null,
  throw: 0,
};

/**
 * An earlier view loses its prompts. It is displayed only until a relay publishes a new one, so they would be disabled.
 * @param {ChaseView} view
 * @returns {ChaseView}
 */
export function completeView(view) {
  if (view.teams) return view;
  const runners = view.runners.map((runner) => ({ ...runner, ...RUNNER_DEFAULTS }));
  return { ...view, runners, teams: [], route: null, prompts: [] };
}

/**
 * @param {RollView} roll
 * @returns {RollView}
 */
const completeRoll = (roll) => ({
  ...roll,
  ...ROLL_DEFAULTS,
  plan: { ...roll.plan, groups: [], faces_hint: "" },
  dice: roll.dice.map((die) => ({ ...die, ...DIE_DEFAULTS, sides: roll.plan.sides })),
});

/**
 * @param {EntryView} entry
 * @returns {EntryView}
 */
export const completeEntry = (entry) =>
  entry.cause === undefined
    ? { ...entry, cause: null, is_action: false, roll: entry.roll && completeRoll(entry.roll) }
    : entry;
