/** The page of a spectator: the chase that the GM has selected, scaled to fill a television without scrolling. */

import { createButton } from "../ui/components/controls.js";
import { createElement, setChildren } from "../ui/core/dom.js";
import { createChasePage } from "./chase-page.js";

/** @import { UserSession } from "./host.js" */

/** The width, in unscaled pixels, at which the card and the log are both legible. */
const MIN_LAYOUT_WIDTH = 1100;
const MIN_ZOOM = 0.5;
const ZOOM_STEP_FACTOR = 0.95;
/** A narrower screen, such as a phone's, scrolls instead. spectator.css has the same breakpoint. */
const MIN_FITTED_WIDTH = 900;

/**
 * @param {UserSession} session
 * @param {string | null} chaseId Null while the GM shows no chase.
 * @param {AbortSignal} signal Aborts when the GM selects another chase.
 */
export function createSpectatorPage(session, chaseId, signal) {
  const { client, t } = session;
  const createWaitingText = () =>
    createElement("p", { class: "hl-spectator-waiting", role: "status" }, t("engine.spectators.waiting"));
  const page = createElement("div", null, chaseId ? createChasePage(session, chaseId, signal) : createWaitingText());
  client.on("deleted", () => setChildren(page, createWaitingText()), { signal });

  const observer = new MutationObserver(() => fitToScreen(page));
  observer.observe(page, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
  addEventListener("resize", () => fitToScreen(page), { signal });
  // The load event of a picture does not bubble.
  page.addEventListener("load", () => fitToScreen(page), { capture: true });
  return page;
}

/** Returns null in a browser that has no full-screen mode. @param {UserSession} session */
export function createFullScreenButton({ t }) {
  if (!document.fullscreenEnabled) return null;
  return createButton(t("engine.spectators.full_screen"), () => document.documentElement.requestFullscreen());
}

/** Sets the largest zoom at which the whole card is visible. @param {HTMLElement} page */
function fitToScreen(page) {
  const card = page.querySelector(".hl-chase");
  page.style.zoom = "";
  if (!card || innerWidth < MIN_FITTED_WIDTH) return;
  scrollTo(0, 0);
  for (let zoom = innerWidth / MIN_LAYOUT_WIDTH; zoom >= MIN_ZOOM; zoom *= ZOOM_STEP_FACTOR) {
    page.style.zoom = String(zoom);
    if (page.getBoundingClientRect().bottom <= innerHeight) return;
  }
}
