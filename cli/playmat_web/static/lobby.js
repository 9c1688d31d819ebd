// The host's page: start a game, hand out its links, and look after the tables.

import { button, byId, classes, each, fill, listed, make } from "./dom.js";
import { drawLink, fetchLink } from "./links.js";
import { playerName, seatState, select, standing } from "./lobby_parts.js";
import { NewTable } from "./new_table.js";
import { asSentence, drawTrouble, requestJson, stored, urlOf } from "./server.js";
import { closeSheet, openSheet, variantsOf } from "./sheets.js";
import { update, watch } from "./watching.js";

const FINISHED_AT_ONCE = 10;

let games = null;
let finishedListed = FINISHED_AT_ONCE;
let sheet = null; // One that shows a table, and is drawn again at each look.

const drawError = ({ message }) => make("p.trouble", asSentence(message));
const liveSheet = () => (sheet?.body.isConnected ? sheet : null);

const sayLost = () => liveSheet() && fill(sheet.body, make("p", "The server cannot be reached."));
const look = watch("lobby", fetchTables, sayLost);

async function fetchTables() {
  const shown = liveSheet();
  games ??= (await requestJson("GET", "games")).sort((a, b) => a.title.localeCompare(b.title));
  const { open, finished } = await requestJson("GET", `tables?finished=${finishedListed + 1}`);
  const table = open.find(({ table }) => table === shown?.table);
  const content = table && (await shown.draw(table).catch(drawError));
  return () => {
    drawLobby(open, finished);
    if (shown) update(shown.body, content ?? make("p", "This table is no longer open."));
  };
}

// Ask for a change, say so if it fails, and show how things stand afterwards.
const doing = (work) => async (event) => {
  const refusal = liveSheet()?.refusal;
  try {
    refusal?.replaceChildren();
    await work(event);
  } catch (error) {
    if (refusal) fill(refusal, asSentence(error.message));
    else openSheet("That did not work", drawError(error));
  }
  await look();
};

// The sheets of a table

function openTableSheet(title, table, draw) {
  const [body, refusal] = [make("div.stack"), drawTrouble()];
  sheet = { table, draw, body, refusal };
  openSheet(title, refusal, body);
  return look();
}

function openInvitation(table) {
  const path = `tables/${table}/link`;
  const advice = "Friends scan this or open the link, type a name and take a seat.";
  const replace = doing(() => requestJson("POST", path));
  return openTableSheet("Invite friends", table, async (about) => [
    drawLink(await fetchLink(path), advice, "Take a seat"),
    make("p", { role: "status" }, standing(about)),
    make("p.muted", "Once the seats are taken, this link only lets people watch."),
    button("Replace the link", replace, "#replace.pill"),
  ]);
}

function openOnlookers(table) {
  const advice = "Whoever has this link can watch. They see no hidden card.";
  return openTableSheet("Link for onlookers", table, async () =>
    drawLink(await fetchLink(`tables/${table}/seats/0/link`), advice, "Watch"),
  );
}

function openSeat(table, number) {
  const path = `tables/${table}/seats/${number}`;
  const onchange = doing(({ target }) => requestJson("PUT", path, { player: target.value }));
  const action = (id, label, method, meaning) => {
    const work = doing(() => requestJson(method, `${path}/link`));
    return make(`div#${id}.setting`, make("small", meaning), button(label, work));
  };
  return openTableSheet(`Seat ${number}`, table, async ({ seats, bots }) => {
    const { name, player, free } = seats[number - 1];
    const players = [...new Set(["human", player, ...bots])];
    const choice = select({ onchange }, players, player, playerName);
    const advice = `This link shows the cards of ${name}. Give it to nobody else.`;
    return [
      make("label.setting", make("b", `Who plays ${name}`), choice),
      player === "human" && [
        drawLink(await fetchLink(`${path}/link`), advice, "Sit here"),
        action("renew", "New link", "POST", "Shuts out whoever has this one."),
        !free &&
          action("free", "Free the seat", "DELETE", "Lets a friend take it by the table's link."),
      ],
    ];
  });
}

