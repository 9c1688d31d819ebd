// Choosing a move: cards and places light up, and buttons offer the rest.

import { button } from "./dom.js";

const MOST_BUTTONS = 6; // With more, a move is chosen a word at a time.

export class Picker {
  #moves = [];
  #picked = []; // [{ target, element }]
  #begun = "";

  // `play` is given a move's text; `redraw` is called when the buttons have changed.
  constructor(mat, play, redraw) {
    Object.assign(this, { mat, play, redraw });
    mat.element.onclick = (event) => this.#tap(event.target);
    mat.element.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#tap(event.target, { byKey: true });
    };
  }

  get isChoosing() {
    return this.#picked.length > 0 || this.#begun !== "";
  }

  // What a tap would choose now.
  get wants() {
    const targets = [...this.#open()];
    const kinds = [
      targets.some((t) => !t.isPlace) && "card",
      targets.some((t) => t.isPlace) && "place",
    ];
    return kinds.filter(Boolean);
  }

  // Call this after the mat is drawn. With `keep`, the same things stay chosen if they still can be.
  offer(legal, outlines, { keep }) {
    const labels = keep ? this.#picked.map(({ element }) => labelOf(element)) : [];
    this.#moves = tapsFor(legal, outlines, this.mat);
    this.#picked = [];
    this.#begun = keep && legal.some((move) => move.startsWith(this.#begun)) ? this.#begun : "";
    for (const label of labels) {
      const match = [...this.#lit()].find(([element]) => labelOf(element) === label);
      if (match) this.#picked.push({ element: match[0], target: match[1] });
    }
    this.#light();
  }

  clear() {
    this.#picked = [];
    this.#begun = "";
    this.#changed();
  }

  buttons() {
    const ready = this.#fitting()
      .filter(({ left }) => !left.length)
      .map(({ text }) => text);
    const moves = ready.filter((text) => `${text} `.startsWith(this.#begun));
    const marks =
      this.#picked.length || this.#moves.length === 1 ? ".pill.move.primary" : ".pill.move";
    const label = (text) =>
      text.split(" ").length === this.#picked.length ? `Play ${text}` : text;
    const offer = (text) => button(label(text), () => this.play(text), marks);
    if (moves.length <= MOST_BUTTONS) return moves.map(offer);
    const beginnings = new Map();
    for (const text of moves) {
      const beginning = this.#nextBeginning(text, moves);
      if (!beginnings.has(beginning)) beginnings.set(beginning, []);
      beginnings.get(beginning).push(text);
    }
    return [...beginnings].map(([beginning, texts]) => {
      if (texts.length === 1) return offer(texts[0]);
      return button(`${beginning}…`, () => this.#begin(beginning), ".pill.more");
    });
  }

  // A move up to the first word in which the moves differ.
  #nextBeginning(text, moves) {
    const words = text.split(" ");
    const upTo = (count) => `${words.slice(0, count).join(" ")} `;
    let count = 1;
    while (count < words.length && moves.every((other) => other.startsWith(upTo(count))))
      count += 1;
    return upTo(count);
  }

  #begin(beginning) {
    this.#begun = beginning;
    this.#changed();
  }

  #fitting() {
    const chosen = this.#picked.map(({ target }) => target);
    return this.#moves
      .map((move) => ({ ...move, left: stepsLeft(move, chosen) }))
      .filter(({ left }) => left);
  }

  // A place is offered once the cards that go there are chosen.
  #open() {
    const next = ({ left }) =>
      left.some((step) => !step.isPlace) ? left.filter((step) => !step.isPlace) : left;
    return new Set(this.#fitting().flatMap(next));
  }

  // Where a move names no place, its cards may still be laid on an empty one that is marked good.
  #landing() {
    const [move, other] = this.#fitting().filter(({ left }) => !left.length);
    if (!move || other || !move.steps.length || move.steps.some((step) => step.isPlace))
      return null;
    const spot = this.mat.groups.find(
      ({ group }) => group.tone === "good" && group.name && !group.faces.length,
    );
    return spot && { element: spot.element, completes: move.text };
  }

  #lit() {
    const taken = this.#picked.map(({ element }) => element);
    const landing = this.#landing();
    const extra = landing ? [[landing.element, landing]] : [];
    const pairs = [...this.#open()].flatMap((target) =>
      target.elements.map((element) => [element, target]),
    );
    return new Map([...extra, ...pairs.filter(([element]) => !taken.includes(element))]);
  }

  #tap(node, { byKey = false } = {}) {
    const around = [node.closest(".cards li")?.querySelector(".card"), node.closest(".group")];
    const lit = this.#lit();
    const element = around.find((candidate) => candidate?.matches(".lit, .picked"));
    if (element && !lit.has(element)) {
      this.#picked = this.#picked.filter((pick) => pick.element !== element);
    } else if (element) {
      const target = lit.get(element);
      if (target.completes) return this.play(target.completes);
      this.#picked.push({ target, element });
      const [only, other] = this.#fitting();
      if (target.isPlace && this.#picked.length > 1 && !other && !only.left.length)
        return this.play(only.text);
    } else {
      this.#startAgainWith(around);
    }
    this.#begun = "";
    this.#changed();
    const needsOnlyAPlace = this.#picked.length > 0 && String(this.wants) === "place";
    if (byKey && (needsOnlyAPlace || !node.matches(".lit, .picked"))) {
      this.mat.element.querySelector(".lit")?.focus();
    }
  }

  // A tap on something that does not go with the rest replaces the last choice, or else all.
  #startAgainWith(around) {
    for (const kept of [this.#picked.slice(0, -1), []]) {
      this.#picked = kept;
      const lit = this.#lit();
      const element = around.find((candidate) => lit.has(candidate));
      if (element && !lit.get(element).completes)
        return this.#picked.push({ target: lit.get(element), element });
    }
  }

  #changed() {
    this.#light();
    this.redraw();
  }

  #light() {
    const lit = this.#lit();
    const picked = new Set(this.#picked.map(({ element }) => element));
    for (const { element: group, cards } of this.mat.groups) {
      for (const element of [group, ...cards.map((card) => card.element)]) {
        const isActive = lit.has(element) || picked.has(element);
        element.classList.toggle("lit", lit.has(element));
        element.classList.toggle("picked", picked.has(element));
        element.setAttribute("role", isActive ? "button" : element === group ? "group" : "img");
        element.ariaPressed = isActive ? String(picked.has(element)) : null;
        if (isActive) element.tabIndex = 0;
        else element.removeAttribute("tabindex");
      }
    }
    this.mat.element.lastChild.classList.toggle("choosing", picked.size > 0);
  }
}

// What a card or a place is called, which outlasts its element.
export function labelOf(element) {
  return `${element.closest(".group")?.ariaLabel}: ${element.ariaLabel}`;
}

// Each move with its steps. A step is { isPlace, elements }: a tap on any of those chooses it.
function tapsFor(legal, outlines, mat) {
  const steps = new Map();
  const stepFor = (part) => {
    const key = JSON.stringify(part);
    const step = { isPlace: part.kind === "place", elements: mat.elementsOf(part) };
    return steps.get(key) ?? steps.set(key, step).get(key);
  };
  return outlines.map(({ parts }, index) => ({
    text: legal[index],
    steps: parts.map(stepFor).filter(({ elements }) => elements.length),
  }));
}

// The steps that a move still needs after these, or null if it does not have them all.
function stepsLeft(move, chosen) {
  const left = [...move.steps];
  for (const step of chosen) {
    if (!left.includes(step)) return null;
    left.splice(left.indexOf(step), 1);
  }
  return left;
}
