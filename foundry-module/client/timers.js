/** Timers that return their own cancel function. */

/** A timer that fires later than this was throttled, or the computer was asleep. */
const MAX_TIMER_LAG_MS = 2_000;

/**
 * Calls `callback` after `delayMs`.
 * @param {number} delayMs
 * @param {() => void} callback
 * @returns {() => void} Cancels the timer.
 */
export function startTimer(delayMs, callback) {
  const timer = setTimeout(callback, delayMs);
  return () => clearTimeout(timer);
}

/**
 * Calls `onTimeout` after `timeoutMs`. If the timer fires more than `MAX_TIMER_LAG_MS` late, the awaited message may
 * still be queued for delivery, so the timeout is extended by `timeoutMs`, once.
 * @param {number} timeoutMs
 * @param {() => void} onTimeout
 * @returns {() => void} Cancels the timeout.
 */
export function startLagTolerantTimeout(timeoutMs, onTimeout) {
  const deadline = Date.now() + timeoutMs;
  let cancelTimer = startTimer(timeoutMs, () => {
    if (Date.now() - deadline > MAX_TIMER_LAG_MS) cancelTimer = startTimer(timeoutMs, onTimeout);
    else onTimeout();
  });
  return () => cancelTimer();
}
