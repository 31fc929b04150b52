/** The inputs of a runner. Each mutates the draft that it is given. */

import {
  bindInput,
  createChecklist,
  createField,
  createNumberInput,
  createSelect,
  createTextInput,
  readNumber,
} from "../components/controls.js";
import { createDisclosure, createFieldset, createGrid, createRow, createStack } from "../components/layout.js";
import { createElement, setChildren } from "../core/dom.js";
import { canonicalizeNames, canonicalizeValues } from "../core/names.js";
import { createGroupedFields, createValueFields } from "./value-fields.js";
import { filterFieldsByKind, getPoolTraits } from "./values.js";

/** @import { ConsequenceView, Form } from "../../protocol.js" */
/** @import { Host } from "../core/host.js" */
/** @import { RunnerDraft } from "./runner-draft.js" */

const HIDDEN_LEVELS = ["no", "traits", "all"];

/**
 * Returns the input of a flat pool, which replaces the runner's traits, or null if the ruleset has no pools.
 * @param {Host} host
 * @param {Form} rules
 * @param {Pick<RunnerDraft, "pool">} draft
 */
export function createPoolField(host, rules, draft) {
  if (rules.pool_parts.length === 0) return null;
  const input = createNumberInput(null, { placeholder: host.t("setup.by_traits") });
  return createField(rules.vocabulary.pool, bindInput(draft, "pool", input));
}

/**
 * Returns the inputs of a runner's visibility, portrait and players.
 * @param {Host} host
 * @param {Pick<RunnerDraft, "hidden" | "players" | "portrait">} draft
 */
export function createIdentityFields(host, draft) {
  const hiddenChoices = HIDDEN_LEVELS.map((name) => ({ name, label: host.t(`tool.hidden.${name}`) }));
  const hiddenSelect = createSelect(hiddenChoices, draft.hidden);
  hiddenSelect.addEventListener("input", () => Object.assign(draft, { hidden: hiddenSelect.value }));
  const portraitInput = createTextInput(draft.portrait);
  portraitInput.addEventListener("input", () => Object.assign(draft, { portrait: portraitInput.value.trim() || null }));
  return createGrid(
    createField(host.t("tool.players_see"), hiddenSelect),
    createField(host.t("setup.portrait"), portraitInput),
    createPlayersField(host, draft),
  );
}

/**
 * Returns a checklist of the host's users, or a text input if the host has no user list.
 * @param {Host} host
 * @param {Pick<RunnerDraft, "players">} draft
 */
function createPlayersField(host, draft) {
  const label = host.t("setup.players");
  if (host.playerNames) {
    const selectedIds = new Set(draft.players);
    const users = Object.entries(host.playerNames).map(([userId, userName]) => ({ name: userId, label: userName }));
    const checklist = createFieldset(label, createRow(createChecklist(users, selectedIds)));
    checklist.addEventListener("input", () => Object.assign(draft, { players: [...selectedIds] }));
    return users.length > 0 && checklist;
  }
  const input = createTextInput(draft.players?.join(", "), { placeholder: host.t("setup.gm_only") });
  input.addEventListener("input", () => Object.assign(draft, { players: parseCommaList(input.value) }));
  return createField(label, input);
}

/**
 * Returns all inputs of a runner except the name, side and pool.
 * @param {Host} host
 * @param {Form} rules
 * @param {RunnerDraft} draft
 * @param {Set<string>} [openKeys] The keys of the open disclosures.
 */
