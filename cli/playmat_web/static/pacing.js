// The server's states are shown one after another, at a pace that can be followed.

import { settings } from "./alerts.js";

const AFTER_CARDS = 800; // In milliseconds, as are the next two.
const AFTER_MANY_CARDS = 1100;
const AFTER_NO_CARDS = 500;

export const moverOf = (state) => state.events.at(-1)?.[0]?.seat;
export const follows = (state, before) =>
  before?.number === state.number && state.moves === before.moves + 1;

export class Pacer {
  latest = null;
  #waiting = [];
  #shown = null;
  #due = 0;
  #timer = null;
  #isHeld = true; // At first, until the game's look has come.
  #isSkipping = false;

  // `show` is given a state, and whether its cards should travel.
  constructor(show, isOwn) {
    Object.assign(this, { show, isOwn });
  }

  get isBehind() {
    return this.#waiting.length > 0;
  }

  add(state) {
    this.#waiting.push((this.latest = state));
    this.#next();
  }

  // Until a person has something to decide.
  skip() {
    this.#isSkipping = true;
    this.#next();
  }

  hold() {
    this.#isHeld = true;
  }

  release() {
    this.#isHeld = false;
    this.#next();
  }

  #next() {
    clearTimeout(this.#timer);
    while (this.#waiting.length && !this.#isHeld) {
      const [state] = this.#waiting;
      const isMove = follows(state, this.#shown);
      const isHurried = this.#isSkipping || document.hidden || !settings.pace;
      const wait = this.#due - performance.now();
      if (isMove && !isHurried && wait > 0 && !this.isOwn(state)) {
        this.#timer = setTimeout(() => this.#next(), wait);
        return;
      }
      const cards = state.table.trips?.length;
      const pause = cards > 2 ? AFTER_MANY_CARDS : cards ? AFTER_CARDS : AFTER_NO_CARDS;
      if (isMove) this.#due = performance.now() + (this.isOwn(state) ? AFTER_NO_CARDS : pause);
      const isPerson = (seat) => state.seats[seat - 1].player === "human";
      if (state.to_move.some(isPerson)) this.#isSkipping = false;
      this.#shown = this.#waiting.shift();
      this.show(state, isMove && (!isHurried || this.isOwn(state)));
    }
  }
}
