/** A runner's portrait. */

import { createElement } from "../core/dom.js";
import { formatInitials } from "../core/formatting.js";

/** @import { Host } from "../core/host.js" */

/**
 * Returns the runner's image over their initials, which remain if the image is absent or fails to load.
 * @param {Host} host
 * @param {{ name: string, portrait?: string | null }} runner
 */
export function createPortrait(host, { name, portrait }) {
  const src = portrait && host.resolvePortrait(portrait);
  const image = src ? createElement("img", { src, alt: "", referrerpolicy: "no-referrer" }) : null;
  image?.addEventListener("error", () => image.remove());
  const initials = formatInitials(name);
  return createElement("span", { class: "hl-portrait", "aria-hidden": "true", "data-initials": initials }, image);
}
