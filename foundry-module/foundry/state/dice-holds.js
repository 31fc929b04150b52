/** The revisions whose results this tab withholds, because Dice So Nice is still animating their dice. */

/** An animation can wait for a person or for a background tab, so every hold ends after this time. */
const HOLD_TIMEOUT_MS = 10_000;

/**
 * @typedef {object} DiceHold
 * @property {string} chaseId
 * @property {number} revision This revision and all later ones are withheld.
 * @property {Promise<void>} released
 */

/** @type {Set<DiceHold>} */
const holds = new Set();
/** @type {(() => void)[]} */
const listeners = [];

/**
 * Withholds `revision` and later ones until the returned function is called, or for `HOLD_TIMEOUT_MS`.
 * @param {string} chaseId
 * @param {number} revision
 */
export function createHold(chaseId, revision) {
  /** @type {PromiseWithResolvers<void>} */
  const { promise, resolve } = Promise.withResolvers();
  const hold = { chaseId, revision, released: promise };
  const timer = setTimeout(releaseHold, HOLD_TIMEOUT_MS);
  function releaseHold() {
    if (!holds.delete(hold)) return;
    clearTimeout(timer);
    for (const listener of listeners) listener();
    resolve();
  }
  holds.add(hold);
  return releaseHold;
}

/** @param {() => void} listener */
export const onHoldReleased = (listener) => listeners.push(listener);

/**
 * @param {string} chaseId
 * @param {number} revision
 */
const findHold = (chaseId, revision) =>
  holds.values().find((hold) => hold.chaseId === chaseId && hold.revision <= revision);

/**
 * @param {string} chaseId
 * @param {number} [revision] By default the latest.
 */
export const isHeld = (chaseId, revision = Infinity) => findHold(chaseId, revision) !== undefined;

/**
 * Resolves once `revision` is not withheld.
 * @param {string} chaseId
 * @param {number} [revision] By default the latest, including those that arrive while waiting.
 */
export async function waitForDice(chaseId, revision = Infinity) {
  while (isHeld(chaseId, revision)) await findHold(chaseId, revision)?.released;
}
