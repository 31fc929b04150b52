/** Foundry's `Hooks` global. */

const listeners = new Map();

export const Hooks = {
  on: (name, listener) => listeners.set(name, [...(listeners.get(name) ?? []), listener]),
  // The module uses `once` only for hooks that are called once.
  once: (name, listener) => Hooks.on(name, listener),
  callAll(name, ...values) {
    for (const listener of listeners.get(name) ?? []) listener(...values);
  },
};
