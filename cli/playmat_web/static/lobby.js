// The host's page: open a table, hand out its links, and see the games.

import { button, byId, fill, make } from "./dom.js";
import { asSentence, requestJson, showRefusal, urlOf } from "./server.js";
import { openSheet } from "./sheets.js";

const MILLISECONDS_PER_LOOK = 2000;
const ONLOOKER = 0;

// The server keeps only hashes, so a link can be shown again only by the tab that was given it.
const knownLink = (table, seat) => sessionStorage.getItem(`${table}/${seat}`);
const keepLink = (table, seat, url) => sessionStorage.setItem(`${table}/${seat}`, url);

const playerName = (player) => (player === "human" ? "a person" : `${player} bot`);
const variantsOf = ({ variants }) => variants.filter((name) => name !== "standard").join(", ");
const labelled = (words, control) => make("label", make("span", words), control);

function select(attributes, values, chosen, nameOf = String) {
  const option = (value) =>
    make("option", { value, selected: value === chosen && "" }, nameOf(value));
  return make("select", attributes, values.map(option));
}

const reporting = (work) => async (event) => {
  if (event?.type === "submit") event.preventDefault();
  try {
    await work(event);
    await look();
  } catch (error) {
    openSheet("That did not work", make("p", asSentence(error.message)));
  }
};

// A new table

function drawForm(games) {
  const wish = {
    game: games[0],
    variant: "standard",
    count: 2,
    players: [],
    names: [],
    hints: false,
  };
  const form = make("form#new", { onsubmit: reporting(() => openTable(wish)) });
  const change = (key, read) => ({
    id: key,
    onchange: ({ target }) => {
      wish[key] = read(target.value);
      redraw();
      byId(key).focus();
    },
  });
  const redraw = () => {
    const { game } = wish;
    if (!game.variants[wish.variant]) [wish.variant] = Object.keys(game.variants);
    const counts = game.variants[wish.variant];
    if (!counts.includes(wish.count)) wish.count = counts.find((count) => count > 1) ?? 1;
    const players = ["human", ...game.bots];
    wish.players = Array.from({ length: wish.count }, (_, n) => wish.players[n] ?? "human");
    wish.players = wish.players.map((player) =>
      players.includes(player) ? player : game.default_bot,
    );
    const named = (name) => games.find((other) => other.name === name);
    const seatRow = (player, n) =>
      make(
        "li",
        make("input", {
          "aria-label": `Name of seat ${n + 1}`,
          placeholder: `Seat ${n + 1}`,
          maxlength: 24,
          value: wish.names[n],
          oninput: ({ target }) => (wish.names[n] = target.value),
        }),
        select(
          {
            "aria-label": `Who plays seat ${n + 1}`,
            onchange: ({ target }) => (wish.players[n] = target.value),
          },
          players,
          player,
          playerName,
        ),
      );
    const hints = make("input", {
      type: "checkbox",
      checked: wish.hints && "",
      onchange: ({ target }) => (wish.hints = target.checked),
    });
    fill(
      form,
      labelled(
        "Game",
        select(
          change("game", named),
          games.map(({ name }) => name),
          game.name,
          (name) => named(name).title,
        ),
      ),
      make("small", game.summary),
      make(
        "div.pair",
        labelled(
          "Variant",
          select(change("variant", String), Object.keys(game.variants), wish.variant),
        ),
        labelled("Seats", select(change("count", Number), counts, wish.count)),
      ),
      make("ul.seating", wish.players.map(seatRow)),
      make("label.tick", hints, "Allow hints"),
      make("button.pill.primary", "Open the table"),
    );
  };
  redraw();
  return form;
}

async function openTable({ game, variant, players, names, hints }) {
  const wish = {
    game: game.name,
    variants: [variant],
    seats: players,
    names: players.map((_, n) => names[n] ?? ""),
    hints,
  };
  const { table, watch, seats } = await requestJson("POST", "tables", JSON.stringify(wish));
  keepLink(table, ONLOOKER, watch);
  for (const { seat, url } of seats) keepLink(table, seat, url);
  byId("open").scrollIntoView({ block: "nearest" });
}

// Links

async function newLink(table, seat) {
  const { url } = await requestJson("POST", `tables/${table}/seats/${seat}/link`);
  keepLink(table, seat, url);
  return url;
}

const watchLink = async (table) => knownLink(table, ONLOOKER) ?? newLink(table, ONLOOKER);

