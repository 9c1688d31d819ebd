// The sheets that stop play for a moment: a question, the end of a round, the end of the game.

import { button, each, icon, make, settle } from "./dom.js";
import { seatClass } from "./mat.js";
import { closeSheet, openSheet } from "./sheets.js";

const EMBLEMS = {
  won: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3 1.5 5 4 5M17 6h3.5c0 3-1.5 5-4 5M12 14v5M8 20h8",
  lost: "M6 21V4M6 5c4-2 7 2 12 0v8c-5 2-8-2-12 0",
};

// Resolves once the sheet is closed, in whatever way.
function openUntilClosed(title, ...content) {
  const sheet = openSheet(title, ...content).closest("dialog");
  settle(sheet);
  return new Promise((done) => sheet.addEventListener("close", done));
}

export async function askFirst(title, words, yes, no) {
  let isAgreed = false;
  const agree = () => {
    isAgreed = true;
    closeSheet();
  };
  const answers = [button(yes, agree), button(no, closeSheet, ".pill.primary")];
  await openUntilClosed(title, make("p", words), make("div.answers", answers));
  return isAgreed;
}

export function openRoundSummary({ round_over: round, table }) {
  const columns = table.status.filter((note) => note.seats);
  return openUntilClosed(
    round.title,
    make("div.recap", each("p", round.lines)),
    columns.length > 0 && drawStandings(table, columns),
    make("div.answers", button("On to the next round", closeSheet, ".pill.primary")),
  );
}

export function openGameSummary({ ending, table, recap }, buttons) {
  const { mood, lines, result } = ending;
  const { you, names } = table;
  const isShared = [0, names.length].includes(result.winners.length);
  const isOneScore = isShared && new Set(result.scores).size < 2;
  const whose = !you ? "" : isShared && names.length > 1 ? "Your team" : "You";
  const verb = {
    won: whose === "You" ? "win!" : "wins!",
    lost: whose === "You" ? "lose" : "loses",
  };
  const scores = [{ text: "Score", seats: result.scores }];
  const note = /\(lower is better\)/.test(lines[1]) && make("p.aside", "A lower score is better.");
  openUntilClosed(
    whose && verb[mood] ? `${whose} ${verb[mood]}` : "The game is over",
    make(
      `div.verdict.${mood}`,
      icon(EMBLEMS[you && mood === "won" ? "won" : "lost"]),
      make("p", lines[0]),
      isOneScore && lines[1] && make("b", lines[1]),
    ),
    result.scores && !isOneScore && [drawStandings(table, scores, result.winners), note],
    recap.length > 0 && make("p.aside", recap.slice(-2).join(" ")),
    make("div.answers", buttons, button("See the table", closeSheet)),
  );
}

// A row for each seat, with the winners first.
function drawStandings({ names, you }, columns, winners = []) {
  const seats = names.map((_, index) => index + 1);
  seats.sort((a, b) => winners.includes(b) - winners.includes(a));
  const row = (seat) => {
    const wins = winners.includes(seat);
    const tags = make("small", seat === you && " you", wins && " · winner");
    const values = columns.map((column) => make("td", column.seats[seat - 1]));
    const heading = make(`th${seatClass(seat)}`, { scope: "row" }, names[seat - 1], tags);
    return make(wins ? "tr.winner" : "tr", heading, values);
  };
  const headings = ["Player", ...columns.map(({ text }) => text)];
  const top = headings.map((text) => make("th", { scope: "col" }, text));
  return make("table.standings", make("thead", make("tr", top)), make("tbody", seats.map(row)));
}
