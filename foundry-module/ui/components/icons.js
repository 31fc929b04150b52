/** Line icons. */

import { createSvgElement } from "../core/dom.js";

/** The SVG path of each icon, on a grid of 24 by 24 units. */
const ICON_PATHS = {
  undo: "M8 5 3 10l5 5M3 10h11a5.5 5.5 0 0 1 0 11h-3",
  redo: "m16 5 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h3",
  more: "M4 12h1m6.5 0h1m6.5 0h1",
  tools: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  close: "m6 6 12 12M18 6 6 18",
  back: "m14 5-7 7 7 7",
  plus: "M12 5v14M5 12h14",
  copy: "M9 9h11v11H9zM5 15V4h11",
  link: "M9 11a4 4 0 1 0 0-8 4 4 0 0 0 0 8M2 21c0-8 14-8 14 0m3-14v6m-3-3h6",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  die: "m12 2 9 8v5l-9 7-9-7v-5zm0 0L7 14l5 3 5-3zM3 15l4-1m10 0 4 1m-9 2v5",
  edge: "M13 2 5 14h6l-1 8 9-12h-6z",
  mark: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14m0-3v6m0 8v6M2 12h6m8 0h6",
  hidden: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0m2 9L20 3",
  visible: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0m10-2a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  grip: "M8 6h1m6 0h1M8 12h1m6 0h1M8 18h1m6 0h1",
  team: "M9 11a4 4 0 1 0 0-8 4 4 0 0 0 0 8M2 21c0-8 14-8 14 0m0-17a4 4 0 0 1 0 7m3 4c2 1 3 3 3 6",
  flag: "M5 22V3h14l-3 5 3 5H5",
  save: "M12 3v12m-5-5 5 5 5-5M4 20h16",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  swap: "M4 8h16m-4-4 4 4-4 4M20 16H4m4-4-4 4 4 4",
  chevrons: "m5 5 7 7-7 7m8-14 7 7-7 7",
};

/** @typedef {keyof typeof ICON_PATHS} IconName */

/** @param {IconName} name */
export function createIcon(name) {
  return createSvgElement(
    "svg",
    { class: "hl-icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    createSvgElement("path", { d: ICON_PATHS[name] }),
  );
}
