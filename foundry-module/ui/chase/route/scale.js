/** The ticks of the scale on which runners move along a line. */

/** The positions span at most this many intervals between ticks. */
const MAX_SPANNED_INTERVALS = 4;

/**
 * Returns evenly spaced round numbers, in ascending order. The last is beyond every position, and so is the first,
 * unless it is 0.
 * @param {number[]} positions Must not be empty.
 */
export function listScaleTicks(positions) {
  const [minimum, maximum] = [Math.min(...positions), Math.max(...positions)];
  const minimumStep = Math.max((maximum - minimum) / MAX_SPANNED_INTERVALS, 1);
  const magnitude = 10 ** Math.floor(Math.log10(minimumStep));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= minimumStep) ?? 10);
  const firstIndex = minimum === 0 ? 0 : Math.ceil(minimum / step) - 1;
  const lastIndex = Math.max(Math.floor(maximum / step) + 1, firstIndex + MAX_SPANNED_INTERVALS);
  return Array.from({ length: lastIndex - firstIndex + 1 }, (_, offset) => (firstIndex + offset) * step);
}
