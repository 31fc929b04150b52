/** The canvas, drawn with DOM elements: tokens, Drawings, the token HUD and scrolling text. */

import { getDocuments } from "./documents.js";
import { createElement, queryElement } from "./dom.js";
import { Hooks } from "./hooks.js";
import { SCENE_DIMENSIONS, scene } from "./scenes.js";

const controlledDocuments = new Set();

/** A token or Drawing on the canvas. */
class Placeable {
  constructor(document) {
    this.document = document;
  }
  get controlled() {
    return controlledDocuments.has(this.document);
  }
  /** A GM sees hidden tokens. `isOutOfSight` stands for walls and darkness. */
  get isVisible() {
    return game.user.isGM || !(this.document.hidden || this.document.isOutOfSight);
  }
  get center() {
    const { width, height } = this.document.getSize();
    return { x: this.document.x + width / 2, y: this.document.y + height / 2 };
  }
}

/** Only the documents of the viewed scene have an object. */
const getPlaceable = (document) => (document.parent === scene ? new Placeable(document) : null);

/** Positions `element` by a rectangle in the scene's pixels. */
function setBounds(element, { x, y, width, height }) {
  const toPercent = (pixels, total) => `${(100 * pixels) / total}%`;
  const { width: totalWidth, height: totalHeight } = SCENE_DIMENSIONS;
  Object.assign(element.style, { left: toPercent(x, totalWidth), top: toPercent(y, totalHeight) });
  if (width === undefined) return;
  Object.assign(element.style, { width: toPercent(width, totalWidth), height: toPercent(height, totalHeight) });
}

async function createScrollingText(origin, text, { direction, fill, duration = 2000 }) {
  canvas.scrolledTexts.push({ text, ...origin });
  const element = createElement("div", { className: "scrolling-text" }, text);
  element.style.color = fill;
  setBounds(element, origin);
  queryElement("#scene").append(element);
  const [start, end] = direction === CONST.TEXT_ANCHOR_POINTS.TOP ? [-200, -350] : [100, 250];
  await element.animate({ translate: [`-50% ${start}%`, `-50% ${end}%`] }, duration).finished;
  element.remove();
}

/** `receivedKeys` and `scrolledTexts` are records for tests. With no scene there are no layers. */
export const canvas = {
  scene,
  getPlaceable,
  receivedKeys: [],
  scrolledTexts: [],
  ...(scene && {
    interface: { createScrollingText },
    tokens: {
      get controlled() {
        return [...controlledDocuments].filter(({ kind }) => kind === "Token").map((token) => new Placeable(token));
      },
    },
  }),
};

function toggleControl(document) {
  if (!controlledDocuments.delete(document)) controlledDocuments.add(document);
  renderPlaceable(document);
}

export function releaseAll() {
  for (const document of controlledDocuments) toggleControl(document);
  queryElement("#token-hud")?.remove();
}

/** As in Foundry, only an owner can open the HUD, and opening it selects the token. */
function openTokenHud(token) {
  if (!token.actor?.testUserPermission(game.user) && !game.user.isGM) return;
  if (!controlledDocuments.has(token)) {
    releaseAll();
    toggleControl(token);
  }
  queryElement("#token-hud")?.remove();
  const columns = ["left", "middle", "right"].map((name) => createElement("div", { className: `col ${name}` }));
  const element = createElement("form", { id: "token-hud" }, ...columns);
  setBounds(element, { x: token.x, y: token.y, ...token.getSize() });
  queryElement("#scene").append(element);
  Hooks.callAll("renderTokenHUD", { object: token.object }, element);
}

function drawToken(element, token) {
  element.replaceChildren(createElement("span", null, token.name));
  element.dataset.disposition = token.disposition;
  setBounds(element, { x: token.x, y: token.y, ...token.getSize() });
  element.oncontextmenu = (event) => {
    event.preventDefault();
    openTokenHud(token);
  };
}

function drawDrawing(element, { x, y, rotation, shape, strokeColor = "#fff" }) {
  const size = { width: Math.max(shape.width, 1), height: Math.max(shape.height, 1) };
  element.innerHTML = `<svg viewBox="0 0 ${size.width} ${size.height}" preserveAspectRatio="none">
    <polyline points="${shape.points}" stroke="${strokeColor}" /></svg>`;
  element.style.rotate = `${rotation}deg`;
  setBounds(element, { x, y, ...size });
}

function renderPlaceable(document) {
  const className = document.kind.toLowerCase();
  const id = `${className}-${document.id}`;
  const { object } = document;
  if (!object?.isVisible || !getDocuments(document.kind).get(document.id)) {
    controlledDocuments.delete(document);
    queryElement(`#${id}`)?.remove();
    return;
  }
  const element = queryElement(`#${id}`) ?? queryElement("#scene").appendChild(createElement("div", { id, className }));
  element.onclick = () => toggleControl(document);
  element.classList.toggle("controlled", object.controlled);
  element.classList.toggle("hidden", Boolean(document.hidden));
  (document.kind === "Token" ? drawToken : drawDrawing)(element, document);
}

export function renderCanvas() {
  // A click on the canvas does not move the focus.
  queryElement("#board").onmousedown = (event) => event.preventDefault();
  for (const kind of ["Drawing", "Token"]) {
    getDocuments(kind).contents.forEach(renderPlaceable);
    for (const action of ["create", "update", "delete"]) Hooks.on(`${action}${kind}`, renderPlaceable);
  }
}
