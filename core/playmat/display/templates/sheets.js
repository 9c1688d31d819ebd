// What opens over the table: the rules, the legend, and any other sheet.

import { fill, iconButton, make } from "./dom.js";

export const SHAPES = {
  close: "M6 6l12 12M18 6L6 18",
  rules: "M12 6.5C10 5 7 4.7 4 5v13c3-.3 6 0 8 1.5 2-1.5 5-1.8 8-1.5V5c-3-.3-6 0-8 1.5zv13",
  story: "M9 7h11M9 12h11M9 17h11M4.5 7h.1M4.5 12h.1M4.5 17h.1",
  review: "M4 5v14h16M7.5 14l3.5-4 3 2.5L19 7",
};

const RULE_TAGS = new Set(
  "h1 h2 h3 h4 h5 h6 p ul ol li em strong code pre blockquote hr br table thead tbody tr th td".split(
    " ",
  ),
);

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
  const sheet = make(
    "dialog",
    {
      "aria-label": title,
      onclick: (event) => event.target === sheet && closeSheet(),
      onclose: () => sheet.remove(),
    },
    make(
      "div.sheet-top",
      make("h2", title),
      iconButton("close", "Close", SHAPES.close, closeSheet),
    ),
    body,
  );
  document.body.append(sheet);
  sheet.showModal();
  (body.querySelector("[autofocus]") ?? body).focus();
  return body;
}

export function variantLine({ changed_options: changed, house_rules: rules, variants = [] }) {
  const names = variants.filter((name) => name !== "standard");
  const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
  if (names.length) return names.map(titled).join(" + ");
  const parts = changed.length > 2 ? [`${changed.length} options changed`] : [...changed];
  if (rules.length) parts.push(rules.length > 1 ? `${rules.length} house rules` : "1 house rule");
  return parts.join(" · ") || "Standard rules";
}

export function drawRules(about, { live = false } = {}) {
  const section = (title, lines) =>
    lines.length > 0 && [
      make("h3", title),
      make(
        "ul",
        lines.map((line) => make("li", line)),
      ),
    ];
  const special = [
    section("House rules", about.house_rules),
    section("Changed from the standard game", about.changed_options),
  ].filter(Boolean);
  return [
    special.length > 0 && make("div.special", special),
    make("div.prose", about.rules.map(drawProse)),
    make("h3", "On the table"),
    drawLegend(live),
  ];
}

function drawProse(node) {
  if (typeof node === "string") return node;
  const [tag, ...children] = node;
  return make(RULE_TAGS.has(tag) ? tag : "span", children.map(drawProse));
}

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
  return fill(make(`p.outcome.${mood}`), make("b", verdict), " ", rest.join(" "));
}