function askToClose(table) {
  const close = doing(async () => {
    closeSheet();
    await requestJson("DELETE", `tables/${table}`);
  });
  const words = "Its links stop working. Its games stay saved, and you can still replay them.";
  const answers = [
    button("Keep it", closeSheet),
    button("Close the table", close, ".pill.primary"),
  ];
  openSheet("Close this table?", make("p", words), make("div.row", answers));
}

// By the address at which this page was reached, which may not be the one that links give.
async function goTo(page, table, seat, more = "") {
  const { url } = await requestJson("GET", `tables/${table}/seats/${seat}/link`);
  location.assign(urlOf(`${page}/${table}${new URL(url).hash}${more}`));
}

async function opened({ table, seats }) {
  if (seats.length === 1) return goTo("t", table, seats[0].seat);
  await (seats.length ? openInvitation(table) : openOnlookers(table));
  byId(`table-${table}`)?.scrollIntoView({ block: "nearest" });
}

// The page

function drawHeading(about, ...details) {
  const { label, title, started } = about;
  const date = new Date(started * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  const time = date.toLocaleString([], {
    dateStyle: isToday ? undefined : "medium",
    timeStyle: "short",
  });
  const facts = [label && title, ...variantsOf(about), ...details, time];
  return make("div", make("h3", label || title), make("small", facts.filter(Boolean).join(" · ")));
}

function drawTable(about) {
  const { table, seats, moves, to_move: movers, problem } = about;
  const people = seats.flatMap(({ player }, n) => (player === "human" ? [n + 1] : []));
  const play = doing(() => goTo("t", table, people[0]));
  const chip = (seat, n) => {
    const marks = classes({ seat: true, free: seat.free, moves: movers.includes(n + 1) });
    const words = [make("b", seat.name), " ", make("small", seatState(seat))];
    return button(words, () => openSeat(table, n + 1), marks);
  };
  return make(
    `li#table-${table}.panel.stack`,
    drawHeading(about, moves > 0 && `move ${moves}`),
    make(problem ? "p.trouble" : "p", standing(about)),
    make("ul.seats", each("li", seats.map(chip))),
    make(
      "div.row",
      people.length === 1 && button("Play", play, `#play-${table}-${people[0]}.pill.primary`),
      seats.some(({ free }) => free) &&
        button("Invite", () => openInvitation(table), `#invite-${table}.pill.primary`),
      seats.length > 0 && button("Watch", () => openOnlookers(table), `#watch-${table}.pill`),
      button("Close", () => askToClose(table), `#close-${table}.pill`),
    ),
  );
}

function drawFinished(game) {
  const { table, number, names, outcome, open } = game;
  const replay = doing(() => goTo("r", table, 0, `&game=${number}`));
  const close = open && button("Close the table", () => askToClose(table));
  return make(
    `li#game-${table}-${number}.panel.stack`,
    drawHeading(game, listed(names.filter(Boolean))),
    make("p", outcome),
    make("div.row", button("Replay", replay), close),
  );
}

function drawGame(game) {
  const counts = Object.values(game.variants)[0];
  const range = counts.length > 1 ? `${counts[0]}\u2060–\u2060${counts.at(-1)}` : counts[0];
  const about = [game.summary, `For\u00a0${range}`].filter(Boolean).map(asSentence).join(" ");
  const words = make("span", make("b", game.title), " ", make("small", about));
  const initial = game.title.split(": ").at(-1).replace(/^The /, "")[0];
  const cards = make("span.emblem", { "aria-hidden": "true" }, make("i"), make("i", initial));
  return button([cards, words], () => new NewTable(game, opened), ".game.panel");
}

function drawLobby(open, finished) {
  const section = (id, title, items, after) =>
    items.length > 0 && make(`section#${id}`, make("h2", title), make("ul.stack", items), after);
  const showMore = doing(() => (finishedListed *= 3));
  const more = finished.length > finishedListed && button("Show older games", showMore);
  const offered = each("li", games.map(drawGame));
  const latest = finished.slice(0, finishedListed).map(drawFinished);
  update(
    byId("current"),
    section("open", "Open tables", open.map(drawTable)),
    section("games", "Start a game", offered) || make("p", "No game is installed."),
    section("finished", "Finished games", latest, more),
  );
}

stored("sessionStorage", urlOf("").href, location.href);
