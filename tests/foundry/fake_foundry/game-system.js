/** A game system with the field names of `mta`: each trait's `final` is its `value` plus the items' effects. */

export function prepareSystemData(system, items) {
  if (!system.derivedTraits) return system;
  const effects = items.flatMap((item) => (item.system.effectsActive === false ? [] : (item.system.effects ?? [])));
  const sumEffects = (path) => effects.filter(({ name }) => name === path).reduce((sum, { value }) => sum + value, 0);
  for (const [group, traits] of Object.entries(system)) {
    if (!/^(attributes_|skills_|eph_|derivedTraits|generalModifiers)/.test(group)) continue;
    for (const [name, trait] of Object.entries(traits)) trait.final = trait.value + sumEffects(`${group}.${name}`);
  }
  return system;
}