async function showLink(table, seat, title) {
  const url = seat === ONLOOKER ? await watchLink(table) : knownLink(table, seat);
  const replace = reporting(async () => {
    await newLink(table, seat);
    await showLink(table, seat, title);
  });
  const renewal = seat !== ONLOOKER && [
    make("p", "A new link shuts out whoever has the old one."),
    make("p", button("Make a new link", replace, ".pill")),
  ];
  if (!url)
    return openSheet(
      title,
      make("p", "This seat's link is not kept, so it cannot be shown again."),
      renewal,
    );
  const field = make("input", {
    readonly: "",
    value: url,
    "aria-label": "The link",
    onfocus: () => field.select(),
  });
  const copy = () => {
    field.select();
    document.execCommand("copy"); // navigator.clipboard is missing on plain http.
  };
  const open = make("a.pill.primary", { href: url, target: "_blank", rel: "noreferrer" }, "Open");
  const code = drawQrCode(await requestJson("POST", "qr", url));
  openSheet(title, code, make("div.field", field, button("Copy", copy, ".pill"), open), renewal);
}

function drawQrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  return make(
    "svg.qr",
    { viewBox, role: "img", "aria-label": "The link as a QR code" },
    make("path", { d: squares.join("") }),
  );
}

// The tables

function drawTable(about) {
  const { table, title, moves, outcome, problem, bots, seats } = about;
  const seatRow = ({ name, player, present }, index) => {
    const hand = reporting(({ target }) =>
      requestJson(
        "PUT",
        `tables/${table}/seats/${index + 1}`,
        JSON.stringify({ player: target.value }),
      ),
    );
    const isPerson = player === "human";
    return make(
      "li",
      make(
        "span",
        name,
        isPerson && make(present ? "small.here" : "small", present ? "here" : "away"),
      ),
      select(
        { "aria-label": `Who plays ${name}`, onchange: hand },
        [...new Set(["human", player, ...bots])],
        player,
        playerName,
      ),
      isPerson
        ? button(
            "Link",
            reporting(() => showLink(table, index + 1, `${name}'s link`)),
            ".pill",
          )
        : make("i"),
    );
  };
  const close = () =>
    confirm("Close this table? Its links stop working. Its log is kept.") &&
    requestJson("DELETE", `tables/${table}`);
  return make(
    "li.panel",
    make(
      "h3",
      title,
      " ",
      make("small", [variantsOf(about), `move ${moves}`].filter(Boolean).join(" · ")),
    ),
    (outcome || problem) && make(problem ? "p.trouble" : "p", outcome || problem),
    make("ul.seating.taken", seats.map(seatRow)),
    make(
      "div.choices",
      button(
        "Link for onlookers",
        reporting(() => showLink(table, ONLOOKER, "The onlookers' link")),
        ".pill",
      ),
      button("Close", reporting(close), ".pill.quiet"),
    ),
  );
}

function drawFinished(game) {
  const { table, number, title, outcome } = game;
  const open = async () =>
    location.assign(`${urlOf(`r/${table}`)}${new URL(await watchLink(table)).hash}&game=${number}`);
  const words = make("p", make("b", title), " ", variantsOf(game), make("small", outcome));
  return make("li", words, button("Replay", reporting(open), ".pill"));
}

let shown = "";

async function look() {
  const tables = await requestJson("GET", "tables");
  if (JSON.stringify(tables) === shown) return;
  shown = JSON.stringify(tables);
  fill(
    byId("open"),
    tables.open.length ? tables.open.map(drawTable) : make("li.none", "None yet."),
  );
  fill(
    byId("finished"),
    tables.finished.length ? tables.finished.map(drawFinished) : make("li.none", "None yet."),
  );
}

try {
  const games = await requestJson("GET", "games");
  document.body.prepend(
    make(
      "main#lobby",
      make("h1", make("img", { src: urlOf("static/icon.svg"), alt: "" }), "Playmat"),
      make(
        "section",
        make("h2", "A new table"),
        make("div.panel", games.length ? drawForm(games) : "No game is installed."),
      ),
      make(
        "section",
        make("h2", "Open tables"),
        make("ul#open"),
        make("h2", "Finished games"),
        make("ul#finished.findings"),
      ),
    ),
  );
  await look();
  // Nothing is redrawn under a list that is open, or under the keyboard's focus.
  const isInUse = () =>
    document.hidden ||
    document.querySelector("#open select:focus, #lobby :is(#open, #finished) :focus-visible");
  setInterval(() => isInUse() || look().catch(() => {}), MILLISECONDS_PER_LOOK);
} catch (error) {
  showRefusal(error);
}
