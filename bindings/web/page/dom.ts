/** Finding and making elements. Text is only ever set as text. */

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${type.name} with the id ${id}`);
}

type Attributes = Record<string, string | number>;

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes,
  ...children: (Node | string)[]
) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes,
  ...children: (Node | string)[]
) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled<T extends Element>(
  element: T,
  attributes: Attributes,
  children: (Node | string)[],
) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Unlike `disabled`, this keeps the focus on a button that has just run out of things to do. */
export function setUsable(button: HTMLElement, isUsable: boolean): void {
  button.setAttribute("aria-disabled", `${!isUsable}`);
}

/** A button for one of the actions in `main.ts`. */
export function action(label: string, act: string, style = "") {
  return html("button", { type: "button", class: style, "data-act": act }, label);
}

/** Replaces only the children that differ, since a new button loses a tap, and moves the focus along. */
export function setChildren(parent: Element, children: Element[]): void {
  const focused = parent.querySelector(":focus")?.getAttribute("data-act");
  children.forEach((child, index) => {
    const old = parent.children[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  for (const old of [...parent.children].slice(children.length)) old.remove();
  if (!focused) return;
  const heir = parent.querySelector(`[data-act="${focused}"]`) ?? parent.querySelector("button");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
