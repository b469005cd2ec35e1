/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/**
 * Strings among the children are always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Setting the same text again would have a screen reader repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * This uses `aria-disabled`, since a button that is `disabled` loses the keyboard's focus.
 * @param {string} id
 * @param {unknown} available
 */
export const setAvailable = (id, available) => (button(id).ariaDisabled = String(!available));

/** @param {HTMLElement} element */
export const isAvailable = (element) => element.ariaDisabled !== "true";

/** @type {WeakMap<HTMLElement, string>} */
const looks = new WeakMap();

/**
 * Replaces a list's rows, unless their markup is unchanged. The focus stays at the same place.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function fill(list, rows) {
  const look = rows.map((row) => new XMLSerializer().serializeToString(row)).join();
  if (looks.get(list) === look) return;
  looks.set(list, look);
  const buttons = () => [...list.querySelectorAll("button")];
  const focused = buttons().findIndex((each) => each === document.activeElement);
  list.replaceChildren(...rows);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

const DOUBLE_CLICK_MILLISECONDS = 500;
/** @type {MouseEvent | undefined} */
let lastClick;
document.addEventListener("click", (event) => event.detail > 0 && (lastClick = event), true);

/**
 * Call this when a clicked control disappears. It keeps the second click of a double click from
 * reaching whatever takes the control's place.
 */
export function absorbSecondClick() {
  if (!lastClick) return;
  const timeLeft = lastClick.timeStamp + DOUBLE_CLICK_MILLISECONDS - performance.now();
  if (timeLeft <= 0) return;
  const cover = make("div", { className: "cover", onmousedown: (event) => event.preventDefault() });
  cover.style.left = `${lastClick.clientX}px`;
  cover.style.top = `${lastClick.clientY}px`;
  document.body.append(cover);
  setTimeout(() => cover.remove(), timeLeft);
}
