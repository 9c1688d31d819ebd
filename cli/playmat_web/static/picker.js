// Choosing a move by its parts. Only the cards and places of legal moves light up.

import { textOf } from "./cards.js";
import { setAttributes } from "./dom.js";

export class Picker {
  #choices = []; // Each legal move's outline, with its text as `move`, and its `steps`.
  #picked = []; // Each is a step, with the `element` that was tapped.
  #unlisted = null; // A move with cards to spare, once the server has allowed it.
  #lit = new Map();
  remark = ""; // Why the last tap did nothing, or why the chosen cards are not yet a move.
  isRefusal = false;

  // `table` has play(choice), check(parts), which asks the server, tapped() and isSending.
  constructor(mat, table) {
    Object.assign(this, { mat, table });
    mat.element.onclick = (event) => this.tap(event.target);
    mat.element.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!event.repeat) this.#press(event.target);
    };
  }

  get isChoosing() {
    return this.#picked.length > 0;
  }

  get held() {
    return this.#picked.filter(({ part }) => part.kind === "card").map(({ element }) => element);
  }

  // The kinds of thing that a tap could choose now.
  get wants() {
    return new Set([...this.#lit.values()].map(({ part }) => part.kind));
  }

  // What the label on the chosen card means.
  get tip() {
    return this.#faceOf(this.#picked.at(-1)?.element)?.foot?.tip;
  }

  // The moves that the chosen things make, but for words, numbers and seats, which buttons offer.
  get ready() {
    const isReady = ({ left, spare }) =>
      !spare && left.every(({ part }) => this.isChoosing && part.kind === "seat");
    return [...this.#fitting().filter(isReady), ...(this.#unlisted ? [this.#unlisted] : [])];
  }

  // Call this after the mat is drawn. With `keep`, what is chosen stays so if it still can.
  offer(choices, { keep = false } = {}) {
    const parts = keep ? this.#picked.map(({ part }) => part) : [];
    const steps = new Map();
    const stepOf = (part) => {
      const key = JSON.stringify(part);
      return steps.get(key) ?? steps.set(key, this.#stepOf(part)).get(key);
    };
    this.#choices = choices.map((choice) => ({
      ...choice,
      steps: choice.parts.map(stepOf).filter(({ elements }) => elements.length),
    }));
    this.#picked = [];
    for (const step of parts.map(stepOf)) {
      const element = step.elements.find((one) => !this.#isPicked(one));
      if (element && this.#fitting([...this.#picked, step]).length)
        this.#picked.push({ ...step, element });
    }
    for (const element of this.#open([]).keys()) element.classList.add("usable");
    if (!keep) [this.remark, this.#unlisted] = ["", null];
    this.#light();
  }

  clear() {
    this.#choose([]);
  }

  // A card is chosen before it is dragged, and `isDrop` says that it was let go on this node.
  tap(node, { isDrop = false } = {}) {
    if (this.table.isSending) return;
    const element = this.targetAt(node);
    if (!this.#choices.length) return element && this.table.tapped({ isEarly: true });
    if (!element) return isDrop || this.clear();
    if (this.#isPicked(element))
      return this.#choose(this.#picked.filter((pick) => pick.element !== element));
    const step = this.#lit.get(element);
    if (!step) return this.#tapUnlit(element);
    if (step.completes) return this.table.play(step.completes);
    const picked = [...this.#picked, { ...step, element }];
    const made = this.#fitting(picked).filter(({ left, spare }) => !left.length && !spare);
    const isLast = step.part.kind === "place" || (isDrop && step.part.kind === "card");
    const isPlain = made.length === 1 && made[0].steps.length === made[0].parts.length;
    this.#choose(picked);
    if (isLast && isPlain && picked.length > 1) this.table.play(made[0]);
  }

  // Where nothing else is left to choose, a card is played by dragging it onto the felt.
  drop(node) {
    const [move, other] = this.ready;
    if (move && !other && !this.#lit.size && !this.targetAt(node)) this.table.play(move);
    else this.tap(node, { isDrop: true });
  }

  // What a finger on this node means: a card that can be used, or else its place.
  targetAt(node) {
    const card = node.closest(".cards li")?.querySelector(".card:not(.gap)");
    const group = this.mat.groups.find(({ element }) => element.contains(node));
    if (card?.matches(".lit, .picked")) return card;
    return group?.group.name || group?.element.matches(".lit, .picked") ? group.element : card;
  }

  #press(node) {
    this.tap(node);
    if (this.held.length && !this.wants.has("card"))
      this.mat.element.querySelector(".group.lit")?.focus();
  }

  #stepOf(part) {
    return { part, elements: this.mat.elementsOf(part) };
  }

  #faceOf(element) {
    return this.mat.cards.find((card) => card.element === element)?.face;
  }

  #isPicked(element) {
    return this.#picked.some((pick) => pick.element === element);
  }

  // The moves that have all these steps, each with those that are `left`, and any cards to `spare`.
  #fitting(picked = this.#picked) {
    return this.#choices.flatMap((choice) => {
      const left = [...choice.steps];
      let spare = 0;
      for (const { part, elements } of picked) {
        const index = left.findIndex((step) => step.elements[0] === elements[0]);
        if (index >= 0) left.splice(index, 1);
        else if (choice.takes_more && part.zone === choice.parts.at(-1).zone) spare += 1;
        else return [];
      }
      return [{ ...choice, left, spare }];
    });
  }

  // It takes the place of the last thing of its sort, or of all. Otherwise the rules say why not.
  #tapUnlit(element) {
    const card = this.mat.cards.find((one) => one.element === element);
    const { name } = this.mat.groups.find((one) => one.element.contains(element)).group;
    const pick = { ...this.#stepOf(card?.part ?? { kind: "place", text: name }), element };
    const others = this.#picked.filter(({ part }) => part.zone !== pick.part.zone);
    const text = (one) => textOf(this.#faceOf(one.element)?.text);
    const isSet = card && this.#picked.some((one) => text(one) === text(pick));
    const isOwn = card && element.closest(".hand.own, .playable");
    const tries = isSet ? [] : [[...others, pick], ...(card ? [[pick]] : [])];
    const isOpen = (picked) => this.#open(picked.slice(0, -1)).has(element);
    const fits = tries.find((picked) => this.#fitting(picked).length && isOpen(picked));
    if (fits) return this.#choose(fits);
    const meant = isSet ? [...this.#picked, pick] : isOwn ? [pick] : [...others, pick];
    element.classList.add("refused");
    element.onanimationend = () => element.classList.remove("refused");
    this.#ask(meant, ({ refusal }) => {
      const usual = card ? "That card cannot be used now" : "Choose a card that can go there first";
      [this.remark, this.isRefusal] = [refusal || usual, true];
    });
  }

  #choose(picked) {
    [this.#picked, this.remark, this.isRefusal, this.#unlisted] = [picked, "", false, null];
    this.#light();
    this.table.tapped();
    const open = this.#fitting().filter((choice) => choice.takes_more);
    const hasBoth = new Set(picked.map(({ part }) => part.zone)).size > 1;
    if (!open.length || !hasBoth || this.ready.length) return;
    this.#ask(picked, ({ refusal = "", move, outline }) => {
      [this.remark, this.#unlisted] = [refusal, move ? { ...outline, move } : null];
    });
  }

  // The answer counts only if nothing has been chosen meanwhile.
  async #ask(picked, hear) {
    const before = this.#picked;
    const answer = await this.table.check(picked.map(({ part }) => part));
    if (!answer || before !== this.#picked) return;
    hear(answer);
    this.table.tapped();
  }

  // Each element that could be chosen next, with its step. A place waits for its cards.
  #open(picked) {
    const open = new Map();
    for (const { left, takes_more: takesMore, parts } of this.#fitting(picked)) {
      const cards = left.filter(({ part }) => part.kind === "card");
      const more = this.mat.cards.filter(
        ({ part }) => takesMore && part.text && part.zone === parts.at(-1).zone,
      );
      const spare = more.filter(({ element }) => !open.has(element));
      const next = cards.length ? cards : left;
      for (const step of [...next, ...spare.map(({ part }) => this.#stepOf(part))])
        for (const element of step.elements) open.set(element, step);
    }
    for (const { element } of picked) open.delete(element);
    return open;
  }

  // Where a play names no place, its cards may still be laid on an empty one that is marked good.
  #landing() {
    const [move, other] = this.ready.filter(({ kind }) => kind === "play");
    if (!move || other || !this.isChoosing || move.parts.some(({ kind }) => kind !== "card"))
      return [];
    return this.mat.groups
      .filter(({ group }) => group.tone === "good" && group.name && !group.faces.length)
      .map(({ element }) => [element, { part: { kind: "place" }, completes: move }]);
  }

  #light() {
    this.#lit = new Map([...this.#landing(), ...this.#open(this.#picked)]);
    for (const { element: group, cards } of this.mat.groups) {
      for (const element of [group, ...cards.map((card) => card.element)]) {
        const [isLit, isPicked] = [this.#lit.has(element), this.#isPicked(element)];
        const still = element === group ? "group" : "img";
        element.classList.toggle("lit", isLit);
        element.classList.toggle("picked", isPicked);
        const asButton = { role: "button", tabindex: 0, "aria-pressed": `${isPicked}` };
        const asStill = { role: still, tabindex: null, "aria-pressed": null };
        setAttributes(element, isLit || isPicked ? asButton : asStill);
      }
    }
    const usesCards = this.#choices.some(({ steps }) => steps.length);
    this.mat.element.querySelector("#bands")?.classList.toggle("offering", usesCards);
    this.mat.showFigures(this.held.length === 1 ? this.#faceOf(this.held[0]) : null);
  }
}
