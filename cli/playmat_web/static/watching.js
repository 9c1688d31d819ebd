// Keeping a page true to the server without disturbing whoever is using it.

import { ignoreDoubleTaps, make } from "./dom.js";
import { showRefusal, urlOf } from "./server.js";

const MILLISECONDS_PER_LOOK = 1000;
const PATIENCE = 5000;
const LOST = "The server cannot be reached. This page goes on by itself when it is back.";

// Builds a page, and calls `look` again and again. That gives a function that draws what it has
// found into #current, which is hidden while the looks fail. Returns a function that looks at once.
export function watch(id, look, onLost = () => {}) {
  const heading = make("h1", make("img", { src: urlOf("static/icon.svg"), alt: "" }), "Playmat");
  const lost = make("p#lost.notice", { role: "alert", hidden: "" }, LOST);
  const current = make("div#current");
  document.body.prepend(make("main", { id }, heading, lost, current));
  ignoreDoubleTaps();
  let looks = 0;
  let timer;
  const show = (isLost) => {
    [lost.hidden, current.hidden] = [!isLost, isLost];
    if (isLost) onLost();
  };
  const lookNow = async () => {
    const number = ++looks;
    clearTimeout(timer);
    timer = setTimeout(() => show(true) || lookNow(), PATIENCE);
    const found = await look().catch((error) => error);
    if (number !== looks) return;
    clearTimeout(timer);
    if (found.code === "bad-key") return showRefusal(found);
    show(found instanceof Error);
    if (!(found instanceof Error)) found();
    timer = setTimeout(() => document.hidden || lookNow(), MILLISECONDS_PER_LOOK);
  };
  document.addEventListener("visibilitychange", () => document.hidden || lookNow());
  lookNow();
  return lookNow;
}

// As `fill`, but an element of the same tag and id stays, and so do its focus and its listeners.
export function update(parent, ...children) {
  const unused = [...parent.childNodes];
  const wanted = [...make("div", ...children).childNodes].map((fresh) => {
    const at = unused.findIndex((old) => old.nodeName === fresh.nodeName && old.id === fresh.id);
    return at < 0 ? fresh : makeAlike(unused.splice(at, 1)[0], fresh);
  });
  for (const old of unused) old.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function makeAlike(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  const { value, checked } = fresh;
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  update(old, [...fresh.childNodes]);
  const isTypedIn = old === document.activeElement && old.matches("input:not([readonly])");
  if (old.matches("input, select") && old.value !== value && !isTypedIn) old.value = value;
  if (old.checked !== checked) old.checked = checked;
  return old;
}
