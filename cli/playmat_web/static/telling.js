// Who is at a live table and what has happened there, for the eye and for a screen reader.

import { button, byId, classes, fill, make } from "./dom.js";
import { seatClass } from "./mat.js";
import { drawStep, openSheet } from "./sheets.js";

export function tagOf({ player, present, free }) {
  if (player !== "human") return "bot";
  return free ? "free" : present ? "" : "away";
}

// The strip of seats is for a game whose table does not show whose each hand is.
export function drawSeats(now, you, mat) {
  const chips = now.seats.map((seat, index) => {
    const moves = now.to_move.includes(index + 1);
    const tag = index + 1 === you && seat.player === "human" ? "you" : tagOf(seat);
    const words = [seat.name, " ", tag && make("small", tag)];
    return make(`li${classes({ moves })}`, { "aria-current": moves && "true" }, words);
  });
  fill(byId("seats"), chips).hidden = now.seats.every((_, index) => mat.handOf(index + 1));
}

// No sentence is ever cut. The box grows, then runs them together, then folds the oldest away.
export function drawNews({ recap, seats, problem, table }) {
  const box = byId("news");
  const lines = recap.map((line) => {
    const named = seats.map(({ name }) => (line.startsWith(`${name} `) ? name.length : 0));
    const length = Math.max(...named);
    if (!length) return make("p", line, " ");
    const seat = named.indexOf(length) + 1;
    const name = make(`b${seatClass(seat)}`, line.slice(0, length), seat === table.you && " (you)");
    return make("p", name, line.slice(length), " ");
  });
  if (problem) lines.push(make("p.trouble", problem));
  const isFull = () => box.scrollHeight > box.clientHeight + 1;
  fill(box, lines).classList.remove("dense");
  box.classList.toggle("dense", isFull());
  for (let folded = 1; folded < lines.length && isFull(); folded++)
    fill(box, button(`${folded} earlier…`, openStory, ""), lines.slice(folded));
  // It shrinks only as a turn begins, so that the cards keep their size from move to move.
  box.style.setProperty("--grown", `${box.offsetHeight}px`);
}

export function drawStory(now, before) {
  const { since, events, story, number } = now;
  const list = byId("moves");
  if (before?.number !== number) list.replaceChildren();
  while (list.lastChild?.value >= since) list.lastChild.remove();
  events.forEach((happened, index) => {
    const texts = (talk) => story[index].filter((_, n) => (happened[n].kind === "say") === talk);
    const seat = String(since + index && happened[0].seat);
    const marks = list.lastChild && list.lastChild.dataset.seat !== seat ? ".step.turn" : ".step";
    const words = drawStep(since + index, texts(false), texts(true));
    list.append(make(`li${marks}`, { value: since + index, "data-seat": seat }, words));
  });
}

export function openStory() {
  const steps = [...byId("moves").children].map((step) => step.cloneNode(true));
  const sheet = openSheet("Moves so far", make("ol", steps));
  sheet.scrollTop = sheet.scrollHeight;
}

// For a screen reader: what has just happened, and then whether there is something to do.
export function announce(now, before, { isSending }) {
  const { story, since, moves, ending, legal, undo } = now;
  const heard = before?.events.at(-1)?.length ?? 0;
  const isLater = before && moves >= before.moves;
  const fresh = isLater ? story.slice(before.moves - since).flat() : [];
  const lines = fresh.slice(heard);
  if (ending && !before?.ending) lines.push(...ending.lines);
  const asks = (undo && !before?.undo) || (legal.length && now.version !== before?.version);
  if (asks && !isSending) lines.push(byId("prompt").textContent);
  if (lines.length) speak(lines.join(" "));
}

export function speak(words) {
  byId("spoken").append(make("p", words));
  if (byId("spoken").children.length > 10) byId("spoken").firstChild.remove();
}
