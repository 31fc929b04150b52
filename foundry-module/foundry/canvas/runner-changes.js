/** Describes what a runner has gained and suffered between two views. */

/** @import { ChaseView, RunnerView } from "../../protocol.js" */
/** `kind` selects the colour and direction of the scrolling text. @typedef {{ kind: "gain" | "loss", text: string }} Change */

/** @param {RunnerView} runner */
const listMarks = ({ tracks }) => tracks.flatMap(({ marks }) => marks);

/**
 * @param {ChaseView} view
 * @param {RunnerView} before
 * @param {RunnerView} after
 */
function describeGain(view, before, after) {
  const advance = before.position === null || after.position === null ? 0 : after.position - before.position;
  if (advance > 0) return view.route?.movement === "line" ? `+${advance} ${view.route.unit}` : after.position_label;
  // A total starts again at each location, so after a move back it is not comparable.
  if (advance < 0) return "";
  const gain = before.total === null || after.total === null ? 0 : after.total - before.total;
  return gain > 0 ? `+${gain}` : "";
}

/**
 * @param {RunnerView} before
 * @param {RunnerView} after
 */
function describeWounds(before, after) {
  const previousCounts = new Map(listMarks(before).map(({ name, count }) => [name, count]));
  return listMarks(after)
    .map(({ name, label, count }) => ({ label, increase: count - (previousCounts.get(name) ?? count) }))
    .filter(({ increase }) => increase > 0)
    .map(({ label, increase }) => `${label} +${increase}`)
    .join("\n");
}

/**
 * Returns nothing for a hidden runner, or if the views are of different legs or rulesets.
 * @param {ChaseView} previousView
 * @param {ChaseView} view
 * @param {number} runnerId
 * @returns {Change[]}
 */
export function listRunnerChanges(previousView, view, runnerId) {
  const [before, after] = [previousView, view].map(({ runners }) => runners.find(({ id }) => id === runnerId));
  const isComparable = previousView.leg === view.leg && previousView.digest === view.digest;
  if (!isComparable || !before || !after || after.hidden === "all") return [];
  /** @type {Change[]} */
  const changes = [
    { kind: "gain", text: describeGain(view, before, after) },
    { kind: "loss", text: describeWounds(before, after) },
  ];
  return changes.filter(({ text }) => text);
}
