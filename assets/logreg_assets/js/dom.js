// The document, and what Python wrote into it.

export const root = document.documentElement;

export const byId = (/** @type {string} */ id) => /** @type {Control} */ (document.getElementById(id));

export const all = (/** @type {ParentNode} */ within, /** @type {string} */ selector) =>
  /** @type {Control[]} */ ([...within.querySelectorAll(selector)]);

/** @type {<Name extends keyof HTMLElementTagNameMap>(name: Name, properties: object) => HTMLElementTagNameMap[Name]} */
export const make = (name, properties) => Object.assign(document.createElement(name), properties);

/** Handles each event of a type that happens in or on an element that matches the selector.
 * @type {(within: EventTarget, type: string, selector: string, handler: (match: Control, event: any) => void) => void} */
export const on = (within, type, selector, handler) =>
  within.addEventListener(type, (event) => {
    const match = event.target instanceof Element && event.target.closest(selector);
    if (match) handler(/** @type {Control} */ (match), event);
  });

/** For the style sheet, which fits a figure's type to its length. */
export const noteLength = (/** @type {HTMLElement} */ element, /** @type {string} */ text) =>
  element.style.setProperty("--length", String(text.length));

export const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @type {Boot} */
export const boot = JSON.parse(byId("boot").textContent);
