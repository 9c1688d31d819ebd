// What the lobby, its sheets and the page for taking a seat all say and draw.

import { listed, make } from "./dom.js";

export const playerName = (player) =>
  ({ human: "a person", program: "a program" })[player] ?? `${player} bot`;

export function select(attributes, values, chosen, nameOf = String) {
  const option = (value) =>
    make("option", { value, selected: value === chosen && "" }, nameOf(value));
  return make("select", attributes, values.map(option));
}

export function seatState({ player, free, present }) {
  if (player !== "human") return playerName(player);
  return free ? "free seat" : present ? "here" : "away";
}

// What a table waits for.
export function standing({ seats, to_move: movers, outcome, problem }) {
  const free = seats.filter((seat) => seat.free).length;
  const waits = free > 0 && `${free} ${free > 1 ? "seats are" : "seat is"} free.`;
  const named = movers.map((seat) => seats[seat - 1]).filter((seat) => !seat.free);
  const turn = named.length > 0 && `${listed(named.map(({ name }) => name))} to move.`;
  return problem || outcome || [turn, waits].filter(Boolean).join(" ");
}
