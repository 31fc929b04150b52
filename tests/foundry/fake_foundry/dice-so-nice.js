/**
 * A stand-in for the module Dice So Nice, after its documented behaviour. It hides a new message that has rolls, takes
 * time for each throw, and then shows the message.
 */

import { createElement, queryElement } from "./dom.js";
import { Hooks } from "./hooks.js";

const THROW_MS = 150;

/** By message id, the animations that have not ended. */
const animations = new Map();
/** Animations run one after another. */
let queue = Promise.resolve();
let pause = null;

/** Splits a term's faces into throws. Each die that is `exploded` or `rerolled` has a successor in the next throw. */
function listThrows({ number, results }) {
  const remaining = [...results];
  const throws = [];
  for (let count = number; remaining.length > 0;) {
    const thrown = remaining.splice(0, Math.max(count, 1));
    throws.push(thrown.map(({ result }) => result));
    count = thrown.filter(({ exploded, rerolled }) => exploded || rerolled).length;
  }
  return throws;
}

async function animateRoll(message) {
  const dice = message.rolls[0].terms.filter((term) => term.class === "Die");
  const context = { roll: { dice }, user: message.author };
  Hooks.callAll("diceSoNiceRollStart", message.id, context);
  const terms = dice.map((term) => ({ sides: term.faces, throws: listThrows(term) }));
  dice3d.shownRolls.push({ user: context.user.name, terms });
  const element = createElement("div", { id: "dice-box" }, terms.flatMap(({ throws }) => throws.flat()).join(" "));
  document.body.append(element);
  const throwCount = Math.max(...terms.map(({ throws }) => throws.length));
  await new Promise((resolve) => setTimeout(resolve, throwCount * THROW_MS));
  await pause?.promise;
  element.remove();
  animations.delete(message.id);
  queryElement(`#message-${message.id}`)?.classList.remove("dsn-hide");
}

/** `shownRolls`, `pauseDice` and `resumeDice` are for tests. A pause stands for a background tab. */
const dice3d = {
  waitFor3DAnimationByMessageID: async (messageId) => {
    await animations.get(messageId);
    return true;
  },
  shownRolls: [],
  pauseDice() {
    pause = Promise.withResolvers();
  },
  resumeDice() {
    pause.resolve();
  },
};

/** Call this after the `ready` hook, so that the module's listeners run before these. */
export function startDiceSoNice() {
  game.dice3d = dice3d;
  Hooks.on("createChatMessage", (message) => {
    if (!message.rolls.length) return;
    queue = queue.then(() => animateRoll(message));
    animations.set(message.id, queue);
    queryElement(`#message-${message.id}`).classList.add("dsn-hide");
  });
  Hooks.on("renderChatMessageHTML", ({ id }, element) => element.classList.toggle("dsn-hide", animations.has(id)));
}
