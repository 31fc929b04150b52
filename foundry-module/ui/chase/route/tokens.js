/** The runners' portraits on a route or a line, and the animation of their moves. */

import { createScreenReaderText } from "../../components/layout.js";
import { createPortrait } from "../../components/portrait.js";
import { createElement } from "../../core/dom.js";
import { sortBySide } from "../../core/sides.js";

/** @import { ChaseView, RunnerView } from "../../../protocol.js" */
/** @import { Host } from "../../core/host.js" */

/** @typedef {Pick<RunnerView, "id" | "name" | "side" | "portrait" | "status" | "team"> & { position: number }} Token */

/** The runners of one side at one position beyond this number are only counted. */
const MAX_GROUP_PORTRAITS = 4;
const MOVE_DURATION_MS = 700;

/**
 * Returns a token for each runner whose position the user may see.
 * @param {ChaseView} view
 * @returns {Token[]}
 */
export function listTokens({ runners }) {
  return sortBySide(runners).flatMap(({ id, name, side, portrait, status, team, position }) =>
    position === null ? [] : { id, name, side, portrait, status, team, position },
  );
}

/**
 * Returns the overlapping portraits of `tokens`, with their names as text for screen readers.
 * @param {Host} host
 * @param {Token[]} tokens Runners at one position.
 */
export function createTokenGroup(host, tokens) {
  const items = [...Map.groupBy(tokens, ({ side }) => side).values()].flatMap((sideTokens) => {
    const omittedCount = sideTokens.length - MAX_GROUP_PORTRAITS;
    return [
      ...sideTokens.slice(0, MAX_GROUP_PORTRAITS).map((token) => createToken(host, token)),
      omittedCount > 0 && createElement("span", { class: "hl-token-count", "aria-hidden": "true" }, `+${omittedCount}`),
    ];
  });
  const names = tokens.map(({ name }) => name).join(", ");
  return createElement("span", { class: "hl-tokens" }, items, names && createScreenReaderText(names));
}

/**
 * @param {Host} host
 * @param {Token} token
 */
function createToken(host, token) {
  const { id, name, side, status } = token;
  const className = `hl-token hl-${side} hl-${status}`;
  return createElement("span", { class: className, "data-token": id, title: name }, createPortrait(host, token));
}

/**
 * Calls `render`, then animates each token in `root` from where it was, unless the user prefers reduced motion.
 * @param {HTMLElement} root
 * @param {() => void} render
 */
export function animateTokenMoves(root, render) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return render();
  const listElements = () => [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-token]"))];
  /** @param {HTMLElement} element */
  function measureOffset(element) {
    const [{ x, y }, origin] = [element.getBoundingClientRect(), root.getBoundingClientRect()];
    return { x: x - origin.x, y: y - origin.y };
  }
  const previousElements = new Set(listElements());
  const previousOffsets = new Map(
    previousElements.values().map((element) => [element.dataset.token, measureOffset(element)]),
  );
  render();
  for (const element of listElements().filter((other) => !previousElements.has(other))) {
    const [start, end] = [previousOffsets.get(element.dataset.token), measureOffset(element)];
    if (!start || (start.x === end.x && start.y === end.y)) continue;
    const translate = [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"];
    element.animate({ translate }, { duration: MOVE_DURATION_MS, easing: "ease-in-out" });
  }
}
