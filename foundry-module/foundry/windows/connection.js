/** The connection window, where the GM pairs this browser and sees why it does not connect, and its status button. */

import {
  createButton,
  createField,
  createForm,
  createSubmitButton,
  createTextInput,
} from "../../ui/components/controls.js";
import { createRow } from "../../ui/components/layout.js";
import { createElement, setChildren } from "../../ui/core/dom.js";
import { diagnoseConnection } from "../state/connection-diagnosis.js";
import { connectEngine, engine, isEngineConnected } from "../state/engine-connection.js";
import { parsePairingCode } from "../state/pairing-code.js";
import { createChangeDetector, registerRenderer, scheduleRender } from "../state/render-scheduler.js";
import { t } from "../vtt/i18n.js";
import { getPairingCode, savePairingCode } from "../vtt/settings.js";
import { closeWindow, showWindow } from "../vtt/window.js";

/** @import { Lobby } from "../../protocol.js" */

const CONNECTION_WINDOW = { id: "connection", titleKey: "vtt_connection", width: 420, closesOnEscape: true };

/** Returns a button that shows the connection's status and opens the connection window. */
export function createStatusButton() {
  const label = createElement("span");
  const button = createButton([createElement("span", { class: "hl-lamp" }), label], () => openConnectionWindow(), {
    class: "hl-quiet hl-small hl-light",
    title: t("vtt_check"),
  });
  registerRenderer(button, () => {
    button.dataset.state = isEngineConnected() ? "on" : getPairingCode() ? "off" : "unpaired";
    label.textContent = t(`vtt_status_${button.dataset.state}`);
  });
  return button;
}

/** @param {string} code An empty string unpairs this browser. */
async function applyPairingCode(code) {
  await savePairingCode(code);
  connectEngine();
}

/**
 * Renders the diagnosis into `container`, unless the connection changes before the diagnosis is complete.
 * @param {HTMLElement} container
 */
async function renderDiagnosis(container) {
  const { client, isRelay } = engine;
  const state = client?.state;
  const diagnosis = await diagnoseConnection(getPairingCode(), state, location);
  if (client !== engine.client || state !== client?.state) return;
  const parameters = { address: parsePairingCode(getPairingCode())?.url ?? "" };
  const roleKey = isRelay ? "vtt_relaying" : "vtt_standing_by";
  const isProblem = !["open", "unpaired", "connecting"].includes(diagnosis);
  const message = createElement(
    "div",
    { class: isProblem ? "hl-problem" : "hl-notice", "data-diagnosis": diagnosis },
    createElement("b", null, t(`vtt_cause_${diagnosis}`, parameters)),
    createElement("p", null, t(diagnosis === "open" ? roleKey : `vtt_fix_${diagnosis}`, parameters)),
  );
  setChildren(container, message);
}

/** @param {() => void} [onConnected] If given, the window closes once the lobby has loaded, and then calls this. */
export function openConnectionWindow(onConnected) {
  const diagnosisElement = createElement("div", { role: "status" });
  // Not a password input, which the browser would autofill with the GM's Foundry password and save in its place.
  const codeInput = createTextInput("", { required: true, spellcheck: "false", placeholder: "ws://…#…" });
  const hint = createElement("p", { class: "hl-soft" });
  const forgetButton = createButton(t("vtt_forget"), () => applyPairingCode(""), { class: "hl-quiet" });
  async function submitCode() {
    if (!parsePairingCode(codeInput.value)) throw new Error(t("vtt_not_a_code"));
    await applyPairingCode(codeInput.value.trim());
    codeInput.value = "";
  }
  const element = createElement(
    "div",
    { class: "hl-card hl-page hl-connection" },
    diagnosisElement,
    createForm(
      submitCode,
      createField(t("vtt_code"), codeInput),
      hint,
      createRow(createSubmitButton(t("vtt_pair")), forgetButton),
    ),
  );

  const runIfChanged = createChangeDetector();
  registerRenderer(element, () => {
    runIfChanged([getPairingCode(), engine.client, engine.client?.state, engine.isRelay], () => {
      forgetButton.hidden = !getPairingCode();
      hint.textContent = t(getPairingCode() ? "vtt_code_stored" : "vtt_code_hint");
      renderDiagnosis(diagnosisElement);
    });
    if (!onConnected || !isEngineConnected() || !engine.lobby || !element.isConnected) return;
    closeWindow(CONNECTION_WINDOW);
    onConnected();
    onConnected = undefined;
  });
  // The engine may connect before Foundry has attached the window.
  showWindow(CONNECTION_WINDOW, element, codeInput).then(scheduleRender);
}

/**
 * Calls `callback` now if the engine is connected. Otherwise opens the connection window, and calls it on connecting.
 * @param {(lobby: Lobby) => void} callback
 */
export function runWhenConnected(callback) {
  if (isEngineConnected() && engine.lobby) callback(engine.lobby);
  else openConnectionWindow(() => runWhenConnected(callback));
}
