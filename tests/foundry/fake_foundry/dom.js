/** DOM helpers of the stand-in. It shares no code with the module. */

export const queryElement = (selector) => document.querySelector(selector);

export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
