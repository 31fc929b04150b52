/** The stand-in's file picker, which lists one image. */

import { ApplicationV2 } from "./application.js";
import { createElement } from "./dom.js";

const IMAGE_PATH = "modules/headlong/web/icon.svg";

export class FilePicker extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "file-picker",
    classes: [],
    window: { title: "HEADLONG.route.picture" },
    position: { width: 400, top: 100 },
  };
  #events = new EventTarget();
  addEventListener(type, listener) {
    this.#events.addEventListener(type, listener);
  }
  async _renderHTML() {
    const onclick = () => {
      this.options.callback(IMAGE_PATH, this);
      this.close();
    };
    return createElement("button", { onclick }, IMAGE_PATH);
  }
  _replaceHTML(content, container) {
    container.replaceChildren(content);
  }
  async close() {
    await super.close();
    this.#events.dispatchEvent(new Event("close"));
  }
}
