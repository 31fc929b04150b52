/** A location's picture. */

import { createElement } from "../core/dom.js";

/** @import { Host } from "../core/host.js" */

/**
 * Returns a decorative image that is hidden until it has loaded, and stays hidden if it cannot be loaded.
 * @param {Pick<Host, "getPictureUrl">} host
 * @param {string} image A location's `image`.
 */
export function createPicture(host, image) {
  const element = createElement("img", { class: "hl-picture", alt: "", referrerpolicy: "no-referrer", hidden: true });
  element.addEventListener("load", () => element.removeAttribute("hidden"));
  host.getPictureUrl(image).then(
    (url) => url && element.setAttribute("src", url),
    (error) => console.warn("Headlong: a location's picture could not be requested.", error),
  );
  return element;
}
