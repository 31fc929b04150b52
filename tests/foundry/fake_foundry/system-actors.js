/** Stand-ins for the actors of five game systems: the derived data and the methods that the adapters use. */

import { Hooks } from "./hooks.js";
import { world } from "./hub-client.js";

/** The delay of a write that a game system makes in reaction to another, without awaiting it. */
const FOLLOW_UP_DELAY_MS = 150;

const findEffect = (actor, name) => actor.effects.find(({ statuses }) => statuses.has(name));
const addEffect = (actor, name, system = {}) =>
  actor.createEmbeddedDocuments("ActiveEffect", [{ name, statuses: [name], system }]);

/** Version 5.3 on Foundry v13, and version 6, whose totals include exhaustion, on v14. */
function extendDnd5e(Base) {
  Hooks.once("init", () => game.settings.register("dnd5e", "rulesVersion", { default: "modern" }));
  return class Actor extends Base {
    get exhaustion() {
      return findEffect(this, "exhaustion")?.system.level ?? 0;
    }
    get conditionRollReduction() {
      return world.generation >= 14 ? -2 * this.exhaustion : undefined;
    }
    get statuses() {
      return super.statuses.difference(new Set(this.source.system.traits.ci.value));
    }
    get system() {
      const system = super.system;
      const { hp, movement } = system.attributes;
      system.traits.ci.value = new Set(system.traits.ci.value);
      system.attributes.exhaustion = this.exhaustion;
      hp.effectiveMax = hp.max + hp.tempmax;
      movement.speed = this.statuses.has("restrained") ? 0 : movement.walk - 5 * this.exhaustion;
      const reduction = this.conditionRollReduction ?? 0;
      for (const test of [...Object.values(system.skills), system.attributes.init]) test.total += reduction;
      for (const { save } of Object.values(system.abilities)) save.value += reduction;
      system.skills.prc.passive += reduction;
      return system;
    }
    async update(data) {
      await super.update(data);
      const level = data.system?.attributes?.exhaustion;
      if (level !== undefined) setTimeout(() => this.setExhaustion(level), FOLLOW_UP_DELAY_MS);
    }
    setExhaustion(level) {
      const effect = findEffect(this, "exhaustion");
      if (!level) return effect?.delete();
      return effect ? effect.update({ system: { level } }) : addEffect(this, "exhaustion", { level });
    }
    async toggleStatusEffect(name, { active }) {
      const effect = findEffect(this, name);
      if (!active) await effect?.delete();
      else if (!effect) await addEffect(this, name);
    }
  };
}

/** Conditions are Items, and statistics are outside `system`. */
const extendPf2e = (Base) =>
  class Actor extends Base {
    findCondition(slug) {
      return this.items.find(({ type, system }) => type === "condition" && system.slug === slug);
    }
    buildStatistics(baseModifiers) {
      const entries = Object.entries(baseModifiers).map(([name, base]) => {
        const slugs = ["acrobatics", "reflex"].includes(name) ? ["frightened", "clumsy"] : ["frightened"];
        const modifiers = slugs
          .flatMap((slug) => this.findCondition(slug) ?? [])
          .map(({ system }) => ({ slug: system.slug, type: "status", modifier: -system.value.value, ignored: false }));
        return [name, { mod: base + Math.min(0, ...modifiers.map(({ modifier }) => modifier)), check: { modifiers } }];
      });
      return Object.fromEntries(entries);
    }
    get skills() {
      return this.buildStatistics(this.source.baseModifiers.skills);
    }
    get saves() {
      return this.buildStatistics(this.source.baseModifiers.saves);
    }
    get perception() {
      return this.buildStatistics({ perception: this.source.baseModifiers.perception }).perception;
    }
    async increaseCondition(slug, { value = 1 } = {}) {
      const condition = this.findCondition(slug);
      const level = slug === "prone" ? null : (condition?.system.value.value ?? 0) + value;
      const system = { slug, value: { value: level } };
      if (condition) await condition.update({ system });
      else await this.createEmbeddedDocuments("Item", [{ type: "condition", name: `Localized ${slug}`, system }]);
    }
    async decreaseCondition(slug, { forceRemove = false } = {}) {
      const condition = this.findCondition(slug);
      const level = condition?.system.value.value;
      if (level > 1 && !forceRemove) await condition.update({ system: { value: { value: level - 1 } } });
      else await condition?.delete();
    }
  };

/** With status icons on, `system.conditions` follows the effect later, unless `forceValue` is given. */
const extendCoc7 = (Base) =>
  class Actor extends Base {
    async setCondition(name, value, forceValue) {
      const effect = findEffect(this, name);
      const updateValue = () => this.update({ system: { conditions: { [name]: { value } } } });
      if (forceValue || Boolean(effect) === value) return updateValue();
      await (value ? addEffect(this, name) : effect.delete());
      setTimeout(() => Boolean(findEffect(this, name)) === value && updateValue(), FOLLOW_UP_DELAY_MS);
    }
    conditionsSet([name], { forceValue = false } = {}) {
      return this.setCondition(name, true, forceValue);
    }
    conditionsUnset([name], { forceValue = false } = {}) {
      return this.setCondition(name, false, forceValue);
    }
  };

/** Fatigued stacks, and Prone does not. */
const extendWfrp4e = (Base) =>
  class Actor extends Base {
    async addCondition(name, value = 1) {
      const effect = findEffect(this, name);
      const condition = { value: name === "prone" ? null : (effect?.system.condition.value ?? 0) + value };
      await (effect ? effect.update({ system: { condition } }) : addEffect(this, name, { condition }));
    }
    async removeCondition(name, value = 1) {
      const effect = findEffect(this, name);
      const level = effect?.system.condition.value - value;
      await (level > 0 ? effect.update({ system: { condition: { value: level } } }) : effect?.delete());
    }
  };

const EXTENSIONS = { dnd5e: extendDnd5e, pf2e: extendPf2e, CoC7: extendCoc7, wfrp4e: extendWfrp4e };

/** Returns the actor class of the world's game system. `wod5e` needs nothing beyond `Base`. */
export const extendActorClass = (Base) => EXTENSIONS[world.system]?.(Base) ?? Base;
