/** The document classes, with only what the module uses. A write's hook runs before its promise resolves. */

import { prepareSystemData } from "./game-system.js";
import { Hooks } from "./hooks.js";
import { sendRequest, setHandler, world } from "./hub-client.js";
import { extendActorClass } from "./system-actors.js";

const documents = new Map();
const canvasClasses = {};

export const registerClasses = (classesByKind) => Object.assign(canvasClasses, classesByKind);

/** A live view of the array that `getMembers` returns. */
export function createCollection(getMembers) {
  return {
    get contents() {
      return getMembers();
    },
    get: (id) => getMembers().find((member) => member.id === id),
    find: (predicate) => getMembers().find(predicate),
    filter: (predicate) => getMembers().filter(predicate),
    some: (predicate) => getMembers().some(predicate),
  };
}

export const getDocuments = (kind, parent) =>
  createCollection(() =>
    [...documents.values()].filter(({ source }) => source.kind === kind && (!parent || source.parent === parent)),
  );

export const findByUuid = async (uuid) => [...documents.values()].find((document) => document.uuid === uuid) ?? null;

const sendWrite = (operation) => sendRequest({ type: "write", operation });
export const createDocument = async (kind, data) =>
  documents.get(await sendWrite({ action: "create", data: { ...data, kind } }));

export class Document {
  constructor(source) {
    this.source = source;
    // Plain fields read through to the stored data.
    // biome-ignore lint/correctness/noConstructorReturn: a proxy imitates Foundry's data models
    return new Proxy(this, {
      get: (self, key, proxy) => (key in self ? Reflect.get(self, key, proxy) : self.source[key]),
    });
  }
  static create(data) {
    // biome-ignore lint/complexity/noThisInStatic: each subclass creates its own kind
    return createDocument(this.name, data);
  }
  get id() {
    return this.source._id;
  }
  get uuid() {
    return `${this.source.kind}.${this.id}`;
  }
  toObject() {
    return structuredClone(this.source);
  }
  getFlag(scope, key) {
    return this.source.flags?.[scope]?.[key];
  }
  setFlag(scope, key, value) {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }
  update(data) {
    return sendWrite({ action: "update", id: this.id, data });
  }
  delete() {
    return sendWrite({ action: "delete", id: this.id });
  }
  createEmbeddedDocuments(kind, sources) {
    return Promise.all(sources.map((data) => createDocument(kind, { ...data, parent: this.id })));
  }
  deleteEmbeddedDocuments(_kind, ids) {
    return Promise.all(ids.map((id) => sendWrite({ action: "delete", id })));
  }
}

class Actor extends Document {
  get items() {
    return getDocuments("Item", this.id);
  }
  get system() {
    return prepareSystemData(structuredClone(this.source.system), this.items.contents);
  }
  get _source() {
    return this.source;
  }
  get effects() {
    return getDocuments("ActiveEffect", this.id);
  }
  get statuses() {
    return new Set(this.effects.contents.flatMap(({ source }) => source.statuses));
  }
  testUserPermission(user) {
    return user.isGM || this.source.owners.includes(user.id);
  }
}

class ActiveEffect extends Document {
  get statuses() {
    return new Set(this.source.statuses);
  }
}

class Item extends Document {
  get system() {
    return this.source.system ?? { effects: [] };
  }
}

class ChatMessage extends Document {
  get author() {
    return game.users.get(this.source.author);
  }
  get rolls() {
    return this.source.rolls ?? [];
  }
  get isContentVisible() {
    return true;
  }
}

class Combat extends Document {
  get combatants() {
    return getDocuments("Combatant", this.id);
  }
  activate() {
    return this.update({ active: true });
  }
}

class Folder extends Document {
  get contents() {
    return getDocuments("Actor").filter(({ folder }) => folder === this.id);
  }
}

class JournalEntry extends Document {}
export class Setting extends Document {}

export const documentClasses = { Actor, Item, ChatMessage, Combat, Folder, JournalEntry };

const SystemActor = extendActorClass(Actor);

function registerDocument(source) {
  const Class = { ...documentClasses, ...canvasClasses, Actor: SystemActor, ActiveEffect }[source.kind] ?? Document;
  documents.set(source._id, new Class(source));
}

/** Call this once every class is registered. */
export const loadDocuments = () => world.documents.forEach(registerDocument);

setHandler("written", ({ action, id, data }) => {
  if (action === "create") registerDocument(data);
  const document = documents.get(id);
  if (action === "update") document.source = data;
  if (action === "delete") documents.delete(id);
  Hooks.callAll(`${action}${document.source.kind}`, document);
});
