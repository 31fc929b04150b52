/** Call of Cthulhu, seventh edition. docs/game-systems.md names the versions that were read. */

import { declareDamage } from "./declared-adapter.js";
import { readNumber, readNumbers } from "./values.js";

/** @import { ItemSnapshot } from "../vtt/actors.js" */

const TRAIT_PATHS = {
  strength: "characteristics.str.value",
  constitution: "characteristics.con.value",
  dexterity: "characteristics.dex.value",
  power: "characteristics.pow.value",
  luck: "attribs.lck.value",
  move: "attribs.mov.value",
  build: "attribs.build.value",
  hit_points: "attribs.hp.max",
};
const SKILL_ID_PREFIX = /^i\.skill\.(fighting-)?/;
const SPECIALIZATION = /\((.+)\)/;

/**
 * Returns the names under which a skill is offered: its specialization, as in "Fighting (Brawl)", its name, and its
 * CoC ID, which is the same in every language.
 * @param {ItemSnapshot} skill
 * @returns {string[]}
 */
const listSkillNames = ({ name, flags }) =>
  [name.match(SPECIALIZATION)?.[1], name, flags.CoC7?.cocidFlag?.id?.replace(SKILL_ID_PREFIX, "")].filter(Boolean);

/**
 * The first call changes the status icon, after which a hook changes `system.conditions`. The second awaits that change.
 * @param {string} method
 * @returns {import("./adapters.js").StatusApi["buildAddCalls"]}
 */
const createCallBuilder = (method) => (name) => [
  [method, [name]],
  [method, [name], { forceValue: true }],
];

/** @type {import("./declared-adapter.js").SystemDeclaration} */
export const coc7 = {
  ruleset: "locations",
  requiredTrait: "hit_points",
  readTraits({ system, items }) {
    const skills = items
      .filter(({ type }) => type === "skill")
      .flatMap((skill) => listSkillNames(skill).map((name) => [name, readNumber(skill.system.value)]));
    return { ...Object.fromEntries(skills), ...readNumbers(system, TRAIT_PATHS) };
  },
  counters: { damage: declareDamage("attribs.hp.value", TRAIT_PATHS.hit_points) },
  statuses: {
    names: ["prone", "unconscious"],
    readLevel: ({ system }, name) => Number(Boolean(system.conditions?.[name]?.value)),
    buildAddCalls: createCallBuilder("conditionsSet"),
    buildRemoveCalls: createCallBuilder("conditionsUnset"),
  },
};
