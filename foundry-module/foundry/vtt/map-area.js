/** The part of the page that Foundry's own controls leave for the map. */

/** @typedef {{ left: number, right: number, bottom: number }} Insets */

/**
 * Calls `listener` now, and whenever the page, the scene controls, the sidebar or the hotbar is resized.
 * @param {(insets: Insets) => void} listener Receives the distance in pixels from each side of the page.
 */
export function observeMapArea(listener) {
  const elements = [ui.controls?.element, ui.sidebar?.element, ui.hotbar?.element];
  const observer = new ResizeObserver(() => {
    // Another module may have hidden any of them.
    const [controls, sidebar, hotbar] = elements.map((element) =>
      element?.checkVisibility() ? element.getBoundingClientRect() : undefined,
    );
    listener({
      left: controls?.right ?? 0,
      right: innerWidth - (sidebar?.left ?? innerWidth),
      bottom: innerHeight - (hotbar?.top ?? innerHeight),
    });
  });
  for (const element of [document.body, ...elements]) if (element) observer.observe(element);
}
