/**
 * The `traitPaths` setting, which maps traits to paths under `actor.system`, as in
 * `wits = abilities.wis.mod; speed = attributes.speed`.
 */

import { readPath } from "./values.js";

/** @import { SystemData } from "../vtt/actors.js" */

/**
 * Evaluates each `trait = path` mapping in `traitPaths`. Its `value` is NaN if it is malformed or finds no number.
 * @param {string} traitPaths
 * @param {SystemData} system
 */
function evaluateMappings(traitPaths, system) {
  return traitPaths
    .split(/[;,\n]/)
    .map((text) => text.trim())
    .filter(Boolean)
    .map((text) => {
      const [, trait, path] = text.match(/^([^=]+?)\s*=\s*(?:system\.)?([^\s=]+)$/) ?? [];
      const rawValue = path && readPath(system, path);
      return { text, trait, value: Math.trunc(Number.parseFloat(String(rawValue))) };
    });
}

/**
 * Returns the traits for which a mapping finds a number in `system`.
 * @param {string} traitPaths
 * @param {SystemData} system
 * @returns {Record<string, number>}
 */
export function readMappedTraits(traitPaths, system) {
  const resolved = evaluateMappings(traitPaths, system).filter(({ value }) => Number.isFinite(value));
  return Object.fromEntries(resolved.map(({ trait, value }) => [trait, value]));
}

/**
 * Returns the text of each mapping that finds no number in `system`.
 * @param {string} traitPaths
 * @param {SystemData} system
 */
export function findUnresolvedPaths(traitPaths, system) {
  return evaluateMappings(traitPaths, system)
    .filter(({ value }) => !Number.isFinite(value))
    .map(({ text }) => text);
}
