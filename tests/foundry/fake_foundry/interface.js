/** Chat, the toolbar, the sidebar and notifications. */

import { renderCanvas } from "./canvas.js";
import { getDocuments } from "./documents.js";
import { createElement, queryElement } from "./dom.js";
import { Hooks } from "./hooks.js";
import { onKeyDown } from "./keyboard.js";
import { scene } from "./scenes.js";

/** Render `html` as Foundry does, adding a link for each inline roll, document reference and URL. */
export function renderEnrichedHtml(html) {
  const element = createElement("div", { innerHTML: html });
  for (const descendant of element.querySelectorAll("*")) {
    if (/\[\[.*\]\]|@\w+\[.*\]|https?:\/\//.test(descendant.textContent))
      descendant.append(createElement("a", { className: "enriched" }));
  }
  return element;
}

const createNotifier = (className) => (innerHTML) =>
  queryElement("#notifications").appendChild(createElement("li", { className, innerHTML }));

export const ui = {
  notifications: {
    warn: createNotifier("warning"),
    info: createNotifier("info"),
    remove: (notification) => notification.remove(),
  },
  combat: { activate() {} },
  controls: { element: queryElement("#controls") },
  sidebar: { element: queryElement("#sidebar") },
  hotbar: { element: queryElement("#hotbar") },
};

/** An update renders the whole message again. */
function renderMessage(message) {
  const header = createElement(
    "header",
    { className: "message-header" },
    message.speaker?.alias ?? message.author.name,
  );
  const content = Object.assign(renderEnrichedHtml(message.content), { className: "message-content" });
  const element = createElement("li", { id: `message-${message.id}`, className: "chat-message" }, header, content);
  Hooks.callAll("renderChatMessageHTML", message, element);
  const oldElement = document.getElementById(element.id);
  if (oldElement) return oldElement.replaceWith(element);
  queryElement("#chat").append(element);
  queryElement("#chat").scrollTop = queryElement("#chat").scrollHeight;
}

function renderToolbar() {
  const controls = { tokens: { name: "tokens", tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  for (const { title, onChange } of Object.values(controls.tokens.tools)) {
    const onclick = (event) => onChange(event, true);
    queryElement("#controls").append(createElement("button", { disabled: !scene, onclick }, game.i18n.localize(title)));
  }
}

function renderDirectoryEntry({ id, name, uuid, kind }) {
  const ondragstart = (event) => event.dataTransfer.setData("text/plain", JSON.stringify({ type: kind, uuid }));
  queryElement("#actors ul").append(createElement("li", { id: `entry-${id}`, draggable: true, ondragstart }, name));
}

/** As in Foundry, the interface is rendered before the `ready` hook. */
export function renderInterface() {
  renderToolbar();
  renderCanvas();
  addEventListener("keydown", onKeyDown);
  if (game.user.isGM) {
    [...getDocuments("Folder").contents, ...getDocuments("Actor").filter(({ isToken }) => !isToken)].forEach(
      renderDirectoryEntry,
    );
  }
  Hooks.callAll("renderActorDirectory", {}, queryElement("#actors"));
  getDocuments("ChatMessage").contents.forEach(renderMessage);
  Hooks.on("createChatMessage", renderMessage);
  Hooks.on("updateChatMessage", renderMessage);
  Hooks.on("deleteChatMessage", ({ id }) => document.getElementById(`message-${id}`).remove());
}
