// Who is at a live table and what has happened there, for the eye and for a screen reader.

import { byId, fill, make } from "./dom.js";
import { drawStep } from "./sheets.js";

export function drawSeats(now, you) {
  const chips = now.seats.map(({ name, player, present }, index) => {
    const moves = now.to_move.includes(index + 1);
    const mark =
      index + 1 === you && player === "human"
        ? "you"
        : player !== "human"
          ? "bot"
          : present
            ? ""
            : "away";
    return make(
      `li${moves ? ".moves" : ""}${mark && `.${mark}`}`,
      { "aria-current": moves && "true", title: player },
      name,
      " ",
      mark && make("small", mark),
    );
  });
  fill(byId("seats"), chips);
}

export function drawStory(now, before) {
  const { since, events, number } = now;
  const list = byId("moves");
  if (before?.number !== number) list.replaceChildren();
  while (list.lastChild?.value >= since) list.lastChild.remove();
  events.forEach((happened, index) => {
    const texts = (talk) =>
      happened.filter(({ kind }) => (kind === "say") === talk).map(({ text }) => text);
    const seat = String(since + index && happened[0].seat);
    const marks = list.lastChild && list.lastChild.dataset.seat !== seat ? ".step.turn" : ".step";
    list.append(
      make(
        `li${marks}`,
        { value: since + index, "data-seat": seat },
        drawStep(since + index, texts(false), texts(true)),
      ),
    );
  });
}

// For a screen reader: what has just happened, and then whether there is something to do.
export function announce(now, before) {
  const { events, since, moves, ending, legal, undo } = now;
  const heard = before ? (before.events.at(-1)?.length ?? 0) : Infinity;
  const fresh =
    before && moves >= before.moves
      ? events
          .slice(before.moves - since)
          .flat()
          .slice(heard)
      : [];
  const lines = fresh.map(({ text }) => text);
  if (before && moves < before.moves)
    lines.push(moves ? "A move was taken back." : "The game begins.");
  if (ending && !before?.ending) lines.push(...ending.lines);
  if (undo && !before?.undo) lines.push(byId("prompt").textContent);
  if (legal.length && !before?.legal.length) lines.push("Your move.");
  if (lines.length) speak(lines.join(" "));
}

export function speak(words) {
  byId("spoken").append(make("p", words));
  if (byId("spoken").children.length > 10) byId("spoken").firstChild.remove();
}
