/** The input of a runner's position: a location of the route, or a distance along a line. */

import { bindInput, createField, createNumberInput, createSelect } from "../components/controls.js";

/** @import { Form } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */

/** The id that stands for the end of the route, past its last location. */
export const ROUTE_END_ID = -1;

/**
 * Converts a position on a route to the id of its location, which remains valid when the route is reordered.
 * @param {Pick<Form, "movement">} rules Under any movement but "route", `position` is returned unchanged.
 * @param {{ id: number }[]} locations
 * @param {number | null} position
 */
export function toPositionDraft({ movement }, locations, position) {
  return movement === "route" && position !== null ? (locations[position]?.id ?? ROUTE_END_ID) : position;
}

/**
 * The inverse of `toPositionDraft`. Returns null if the ruleset has no positions, or the location has been removed.
 * @param {Pick<Form, "movement">} rules
 * @param {{ id: number }[]} locations
 * @param {number | null} draftPosition
 */
export function resolvePosition({ movement }, locations, draftPosition) {
  if (movement !== "route") return movement === "line" ? draftPosition : null;
  const index = [...locations, { id: ROUTE_END_ID }].findIndex(({ id }) => id === draftPosition);
  return index < 0 ? null : index;
}

/**
 * Returns null if the ruleset has no positions.
 * @param {Host} host
 * @param {Form} rules
 * @param {{ id: number, name: string }[]} locations
 * @param {{ position?: number | null }} draft The input mutates it. Its value is that of `toPositionDraft`.
 * @param {boolean} isStart Whether it is a starting position, which may be left to the ruleset.
 */
export function createPositionField(host, { movement, unit }, locations, draft, isStart) {
  if (movement === "none") return null;
  const label = host.t(isStart ? "route.start" : "route.position");
  const defaultLabel = host.t("route.start_default");
  if (movement === "line") {
    const input = createNumberInput(null, isStart ? { placeholder: defaultLabel } : { required: true });
    return createField(unit ? `${label} (${unit})` : label, bindInput(draft, "position", input));
  }
  const choices = locations.map(({ id, name }, index) => ({ name: String(id), label: `${index + 1}. ${name}` }));
  if (!isStart || draft.position === ROUTE_END_ID)
    choices.push({ name: `${ROUTE_END_ID}`, label: host.t("route.end") });
  const isListed = choices.some(({ name }) => name === String(draft.position));
  if (isStart || !isListed) choices.unshift({ name: "", label: isStart ? defaultLabel : "" });
  const select = createSelect(choices, String(draft.position), { required: !isStart });
  select.addEventListener("input", () =>
    Object.assign(draft, { position: select.value ? Number(select.value) : null }),
  );
  return createField(label, select);
}
