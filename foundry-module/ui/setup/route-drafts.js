/** Operations on the route that a set-up form edits. */

import { toLocationDraft } from "../forms/location-draft.js";

/** @import { LocationSpec, Vocabulary } from "../../protocol.js" */
/** @import { LocationDraft } from "../forms/location-draft.js" */
/** @import { ValueHistory } from "../forms/runner-draft.js" */

/** @typedef {LocationDraft & { id: number, valueHistory?: ValueHistory }} RouteEntry */

/**
 * An id is never reused, so a runner who starts at a removed location does not move to a new one.
 * @typedef {{ locations: RouteEntry[], nextId: number }} RouteDraft
 */

/**
 * Returns a route in which the id of each location is its index.
 * @param {LocationSpec[]} specs
 */
export function createRouteDraft(specs) {
  /** @type {RouteDraft} */
  const route = { locations: [], nextId: 0 };
  for (const spec of specs) insertLocation(route, toLocationDraft(spec));
  return route;
}

/**
 * Inserts a copy of `location` with a new id, and returns the copy.
 * @param {RouteDraft} route Mutated.
 * @param {LocationDraft} location
 * @param {number} [index] By default it is appended.
 */
export function insertLocation(route, location, index = route.locations.length) {
  const entry = { ...structuredClone(location), id: route.nextId++ };
  route.locations.splice(index, 0, entry);
  return entry;
}

/**
 * Returns shallow copies of the locations. An unnamed one is named after its number: "Location 3".
 * @param {Pick<Vocabulary, "location">} vocabulary
 * @param {RouteDraft} route
 */
export function listNamedLocations(vocabulary, { locations }) {
  return locations.map((location, index) => ({
    ...location,
    name: location.name.trim() || `${vocabulary.location} ${index + 1}`,
  }));
}
