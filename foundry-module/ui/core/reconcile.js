/** Re-renders only the children that changed, so that the focus, typed text and a click in progress survive. */

/**
 * A child element, identified by the JSON of `key`. `render` is called only if no existing child has that key, so the
 * key must include all data that `render` displays.
 * @typedef {[key: unknown, render: () => Element]} KeyedChild
 */

/** @type {WeakMap<Element, string>} */
const keysByElement = new WeakMap();

/**
 * Makes the children of `parent` match `keyedChildren`, reusing each element whose key is unchanged.
 * @param {Element} parent
 * @param {(KeyedChild | null | undefined | false)[]} keyedChildren Falsy items are skipped.
 */
export function reconcileChildren(parent, keyedChildren) {
  const reusableChildren = new Map([...parent.children].map((child) => [keysByElement.get(child), child]));
  const children = keyedChildren
    .filter((keyedChild) => !!keyedChild)
    .map(([key, render]) => {
      const serializedKey = JSON.stringify(key);
      const child = reusableChildren.get(serializedKey) ?? render();
      reusableChildren.delete(serializedKey);
      keysByElement.set(child, serializedKey);
      return child;
    });
  const childSet = new Set(children);
  for (const child of [...parent.children]) if (!childSet.has(child)) child.remove();
  let cursor = parent.firstElementChild;
  for (const child of children) {
    if (child === cursor) cursor = child.nextElementSibling;
    else parent.insertBefore(child, cursor);
  }
}
