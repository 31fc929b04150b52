/** Formats names, numbers and chances as text. */

/** @import { Host } from "./host.js" */

const MAX_LISTED_NAMES = 4;
/** A chance this close to 0 or 1 is treated as exact, which allows for floating-point error. */
const CERTAINTY_TOLERANCE = 1e-9;

/**
 * Lists the first `MAX_LISTED_NAMES` names and counts the rest: "Ann, Bo, Cy, Di +2".
 * @param {{ name: string }[]} runners
 */
export function formatNames(runners) {
  const names = runners.slice(0, MAX_LISTED_NAMES).map(({ name }) => name);
  const omittedCount = runners.length - names.length;
  return omittedCount > 0 ? `${names.join(", ")} +${omittedCount}` : names.join(", ");
}

/**
 * Returns the initials of the first and the last word. A two-digit number stays whole: "Guard 12" gives "G12".
 * @param {string} name
 */
export function formatInitials(name) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? ["?"];
  return words
    .filter((_, index) => index === 0 || index === words.length - 1)
    .map((word) => (/^\d\d$/.test(word) ? word : [...word][0]))
    .join("");
}

/**
 * Returns `label` and, unless it is 0, the check's difficulty: "Acrobatics, difficulty 15".
 * @param {Pick<Host, "t">} host
 * @param {string} label
 * @param {number} difficulty
 */
export function formatCheck(host, label, difficulty) {
  return difficulty === 0 ? label : host.t("card.difficulty", { label, difficulty });
}

/** @param {number} amount */
export function formatSigned(amount) {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

/**
 * Rounds to a whole percentage, but never to "0%" or "100%" unless the outcome is certain.
 * @param {number} chance From 0 to 1.
 */
export function formatPercent(chance) {
  if (chance > CERTAINTY_TOLERANCE && chance < 0.005) return "<1%";
  if (chance < 1 - CERTAINTY_TOLERANCE && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/**
 * Formats a chance as "30%", or as "30–62%" if it has an upper bound.
 * @param {{ chance: number, upper?: number | null }} bounds
 */
export function formatChance({ chance, upper }) {
  const [lowerText, upperText] = [formatPercent(chance), formatPercent(upper ?? chance)];
  return lowerText === upperText ? lowerText : `${lowerText.replace("%", "")}–${upperText}`;
}
