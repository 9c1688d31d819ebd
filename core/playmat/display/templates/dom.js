// Making elements. Every word from a game or a person enters the page here, and only as text.

const SVG_TAGS = new Set(["svg", "path", "circle", "text", "title"]);

export const byId = (id) => document.getElementById(id);

// make("p#note.small", { title: "Hi", onclick }, "text", child). What is false or null is left out.
export function make(selector, ...children) {
  const [tag, ...marks] = selector.split(/(?=[#.])/);
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const mark of marks) {
    if (mark[0] === "#") element.id = mark.slice(1);
    else element.classList.add(mark.slice(1));
  }
  if (children[0]?.constructor === Object) setAttributes(element, children.shift());
  return fill(element, ...children);
}

// The page's security policy allows no `style` as a text, so that is an object of properties.
export function setAttributes(element, { style = {}, ...attributes }) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  for (const [name, value] of Object.entries(style))
    if (value) element.style.setProperty(name, value);
}

// classes({ new: true, lit: false }) is ".new".
export const classes = (marks) =>
  Object.keys(marks).reduce((all, mark) => (marks[mark] ? `${all}.${mark}` : all), "");

export function fill(element, ...children) {
  const content = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) content.append(child);
  element.replaceChildren(content);
  return element;
}

export const each = (selector, items) => items.map((item) => make(selector, item));
export const link = (label, href, marks = ".pill") => make(`a${marks}`, { href }, label);

export function button(label, onclick, marks = ".pill", attributes = {}) {
  return make(`button${marks}`, { type: "button", onclick, ...attributes }, label);
}

export function icon(shape) {
  return make("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, make("path", { d: shape }));
}

export const iconButton = (id, label, shape, onclick) =>
  button(icon(shape), onclick, `#${id}.round`, { "aria-label": label, title: label });

export const toolButton = (id, label, shape, onclick) =>
  button([icon(shape), label], onclick, `#${id}.tool`);

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

export const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;

const DOUBLE_TAP = 450; // In milliseconds, as is the next.
const SETTLING = 400;

// The second half of a double tap does nothing, whatever has come to lie under the finger.
export function ignoreDoubleTaps() {
  let [box, at] = [null, 0];
  const watch = (event) => {
    const { clientX: x, clientY: y, detail: isPointer, target } = event;
    if (!isPointer) return;
    const isThere = box && x > box.left && x < box.right && y > box.top && y < box.bottom;
    if (isThere && performance.now() - at < DOUBLE_TAP) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      box = target.closest("button, a, .card, .lit")?.getBoundingClientRect();
    }
    at = performance.now();
  };
  addEventListener("click", watch, { capture: true });
}

const settling = new WeakMap();

// Buttons that appear by themselves take no tap for a moment: it was meant for what was there.
export function settle(element) {
  clearTimeout(settling.get(element));
  element.classList.add("settling");
  const timer = setTimeout(() => element.classList.remove("settling"), SETTLING);
  settling.set(element, timer);
}
