// What opens over the table: the rules, the legend, and any other sheet.

import { each, iconButton, make } from "./dom.js";

export const SHAPES = {
  close: "M6 6l12 12M18 6L6 18",
  rules: "M12 6.5C10 5 7 4.7 4 5v13c3-.3 6 0 8 1.5 2-1.5 5-1.8 8-1.5V5c-3-.3-6 0-8 1.5zv13",
  story: "M9 7h11M9 12h11M9 17h11M4.5 7h.1M4.5 12h.1M4.5 17h.1",
  more: "M5 7h14M5 12h14M5 17h14",
  review: "M4 5v14h16M7.5 14l3.5-4 3 2.5L19 7",
};

export function closeSheet() {
  const sheet = document.querySelector("dialog");
  sheet?.close();
  sheet?.remove();
}

// Sheets share one entry in the browser's history, so that Back closes a sheet and not the page.
let hasEntry = false;
addEventListener("popstate", ({ state }) => {
  if (!hasEntry || !state?.underSheet) return;
  hasEntry = false;
  if (document.querySelector("dialog")) closeSheet();
  else history.back();
});

// Returns the sheet's body, which may be filled later.
export function openSheet(title, ...content) {
  closeSheet();
  if (!hasEntry) {
    history.replaceState({ underSheet: true }, "");
    history.pushState(null, "");
    hasEntry = true;
  }
  const body = make("div.sheet", { tabindex: 0, role: "group", "aria-label": title }, ...content);
  const close = iconButton("close", "Close", SHAPES.close, closeSheet);
  const top = make("div.sheet-top", make("h2", title), close);
  const sheet = make("dialog", { "aria-label": title }, top, body);
  sheet.addEventListener("click", (event) => event.target === sheet && closeSheet());
  sheet.addEventListener("close", () => sheet.remove());
  document.body.append(sheet);
  sheet.showModal();
  (body.querySelector("[autofocus]") ?? body).focus();
  return body;
}

export const variantsOf = ({ variants = [] }) => variants.filter((name) => name !== "standard");
export const inWords = (name) => name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, " ");

export function variantLine(about) {
  const { changed_options: changed, house_rules: rules } = about;
  if (variantsOf(about).length) return variantsOf(about).map(inWords).join(" + ");
  const parts = changed.length > 2 ? [`${changed.length} options changed`] : [...changed];
  if (rules.length) parts.push(rules.length > 1 ? `${rules.length} house rules` : "1 house rule");
  return parts.join(" · ") || "Standard rules";
}

export const drawList = (title, lines) =>
  lines.length > 0 && [make("h3", title), make("ul.bullets", each("li", lines))];

export function openRules(about, { live = false } = {}) {
  const special = [
    drawList("House rules", about.house_rules),
    drawList("Changed from the standard game", about.changed_options),
  ];
  openSheet(
    "Rules",
    special.some(Boolean) && make("div.special", special),
    make("div.prose", about.rules.map(drawProse)),
    make("h3", "On the table"),
    drawLegend(live),
  );
}

// about.py gives a text, or a tag with its children.
export const drawProse = (node) =>
  typeof node === "string" ? node : make(node[0], node.slice(1).map(drawProse));

function drawLegend(live) {
  const row = (marks, meaning) =>
    make("li", make(`div.card${marks}`, { "aria-hidden": "true" }), meaning);
  return make(
    "ul.legend",
    row(".new", `A gold dot: it came ${live ? "since your last turn" : "with the last move"}.`),
    live && row(".lit", "A bright ring: you can use it. Drag it, or tap it and then its place."),
    row(".faint", "Dimmed: of no use now, or only a preview."),
    row(".guess", "Hatched: nobody noted this card of a real game, so Playmat guessed it."),
    row(".back", "Face down, or not known. A number on the backs says how many."),
  );
}

// One row of the list of moves.
export function drawStep(number, events, talk) {
  const [headline, ...rest] = number ? events : ["The game begins.", ...events];
  const details = [...rest, ...talk].join(" ");
  return [make("span.number", number), make("span", headline, details && make("small", details))];
}

// The result, with a mark and a colour for whether it is a win.
export function drawEnding({ mood, lines: [verdict, ...rest] }) {
  return make(`p.outcome.${mood}`, make("b", verdict), " ", rest.join(" "));
}
