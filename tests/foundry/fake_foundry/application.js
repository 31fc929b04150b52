/** `ApplicationV2`: a window that can be closed, resized by its corner and, in v14, detached. */

import { createElement } from "./dom.js";
import { world } from "./hub-client.js";

let topZIndex = 100;

export class ApplicationV2 {
  rendered = false;
  constructor(options) {
    const defaults = this.constructor.DEFAULT_OPTIONS ?? {};
    this.options = { ...defaults, ...options, window: { ...defaults.window, ...options?.window } };
    this.position = { ...defaults.position, ...options?.position };
    // Only v14 can move a window into a browser window of its own.
    if (world.generation >= 14) this.detachWindow = () => open("", "", "popup").document.body.append(this.element);
  }
  async render({ force } = {}) {
    if (!this.rendered && !force) return this;
    const content = await this._renderHTML();
    if (!this.rendered) this.#createFrame();
    this._replaceHTML(content, this.element.querySelector(".window-content"));
    this.element.style.zIndex = ++topZIndex;
    this.rendered = true;
    return this;
  }
  /** The position outlives the frame, so a window opens again as it was closed. */
  setPosition(position) {
    for (const [name, pixels] of Object.entries(Object.assign(this.position, position))) {
      this.element.style[name] = `${pixels}px`;
    }
  }
  #createFrame() {
    const { id, classes, window } = this.options;
    const close = createElement("button", { ariaLabel: "Close window", onclick: () => this.close() }, "×");
    const header = createElement("div", { className: "window-header" }, game.i18n.localize(window.title), close);
    const content = createElement("section", { className: "window-content" });
    this.element = createElement("div", { id, className: ["application", ...classes].join(" ") }, header, content);
    if (window.resizable) this.element.append(this.#createResizeHandle());
    this.setPosition({ left: this.position.left ?? Math.max(0, (innerWidth - this.position.width) / 2) });
    foundry.applications.instances.set(id, this);
    document.body.append(this.element);
  }
  #createResizeHandle() {
    const handle = createElement("div", { className: "window-resize-handle" });
    handle.onpointerdown = ({ pointerId }) => handle.setPointerCapture(pointerId);
    handle.onpointermove = ({ pointerId, clientX, clientY }) => {
      const { left, top } = this.position;
      if (handle.hasPointerCapture(pointerId)) this.setPosition({ width: clientX - left, height: clientY - top });
    };
    return handle;
  }
  async close() {
    this.rendered = false;
    this.element.remove();
  }
}
