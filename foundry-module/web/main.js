/** The browser table's entry point: renders the header, connects to the engine and shows the current route's page. */

import { connectToEngine } from "../client/connect.js";
import { createSelect } from "../ui/components/controls.js";
import { createIcon } from "../ui/components/icons.js";
import { createElement, setChildren } from "../ui/core/dom.js";
import { LANGUAGES, loadMessages } from "../ui/core/messages.js";
import { publishEngineStatus, refreshEngineStatus } from "../ui/gm-tools/engine-status.js";
import {
  loadAccessKey,
  moveAccessKeyFromUrl,
  resolveLanguage,
  saveAccessKey,
  saveLanguage,
} from "./browser-storage.js";
import { createHost } from "./host.js";
import { resetPageState } from "./page-state.js";
import { createProblemLink } from "./problem-list.js";
import { createCurrentPage } from "./router.js";
import { LOBBY_URL, WORKSHOP_URL } from "./routes.js";
import { createFullScreenButton, createSpectatorPage } from "./spectator-page.js";

/** @import { EngineClient } from "../client/engine-client.js" */
/** @import { UserSession } from "./host.js" */

moveAccessKeyFromUrl();
const storedAccessKey = loadAccessKey();
const language = resolveLanguage();
const t = await loadMessages(language, ["cards", "engine", "lobby", "odds", "workshop"]);
const navigationBar = createElement("nav");
const connectionStatus = createElement("span", { class: "hl-light", role: "status" });
const mainElement = createElement("main", { tabindex: -1 });
/** Null before the engine accepts the access key, and after it rejects it. @type {(() => void) | null} */
let renderCurrentPage = null;
let pageLifetime = new AbortController();
/** Undefined unless the user is a spectator. @type {string | null | undefined} */
let spectatedChaseId;

/** Replaces the page with `text`. @param {string} text */
function showNotice(text) {
  setChildren(mainElement, createElement("p", { class: "hl-notice" }, text));
}

function createLanguageSelect() {
  const options = Object.entries(LANGUAGES).map(([name, label]) => ({ name, label }));
  const select = createSelect(options, language, { "aria-label": t("table.language") });
  select.addEventListener("change", () => {
    saveLanguage(select.value);
    location.reload();
  });
  return select;
}

/**
 * Renders a page now, and again whenever the address changes.
 * @param {(signal: AbortSignal) => HTMLElement} createPage `signal` aborts when the page is replaced.
 */
function showPages(createPage) {
  renderCurrentPage = () => {
    pageLifetime.abort();
    pageLifetime = new AbortController();
    resetPageState();
    setChildren(mainElement, createPage(pageLifetime.signal));
    scrollTo(0, 0);
  };
  renderCurrentPage();
}

/**
 * Fills the navigation bar and renders the first page.
 * @param {UserSession} session
 * @param {string | null} pairingCode
 */
function startSession(session, pairingCode) {
  setChildren(
    navigationBar,
    createElement("a", { href: LOBBY_URL }, t("table.chases")),
    session.player === null
      ? [createElement("a", { href: WORKSHOP_URL }, t("table.workshop")), createProblemLink(createHost(session))]
      : createElement("b", { class: "hl-name" }, session.player),
  );
  showPages((signal) => createCurrentPage(session, pairingCode, signal));
}

/**
 * @param {UserSession} session
 * @param {string | null} chaseId From the latest `welcome`. The engine reconnects a spectator to change it.
 */
function showSpectatedChase(session, chaseId) {
  if (chaseId === spectatedChaseId) return;
  spectatedChaseId = chaseId;
  document.body.classList.add("hl-spectator");
  setChildren(navigationBar, createFullScreenButton(session));
  showPages((signal) => createSpectatorPage(session, chaseId, signal));
}

/** @param {EngineClient} client */
function handleStateChange({ state }) {
  connectionStatus.dataset.state = state;
  setChildren(connectionStatus, t(state === "open" ? "table.connected" : "table.disconnected"));
  if (state === "bad_key" || state === "wrong_protocol") renderCurrentPage = null;
  // A page stays visible while the client reconnects.
  if (state !== "open" && !renderCurrentPage) showNotice(t(`table.state.${state}`));
}

/** @param {string} accessKey */
function startClient(accessKey) {
  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const client = connectToEngine({ url: url.href, key: accessKey, language, timeoutMessage: t("table.timeout") });
  client.on("welcome", (welcome) => {
    saveAccessKey(accessKey, welcome.player === null);
    const session = { client, t, player: welcome.player };
    if (welcome.spectated !== undefined) showSpectatedChase(session, welcome.spectated);
    else if (!renderCurrentPage) startSession(session, welcome.pairing);
    if (welcome.player === null) refreshEngineStatus(createHost(session));
  });
  client.on("engine", publishEngineStatus);
  client.addEventListener("state", () => handleStateChange(client));
}

document.documentElement.lang = language;
setChildren(
  document.body,
  createElement(
    "header",
    null,
    createElement("h1", null, createIcon("chevrons"), "Headlong"),
    navigationBar,
    connectionStatus,
    createLanguageSelect(),
  ),
  mainElement,
);
addEventListener("hashchange", () => {
  if (moveAccessKeyFromUrl()) return location.reload();
  renderCurrentPage?.();
  mainElement.focus({ preventScroll: true });
});
if (storedAccessKey) startClient(storedAccessKey);
else showNotice(t("table.no_key"));