export function createRunnerFields(host, rules, draft, openKeys = new Set()) {
  const { traits = {}, circumstances = {}, counters = {} } = draft;
  Object.assign(draft, { traits, circumstances, counters });
  const traitFields = filterFieldsByKind(rules.fields, "trait");
  const counterFields = filterFieldsByKind(rules.fields, "counter");
  const conditions = rules.consequences.filter(({ kind, scene }) => kind !== "consequence" && !scene);
  const renderTraits = () => createGroupedFields(traitFields, traits);
  const renderSpecialties = () => createSpecialtyFields(host, rules, draft);
  const renderCounters = () => [
    createValueFields(counterFields, counters),
    createConditionChecklist(conditions, draft),
  ];
  return [
    createValueFields(filterFieldsByKind(rules.fields, "circumstance"), circumstances),
    createIdentityFields(host, draft),
    traitFields.length > 0 && createDisclosure(host.t("setup.traits"), renderTraits, { openKeys, key: "traits" }),
    rules.uses_again && createDisclosure(host.t("setup.knacks"), renderSpecialties, { openKeys, key: "specialties" }),
    counterFields.length + conditions.length > 0 &&
      createDisclosure(host.t("setup.counters"), renderCounters, { openKeys, key: "counters" }),
  ];
}

/**
 * @param {ConsequenceView[]} conditions
 * @param {RunnerDraft} draft
 */
function createConditionChecklist(conditions, draft) {
  const selectedNames = canonicalizeNames(conditions, draft.conditions);
  const choices = conditions.map(({ name, label }) => ({ name, label }));
  const grid = createGrid(createChecklist(choices, selectedNames));
  grid.addEventListener("input", () => Object.assign(draft, { conditions: [...selectedNames] }));
  return grid;
}

/**
 * The trait last selected for each draft, so that a re-render shows the same one.
 * @type {WeakMap<object, string>}
 */
const selectedTraits = new WeakMap();

/**
 * Returns the inputs of Specialties, rote and again, for one trait at a time.
 * @param {Host} host
 * @param {Form} rules
 * @param {Pick<RunnerDraft, "specialties" | "rote" | "again">} draft Each edit replaces all three properties.
 */
export function createSpecialtyFields(host, rules, draft) {
  const traits = getPoolTraits(rules);
  const specialties = canonicalizeValues(rules.fields, draft.specialties);
  const again = canonicalizeValues(rules.fields, draft.again);
  const rote = canonicalizeNames(rules.fields, draft.rote);
  const getConfiguredTraits = () => traits.filter(({ name }) => name in specialties || name in again || rote.has(name));
  const traitSelect = createSelect(traits, selectedTraits.get(draft) ?? getConfiguredTraits()[0]?.name);
  const inputContainer = createStack();
  const summary = createElement("p", { class: "hl-soft" });

  function renderSummary() {
    const labels = getConfiguredTraits().map(({ label }) => label);
    setChildren(summary, labels.join(", "));
  }

  function renderInputs() {
    const traitName = traitSelect.value;
    selectedTraits.set(draft, traitName);
    const specialtiesInput = createTextInput(specialties[traitName]?.join(", "));
    const againInput = createNumberInput(again[traitName], { min: 2 });
    const inputs = createElement(
      "div",
      null,
      createGrid(
        createField(host.t("setup.specialties"), specialtiesInput),
        createField(host.t("tool.again"), againInput),
      ),
      createChecklist([{ name: traitName, label: host.t("tool.rote") }], rote),
    );
    inputs.addEventListener("input", () => {
      specialties[traitName] = parseCommaList(specialtiesInput.value);
      again[traitName] = readNumber(againInput) ?? 0;
      if (!specialties[traitName].length) delete specialties[traitName];
      if (!again[traitName]) delete again[traitName];
      Object.assign(draft, { specialties, again, rote: [...rote] });
      renderSummary();
    });
    setChildren(inputContainer, inputs);
  }

  traitSelect.addEventListener("input", renderInputs);
  renderInputs();
  renderSummary();
  return [summary, createField(host.t("setup.trait"), traitSelect), inputContainer];
}

/**
 * Returns the trimmed, non-empty items of `text`.
 * @param {string} text
 */
function parseCommaList(text) {
  return text.split(",").flatMap((item) => item.trim() || []);
}
