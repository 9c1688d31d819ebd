// What the dock says about the table, and the buttons that go with that.

import { button, link, listed, make } from "./dom.js";
import { moveButtons, replayLink } from "./panels.js";
import { asSentence, lobbyLink } from "./server.js";

const MOST_BUTTONS = 3;

export const movesInWords = (count) => (count === 1 ? "1 move" : `${count} moves`);

// Returns { words, buttons }, and `isTrouble` if the words say what has gone wrong.
export function standing(table) {
  const { now, you, notice } = table;
  if (!table.isOnline) return { words: "The connection is lost. Trying again…", isTrouble: true };
  if (now.undo && !now.ending) return aboutUndo(table);
  const usual = usualStanding(table);
  const watching = !you && "You are only watching. ";
  if (notice) return { ...usual, words: notice.text, isTrouble: notice.isTrouble };
  return { ...usual, words: [watching, usual.words] };
}

function usualStanding(table) {
  const { now, you } = table;
  if (now.ending) return afterwards(table);
  if (you && !table.isSeated) {
    const sit = button("Take it back", () => table.send("sit"), ".pill.primary");
    return { words: "A bot has your seat.", buttons: [sit] };
  }
  if (now.legal.length) return yourTurn(table);
  const movers = now.to_move.map((seat) => now.seats[seat - 1]);
  const names = listed(movers.map(({ name }) => name));
  if (table.pacer.isBehind || movers.every(({ player }) => player !== "human")) {
    const skip = button("Skip ahead", () => table.skip(), ".pill.quiet");
    return { words: `${names} ${movers[1] ? "are" : "is"} playing…`, buttons: [skip] };
  }
  const isFree = movers.some(({ free }) => free);
  return { words: isFree ? "Waiting for a friend to sit down…" : `Waiting for ${names}…` };
}

function yourTurn(table) {
  const { picker, tip, isSending, isForced } = table;
  const { ready, remark, isChoosing } = picker;
  if (isSending) return { words: "Sending your move…" };
  const marks = isChoosing || table.now.legal.length === 1 ? ".pill.primary" : ".pill.move";
  const buttons = moveButtons(ready, MOST_BUTTONS - isChoosing, marks, table);
  if (isChoosing) buttons.push(button("Cancel", () => picker.clear(), ".pill.quiet"));
  if (remark) return { words: asSentence(remark), buttons, isTrouble: picker.isRefusal };
  if (isChoosing) return { words: picker.tip ? asSentence(picker.tip) : nextStep(picker), buttons };
  const lead = make("b", isForced ? "No choice." : "Your turn.");
  const advice = isForced ? "This move is made for you in a moment." : firstStep(table);
  return { words: [lead, " ", tip ? make("span.tip", tip) : advice], buttons };
}

function firstStep({ picker: { wants }, now }) {
  const verbs = new Set(now.outlines.map(({ kind }) => kind.split("-")[0]));
  if (wants.has("card") && verbs.size === 1) return `Choose a card to ${[...verbs]}.`;
  if (wants.has("card")) return "Tap or drag a lit card.";
  return wants.size ? "Tap what is lit." : "";
}

function nextStep(picker) {
  const { wants, ready } = picker;
  const things = {
    card: picker.mat.element.querySelector(".hand.own .picked") ? "another card" : "your cards",
    place: "where it goes",
    seat: "a player",
  };
  const kinds = [...wants].filter((kind) => kind !== "seat" || !ready.length);
  const next = kinds.map((kind) => things[kind]).join(", or ");
  if (!ready.length) return `Now tap ${next}.`;
  return next ? `Tap ${next}, or use a button.` : "Use a button to make the move.";
}

function aboutUndo(table) {
  const { undo, seats } = table.now;
  const answer = (label, type, marks) =>
    button(label, () => table.send(type, { wish: undo.wish }), marks);
  if (table.isSeated && !undo.agreed.includes(table.you)) {
    const what = undo.moves > 1 ? `the last ${undo.moves} moves` : "the last move";
    return {
      words: make("b", `${seats[undo.seat - 1].name} asks to take back ${what}.`),
      buttons: [answer("Allow it", "allow", ".pill.primary"), answer("No", "keep")],
    };
  }
  return {
    words: `Waiting for ${peopleBut(seats, undo.agreed)} to allow an undo.`,
    buttons: table.isSeated ? [answer("Play on instead", "keep")] : [],
  };
}

function afterwards(table) {
  const { rematch, seats } = table.now;
  const asked = listed(rematch.map((seat) => seats[seat - 1].name));
  const words = rematch.includes(table.you)
    ? `Waiting for ${peopleBut(seats, rematch)} to play again.`
    : asked && `${asked} would play again.`;
  return { words, buttons: endButtons(table) };
}

export function endButtons(table) {
  const mayAsk = table.you > 0 && !table.now.rematch.includes(table.you);
  return [
    mayAsk && button("Play again", () => table.askForRematch(), ".pill.primary"),
    link("Review", `${replayLink(table)}&review=1`),
    link("Replay", replayLink(table)),
    lobbyLink && link("Lobby", lobbyLink),
  ].filter(Boolean);
}

function peopleBut(seats, done) {
  const others = seats.filter(({ player }, n) => player === "human" && !done.includes(n + 1));
  return listed(others.map(({ name }) => name));
}
