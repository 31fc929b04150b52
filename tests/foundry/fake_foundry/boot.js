/** The entry point of the stand-in's client. It defines the globals that the module may use, and loads the module. */

import { ApplicationV2 } from "./application.js";
import { canvas } from "./canvas.js";
import { startDiceSoNice } from "./dice-so-nice.js";
import { createCollection, documentClasses, findByUuid, getDocuments, loadDocuments, Setting } from "./documents.js";
import { FilePicker } from "./file-picker.js";
import { Hooks } from "./hooks.js";
import { flushBufferedMessages, sendMessage, sendRequest, setHandler, urlParameters, world } from "./hub-client.js";
import { renderEnrichedHtml, renderInterface, ui } from "./interface.js";
import { scenes, TokenDocument } from "./scenes.js";

loadDocuments();

const MODULE_PATH = "modules/headlong/";
const readJson = async (path) => (await fetch(MODULE_PATH + path)).json();

const onlineUserIds = new Set(world.online);
const users = Object.entries(world.users).map(([id, user]) => ({
  ...user,
  id,
  isSelf: id === urlParameters.get("user"),
  get active() {
    return onlineUserIds.has(id);
  },
  async query(name, data, { timeout }) {
    if (!(name in CONFIG.queries)) throw new Error(`The sender has not registered the query ${name}.`);
    return Promise.race([
      sendRequest({ type: "query", user: id, name, data }),
      new Promise((_, reject) => setTimeout(reject, timeout, new Error("The query timed out."))),
    ]);
  },
}));

const registeredSettings = new Map();
const menus = new Map();
const findSetting = (key) => getDocuments("Setting").find((setting) => setting.key === key);
const settings = {
  menus,
  register: (scope, name, options) => registeredSettings.set(`${scope}.${name}`, options),
  registerMenu: (scope, name, options) => menus.set(`${scope}.${name}`, options),
  get(scope, name) {
    const key = `${scope}.${name}`;
    const options = registeredSettings.get(key);
    return (options.scope === "client" ? localStorage.getItem(key) : findSetting(key)?.value) ?? options.default;
  },
  async set(scope, name, value) {
    const key = `${scope}.${name}`;
    if (registeredSettings.get(key).scope === "client") localStorage.setItem(key, value);
    else await (findSetting(key)?.update({ value }) ?? Setting.create({ key, value }));
  },
};
for (const hook of ["createSetting", "updateSetting"])
  Hooks.on(hook, ({ key }) => registeredSettings.get(key)?.onChange?.());

/** Dotted keys become nested objects, so "A.b" and "A.b.c" cannot both exist. */
const translations = {};
function addTranslation(key, text) {
  const path = key.split(".");
  const leafKey = path.pop();
  let branch = translations;
  for (const segment of path) branch = branch[segment] ??= {};
  if (typeof branch[leafKey] === "object") throw new Error(`${key} is both a message and a group of messages`);
  branch[leafKey] = text;
}

function localizeKey(key) {
  const text = key.split(".").reduce((branch, segment) => branch?.[segment], translations);
  if (typeof text !== "string") console.error(`Missing message: ${key}`);
  return text ?? key;
}

/** `Roll.fromData`. Foundry would roll the dice again unless the roll and all its terms are evaluated. */
function deserializeRoll(data) {
  if (!data.evaluated || data.terms.some((term) => !term.evaluated)) throw new Error("The roll is not evaluated.");
  return data;
}

function getDragEventData({ dataTransfer }) {
  const text = dataTransfer.getData("text/plain");
  return text.startsWith("{") ? JSON.parse(text) : {};
}

Object.assign(globalThis, documentClasses, {
  TokenDocument,
  Hooks,
  ui,
  canvas,
  Roll: { fromData: deserializeRoll },
  CONFIG: { queries: {}, sounds: { dice: "sounds/dice.wav" } },
  CONST: { DEFAULT_TOKEN: "icons/nobody.svg", TEXT_ANCHOR_POINTS: { CENTER: 0, BOTTOM: 1, TOP: 2 } },
  foundry: {
    applications: {
      api: { ApplicationV2 },
      apps: { FilePicker: { implementation: FilePicker } },
      instances: new Map(),
      ux: { TextEditor: { getDragEventData, renderEnrichedHtml } },
    },
    utils: {
      fromUuid: findByUuid,
      escapeHTML: (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
    },
  },
  game: {
    release: { generation: world.generation },
    system: { id: world.system },
    world: { id: urlParameters.get("world") },
    user: users.find((user) => user.isSelf),
    users: Object.defineProperty(
      createCollection(() => users),
      "activeGM",
      { get: () => users.find((user) => user.isGM && onlineUserIds.has(user.id)) ?? null },
    ),
    i18n: { lang: urlParameters.get("lang"), localize: localizeKey },
    modules: new Map([["headlong", {}]]),
    messages: getDocuments("ChatMessage"),
    actors: getDocuments("Actor"),
    scenes,
    get combat() {
      return getDocuments("Combat").find(({ active }) => active) ?? null;
    },
    settings,
    socket: {
      emit: (event, data, options) => manifest.socket && sendMessage({ type: "emit", event, data, ...options }),
      on: (event, listener) => Hooks.on(`socket ${event}`, listener),
    },
  },
});

setHandler("emitted", ({ event, data, sender }) => Hooks.callAll(`socket ${event}`, data, sender));
setHandler("queried", async ({ queryId, name, data }) => {
  if (CONFIG.queries[name]) sendMessage({ type: "query_result", queryId, result: await CONFIG.queries[name](data) });
});
setHandler("presence", ({ user, connected }) => {
  onlineUserIds[connected ? "add" : "delete"](user);
  Hooks.callAll("userConnected", game.users.get(user), connected);
});
flushBufferedMessages();

const manifest = await readJson("module.json");
document.documentElement.lang = urlParameters.get("lang");
document.body.className = `theme-${urlParameters.get("theme")}`;
const textContent = manifest.styles.map((path) => `@import "${MODULE_PATH}${path}" layer(modules);`).join("");
await new Promise((onload) =>
  document.head.append(Object.assign(document.createElement("style"), { textContent, onload })),
);
for (const path of manifest.esmodules) await import(`./${MODULE_PATH}${path}`);
Hooks.callAll("init");
for (const language of new Set(["en", urlParameters.get("lang")])) {
  const paths = manifest.languages.filter(({ lang }) => lang === language).map(({ path }) => path);
  const catalogs = await Promise.all(paths.map(readJson));
  for (const [key, text] of catalogs.flatMap(Object.entries)) addTranslation(key, text);
}
renderInterface();
Hooks.callAll("ready");
if (urlParameters.has("dice3d")) startDiceSoNice();
document.body.dataset.ready = "";
