// Drawing one card or one note, with the pictures of the game's own look.

import { classes, each, make } from "./dom.js";

export const BACK = "?";
const MOST_NOTES = 4;
const MOST_BACKS = 4;
const MOST_TOKENS = 8;
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const COLOURS = new Set(["red", "yellow", "green", "blue", "purple", "orange", "white", "grey"]);

const pictures = new Map();

// A note, title or foot is a text, or an object that has one. See `Note` in scene.py.
export const textOf = (note) => note?.text ?? note ?? "";
export const kindsOf = ({ kind = "", foot }) =>
  `${kind} ${foot?.kind ?? ""}`.match(/[\w-]+/g) ?? [];
export const classesOf = (thing) =>
  [...kindsOf(thing), thing.tone].map((word) => (word ? `.${word}` : "")).join("");

// The page's security policy allows no new style sheet, so a look's rules join the last one.
export function wear({ css = "", svg = "" } = {}) {
  const sheet = [...document.styleSheets].at(-1);
  sheet.insertRule(`@media all { ${css} }`, sheet.cssRules.length);
  if (!svg) return;
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml");
  for (const art of drawing.querySelectorAll("[data-kind]")) pictures.set(art.dataset.kind, art);
}

function drawArt(thing) {
  const kind = kindsOf(thing).findLast((word) => pictures.has(word));
  const art = kind && document.importNode(pictures.get(kind), true);
  art?.classList.add("art");
  art?.setAttribute("aria-hidden", "true");
  return art;
}

export function drawCard(face) {
  const [text, foot, art] = [textOf(face.text), textOf(face.foot), drawArt(face)];
  const suit = !foot && SUITS[/^(?:[2-9TJQKA]|10)([CDHS])$/.exec(text)?.[1]];
  const marks = {
    back: text === BACK,
    gap: text === "",
    [`painted.${foot}`]: COLOURS.has(foot) && !face.kind,
    suited: suit,
    rouge: suit && /[DH]$/.test(text),
    pictured: art,
    new: face.new,
    guess: face.guess,
    long: text.length > 2,
    wordy: text.length > 3,
  };
  const style = { "--number": /^\d+$/.test(text) && text, "--foot": /^\d+$/.test(foot) && foot };
  return make(
    `div.card${classes(marks)}${classesOf(face)}`,
    { role: "img", "aria-label": spokenName(face), style },
    art,
    text !== BACK && make("b", suit ? text.slice(0, -1).replace("T", "10") : text),
    (suit || foot) && make(foot.length > 2 ? "i.wordy" : "i", suit || foot),
  );
}

export function spokenName(face) {
  const [text, foot] = [textOf(face.text), textOf(face.foot)];
  const name = text === BACK ? "face down" : text || "empty";
  return [name, foot, face.guess && "a guess"].filter(Boolean).join(" / ");
}

// A note that belongs on a place waits until its card is chosen.
export function drawCardNotes({ notes = [], guess }) {
  const own = guess ? ["a guess"] : notes.filter((note) => !note.place);
  const shown = own.length > MOST_NOTES ? [...own.slice(0, MOST_NOTES - 1), "…"] : own;
  return each("small", shown.map(textOf));
}

export function drawBacks(count) {
  const fan = Array.from({ length: Math.min(count, MOST_BACKS) }, () => make("span"));
  fan.at(-1).append(count);
  return make("div.backs", { role: "img", "aria-label": `${count} face down` }, fan);
}

// In "Draw pile: 62", the figure stands out.
export function drawNote(tag, note) {
  const [, label, figure] = /^(.*): (\d+)$/.exec(textOf(note)) ?? [];
  return make(
    `${tag}${classesOf(note)}`,
    { "data-zone": note.zone },
    note.tally && drawTokens(note),
    make("span", figure ? [label, " ", make("b", figure)] : textOf(note)),
    note.faces?.map(drawCard),
  );
}

function drawTokens(note) {
  const [count, of] = note.tally;
  if (Math.max(count, of) > MOST_TOKENS) return make("b", `${count} of ${of}`);
  const token = (_, index) => make(index < count ? "span" : "span.spent", drawArt(note));
  const tokens = Array.from({ length: Math.max(count, of) }, token);
  return make("span.tokens", { role: "img", "aria-label": `${count} of ${of}` }, tokens);
}
