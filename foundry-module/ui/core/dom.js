/** Creates DOM nodes. A string child is always text, never markup. */

/**
 * Arrays are flattened. Null, undefined, false and "" are skipped.
 * @typedef {Node | string | number | null | undefined | false | Children} Child
 */

/** @typedef {Child[]} Children */

/**
 * A key such as `onclick` adds an event listener. `value`, `checked` and `selected` set DOM properties. `vars` maps
 * each `name` to the value of the CSS custom property `--hl-name`. Any other key sets an attribute, which is empty if
 * the value is true. A key whose value is false, null or undefined is skipped.
 * @typedef {Record<string, unknown>} ElementProperties
 */

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const DOM_PROPERTY_NAMES = new Set(["value", "checked", "selected"]);

/**
 * @template {keyof HTMLElementTagNameMap} TagName
 * @param {TagName} tagName
 * @param {ElementProperties | null} [properties]
 * @param {Children} children
 * @returns {HTMLElementTagNameMap[TagName]}
 */
export function createElement(tagName, properties, ...children) {
  return initializeElement(document.createElement(tagName), properties, children);
}

/**
 * @param {string} tagName
 * @param {ElementProperties} properties
 * @param {Children} children
 */
export function createSvgElement(tagName, properties, ...children) {
  return initializeElement(document.createElementNS(SVG_NAMESPACE, tagName), properties, children);
}

/**
 * Replaces the children of `parent`.
 * @param {Element} parent
 * @param {Children} children
 */
export function setChildren(parent, ...children) {
  parent.replaceChildren(...flattenChildren(children));
}

/**
 * @template {HTMLElement | SVGElement} NewElement
 * @param {NewElement} element
 * @param {ElementProperties | null | undefined} properties
 * @param {Children} children
 */
function initializeElement(element, properties, children) {
  // A select accepts its `value` only after its options have been appended.
  element.append(...flattenChildren(children));
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name === "vars") setCssVariables(element, value);
    else if (DOM_PROPERTY_NAMES.has(name)) Object.assign(element, { [name]: value });
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {object} variables Values by name, without the prefix `--hl-`.
 */
function setCssVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--hl-${name}`, value);
}

/**
 * Unlike `instanceof Node`, this also accepts a node that belongs to another window.
 * @param {unknown} value
 * @returns {value is Node}
 */
function isNode(value) {
  return typeof value === "object" && value !== null && "nodeType" in value;
}

/**
 * @param {Children} children
 * @returns {(Node | string)[]}
 */
function flattenChildren(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flattenChildren(child);
    if (child === null || child === undefined || child === false || child === "") return [];
    return [isNode(child) ? child : String(child)];
  });
}
