/**
 * Adapts a set-up draft to the selected ruleset. A field's domain is its type, range and choices. Where two rulesets
 * declare a name with the same domain, they share one value; otherwise each domain has its own value.
 */

import { canonicalizeNames, canonicalizeValues, findDeclared } from "../core/names.js";
import { isDeclaredPool, listCircumstanceFields } from "../forms/location-draft.js";
import { toPositionDraft } from "../forms/position-field.js";
import { filterFieldsByKind } from "../forms/values.js";

/** @import { FieldView, Form } from "../../protocol.js" */
/** @import { ValueHistory } from "../forms/runner-draft.js" */
/** @import { Values } from "../forms/values.js" */
/** @import { RouteEntry } from "./route-drafts.js" */
/** @import { SetupDraft } from "./setup-draft.js" */

const RUNNER_KEYS_BY_KIND = /** @type {const} */ ([
  ["trait", "traits"],
  ["circumstance", "circumstances"],
  ["counter", "counters"],
]);
const JAVASCRIPT_TYPES = { choice: "string", flag: "boolean", number: "number" };

/**
 * Returns the value of a field under `domain`. If that is a change of domain, records `value` under the previous one.
 * @template FieldValue
 * @param {ValueHistory} history Mutated.
 * @param {string} key Identifies the field in `history`.
 * @param {unknown} domain Compared by its JSON.
 * @param {FieldValue} value The current value, which is returned if the domain is unchanged.
 * @param {FieldValue} fallback Returned if the field has never had `domain`.
 * @returns {FieldValue}
 */
function switchDomain(history, key, domain, value, fallback) {
  const domainJson = JSON.stringify(domain);
  history[key] ??= { domain: domainJson, values: {} };
  const entry = history[key];
  if (entry.domain === domainJson) return value;
  entry.values[entry.domain] = value;
  entry.domain = domainJson;
  return domainJson in entry.values ? /** @type {FieldValue} */ (entry.values[domainJson]) : fallback;
}

/**
 * Returns a copy of `values` for `fields`. The values of undeclared fields are retained.
 * @param {FieldView[]} fields
 * @param {Values | undefined} values
 * @param {ValueHistory} history Mutated.
 */
function adaptValues(fields, values, history) {
  const adaptedValues = new Map(Object.entries(canonicalizeValues(fields, values)));
  for (const { name, kind, type, least: minimum, most: maximum, choices } of fields) {
    const value = adaptedValues.get(name) ?? null;
    const isCompatible =
      typeof value === JAVASCRIPT_TYPES[type] && (type !== "choice" || findDeclared(choices, String(value)));
    const domain = [type, minimum, maximum, choices.map((choice) => choice.name)];
    const adaptedValue = switchDomain(history, `${kind} ${name}`, domain, value, isCompatible ? value : null);
    if (adaptedValue === null) adaptedValues.delete(name);
    else adaptedValues.set(name, adaptedValue);
  }
  return Object.fromEntries(adaptedValues);
}

/**
 * @param {RouteEntry} location Mutated.
 * @param {Form} rules
 * @param {unknown} poolDomain
 */
function adaptLocation(location, rules, poolDomain) {
  location.valueHistory ??= {};
  const { valueHistory: history, pool, checks, consequence } = location;
  location.circumstances = adaptValues(listCircumstanceFields(rules), location.circumstances, history);
  location.pool = switchDomain(history, "pool", poolDomain, pool, pool && isDeclaredPool(rules, pool) ? pool : null);
  // A difficulty has no field, and is not carried into another game even if that has a trait of the same name.
  location.checks = switchDomain(history, "checks", [poolDomain, rules.uses_checks], checks, []);
  location.consequence = switchName(history, "consequence", rules.consequences, consequence);
}

/**
 * Like `switchDomain`, for a value that names one of `items`.
 * @param {ValueHistory} history Mutated.
 * @param {string} key
 * @param {import("../../protocol.js").Named[]} items
 * @param {string | null} name
 */
function switchName(history, key, items, name) {
  const domain = items.map((item) => item.name);
  return switchDomain(history, key, domain, name, name && findDeclared(items, name) ? name : null);
}

/**
 * Gives the values of `draft` the names that `rules` declares, and restores those entered earlier for its domains.
 * @param {SetupDraft} draft Mutated.
 * @param {Form} rules
 */
export function adaptDraft(draft, rules) {
  draft.settings.circumstances = adaptValues(rules.scene_fields, draft.settings.circumstances, draft.valueHistory);
  draft.options = canonicalizeNames(rules.options, draft.options);
  draft.conditions = canonicalizeNames(rules.consequences, draft.conditions);
  // A flat pool has no field, so the first trait of each pool part identifies its domain.
  const poolDomain = rules.pool_parts.map((traits) => traits[0]?.name);
  for (const runner of draft.runners) {
    runner.valueHistory ??= {};
    for (const [kind, key] of RUNNER_KEYS_BY_KIND) {
      runner[key] = adaptValues(filterFieldsByKind(rules.fields, kind), runner[key], runner.valueHistory);
    }
    const pool = runner.pool ?? null;
    runner.pool = switchDomain(runner.valueHistory, "pool", poolDomain, pool, pool);
    const { position: givenPosition = null } = runner;
    const position = draft.hasScenePositions
      ? toPositionDraft(rules, draft.route.locations, givenPosition)
      : givenPosition;
    runner.position = switchDomain(runner.valueHistory, "position", [rules.movement, rules.unit], position, null);
  }
  draft.hasScenePositions = false;
  for (const team of draft.teams) {
    team.valueHistory ??= {};
    team.style = switchName(team.valueHistory, "style", rules.team_styles, team.style);
  }
  for (const location of draft.route.locations) adaptLocation(location, rules, poolDomain);
}
