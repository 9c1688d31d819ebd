// The renderer: it draws a scene on the felt, for a live table and for a replay alike.

import {
  BACK,
  classesOf,
  drawBacks,
  drawCard,
  drawCardNotes,
  drawNote,
  kindsOf,
  spokenName,
  textOf,
} from "./cards.js";
import { classes, fill, make } from "./dom.js";
import { planTravel } from "./travel.js";

// Card widths in pixels. Below each step of tightness the table gives up something: see mat.css.
const WIDEST = 104;
const FINGER = 38;
const STEPS = [
  ["", 56],
  ["tight", 40],
  ["tight tighter", 30],
  ["tight tighter tightest", 20],
];
const GAP = { text: "" };
const SEAT_COLOURS = 6;

const isPlainBack = (face) => face.text === BACK && Object.keys(face).length === 1;
const isA = (kind, thing) => kindsOf(thing).includes(kind);
export const seatClass = (seat) => `.colour${(seat - 1) % SEAT_COLOURS}`;

export class Mat {
  #size = null;
  #isSteady = false;
  element = make("main#mat", { "aria-label": "The table" });

  // What is drawn: [{ group, element, cards }]. Each card is { face, part, element, isPiled }.
  groups = [];

  constructor() {
    new ResizeObserver(() => this.fit()).observe(this.element, { box: "border-box" });
    addEventListener("resize", () => this.forgetSize());
  }

  get cards() {
    return this.groups.flatMap(({ cards }) => cards);
  }

  // With `travel`, the scene follows the one that is drawn now, and its cards fly into place.
  // If `steady`, no card grows, and one that has left the viewer's hand leaves a gap.
  draw(scene, { travel = false, steady = false } = {}) {
    const hand = this.groups.find(({ element }) => element.matches(".hand.own"))?.group;
    const kept = (group) =>
      steady && group.zone === hand?.zone && hand ? withGaps(group, hand) : group;
    this.#isSteady = steady;
    const land = travel && planTravel(this, scene.trips ?? []);
    let number = 0;
    const bands = scene.bands.map((band) =>
      band.map((group) => drawGroup(kept(group), number++, scene)),
    );
    this.groups = bands.flat();
    const isOthers = (band) => band.every(({ element }) => element.matches(".hand:not(.own)"));
    const seats = scene.you || scene.names.length !== 2 ? bands.filter(isOthers) : [];
    const said = (kind) => scene.status.filter((note) => isA(kind, note)).map(textOf);
    const goals = [...said("lead"), scene.goal, ...said("goal")];
    const rest = bands.filter((band) => !seats.includes(band));
    fill(
      this.element,
      goals.some(Boolean) && make("p#goal", goals.filter(Boolean).join(" ")),
      make(
        "div#bands",
        seats.map((band) => drawBand(band, scene, band.length > 2 ? ".seats" : ".seats.few")),
        this.#drawStatus(scene),
        rest.map((band) => drawBand(band, scene)),
      ),
    );
    this.#tuckAway();
    if (!land) return;
    this.fit();
    land();
  }

  // What shows a part of a move's outline. Equal cards all do.
  elementsOf({ kind, text, zone }) {
    const isIt = {
      card: ({ part }) => part.text === text && part.zone === zone,
      place: ({ group }) => group.name === text || group.zone === text,
      seat: ({ group }) => isA("hand", group) && String(group.seat) === text,
    }[kind];
    const things = isIt ? (kind === "card" ? this.cards : this.groups) : [];
    return things.filter((thing) => isIt(thing)).map(({ element }) => element);
  }

  handOf(seat) {
    return this.elementsOf({ kind: "seat", text: `${seat}` })[0];
  }

  // Where the cards of a zone come from and go to, if they are not drawn one by one.
  anchorOf(zone) {
    const isIt = ({ group, element }) => group.zone === zone && element.isConnected;
    const group = this.groups.find(isIt)?.element;
    const note = this.element.querySelector(`[data-zone="${CSS.escape(zone)}"]`);
    return group?.querySelector(".backs") ?? group ?? note;
  }

  // Shows on each place what a card's notes say of it, such as the size of the jump.
  showFigures(face) {
    for (const figure of this.element.querySelectorAll(".figure")) figure.remove();
    for (const { text, place, kind } of face?.notes?.filter((note) => note.place) ?? []) {
      const [group] = this.elementsOf({ kind: "place", text: place });
      const figure = make(kind === "gain" ? "span.figure.gain" : "span.figure", text);
      group?.querySelector(".cards li").append(figure);
    }
  }

  forgetSize() {
    this.#size = null;
    this.fit();
  }

  // Cards keep their size while the table fits, unless they could be much larger.
  fit() {
    if (!this.element.isConnected) return;
    this.element.classList.remove("overfull");
    this.element.style.setProperty("--room", `${this.element.clientWidth - 24}px`);
    const widest = Math.min(WIDEST, this.element.clientWidth / 5);
    if (this.#size) {
      const [step, width] = this.#size;
      const roomier = step ? [step - 1, STEPS[step - 1][1] * 1.2] : [0, width * 1.2];
      const mayGrow = !this.#isSteady && roomier[1] <= widest && this.#fits(...roomier);
      if (!mayGrow && this.#fits(step, width)) return;
    }
    let step = STEPS.findIndex(([, least], number) => this.#fits(number, least));
    if (step < 0) step = STEPS.length - 1;
    let [low, high] = [STEPS[step][1], widest];
    while (high - low > 2) {
      const middle = Math.round((low + high) / 2);
      if (this.#fits(step, middle)) low = middle;
      else high = middle;
    }
    this.#size = [step, low];
    this.element.classList.toggle("overfull", !this.#fits(step, low));
  }

  // A long line of cards closes up, as far as a finger allows, before it takes another line.
  #fits(step, width) {
    const mat = this.element;
    mat.className = STEPS[step][0];
    mat.style.setProperty("--card-width", `${width}px`);
    const room = Number.parseFloat(mat.style.getPropertyValue("--room"));
    for (const { element, slots } of this.groups) {
      const least = element.matches(".own") && step < 3 ? FINGER : Math.min(width, FINGER);
      const lines = Math.ceil(slots / Math.max(Math.floor(room / (least + 3)), 1));
      element.style.setProperty("--across", Math.ceil(slots / lines) || 1);
    }
    // Scroll sizes would count a card that is in flight.
    const bottom = mat.querySelector("#bands")?.getBoundingClientRect().bottom + mat.scrollTop || 0;
    const margin = Number.parseFloat(getComputedStyle(mat).paddingBottom);
    const isNarrow = this.groups.every(({ element }) => element.offsetWidth <= room + 16);
    return isNarrow && bottom + margin <= mat.getBoundingClientRect().bottom + 0.1;
  }

  // A variant's zone lies beside its owner's hand. One that shows no card is only a note.
  #tuckAway() {
    for (const { group, element, cards } of this.groups.filter((one) => isA("added", one.group))) {
      const hand = this.handOf(group.seat);
      const band = element.parentElement;
      if (isA("unseen", group) && (hand || !group.seat)) {
        const { title, zone, faces } = group;
        const name = hand ? textOf(title).split("'s ").at(-1) : textOf(title);
        const note = { text: faces[1] ? `${name}: ${faces.length}` : name, kind: "deck", zone };
        const list = hand?.querySelector(".badges") ?? this.element.querySelector("#status");
        list.append(drawNote(hand ? "span" : "li", note));
        element.remove();
      } else if (hand?.matches(".own") && cards.length) hand.before(element);
      if (!band.hasChildNodes()) band.remove();
    }
  }

  // A number for each seat stands beside its name, and a team's mark too, where hands are drawn.
  #drawStatus({ status, played, names }) {
    const hands = names.map((_, n) => this.handOf(n + 1));
    const hasHands = hands.every(Boolean);
    const facts = status.map((note) => {
      if (isA("goal", note) || isA("lead", note) || (isA("teams", note) && hasHands)) return null;
      if (!note.seats) return drawNote("li", note);
      const each = note.seats.map((value, n) => `${names[n]} ${value}`);
      if (!hasHands) return drawNote("li", `${note.text}: ${each.join(", ")}`);
      note.seats.forEach((value, n) => {
        const score = drawNote("span.score", `${note.text}: ${value}`);
        hands[n].querySelector(".badges").append(score);
      });
    });
    const swept = played && make("li.played", played.title, played.faces.map(drawCard));
    return make("ul#status", facts, swept);
  }
}

// The cards that are left keep their places, unless another has come.
function withGaps(group, former) {
  const left = [...group.faces];
  const nameOf = (face) => face && (face.card ?? textOf(face.text));
  const faces = former.faces.map((face) => (nameOf(face) === nameOf(left[0]) ? left.shift() : GAP));
  return left.length ? group : { ...group, faces };
}

// What belongs to the seats lies in the order of play, from the viewer's neighbour on.
function drawBand(band, { you = 0, names }, marks = "") {
  const distance = ({ group }) => (group.seat - you - 1 + names.length) % names.length;
  const isRound = band.every(({ group }) => group.seat);
  const groups = isRound ? [...band].sort((a, b) => distance(a) - distance(b)) : band;
  const isOwn = band.some(({ element }) => element.matches(".hand.own"));
  const elements = groups.map(({ element }) => element);
  return make(`div.band${marks}${classes({ near: isOwn })}`, elements);
}

function drawGroup(group, number, scene) {
  // Backs are counted, unless the place of each matters.
  const inPlace = group.columns || group.faces.some((f) => f.text === BACK && !isPlainBack(f));
  const shown = group.faces.filter((face) => inPlace || !isPlainBack(face));
  const cards = shown.map((face) => ({
    face,
    element: drawCard(face),
    part: { kind: "card", text: face.card ?? textOf(face.text), zone: group.zone ?? `#${number}` },
    isPiled: isA("pile", group),
  }));
  const backs = group.faces.length - shown.length;
  const [count, of] = group.title.tally ?? [];
  const least = isA("slots", group) ? Math.min(of, 8) : group.name && !backs ? 1 : 0;
  const slots = Math.max(shown.length, least);
  const gaps = Array.from({ length: slots - shown.length }, () => make("li", make("div.card.gap")));
  const list = make(
    `ul.cards${classes({ grid: group.columns })}`,
    { style: { "--columns": group.columns } },
    cards.map(({ face, element }) => make("li", element, drawCardNotes(face))),
    gaps,
    backs > 0 && make("li", drawBacks(backs)),
  );
  const marks = {
    [slots > 1 ? "spread" : slots ? "place" : "closed"]: true,
    own: group.seat && group.seat === scene.you,
    plaque: isA("hand", group) && group.seat !== scene.you && (scene.you || !slots),
    moves: isA("hand", group) && scene.movers?.includes(group.seat),
    changed: cards.some(({ face }) => face.new),
    [`seat${group.seat}${seatClass(group.seat)}`]: group.seat,
  };
  const title = textOf(group.title);
  const notes = (group.notes ?? []).map((note) => drawNote("p", note));
  const element = make(
    `div.group${classes(marks)}${classesOf(group)}`,
    { role: "group", "aria-label": title, "aria-description": group.name && contentsOf(group) },
    make("div.heading", title && make("h2", title), isA("hand", group) && drawBadges(group, scene)),
    list.hasChildNodes() && list,
    notes.length > 0 && make("div.notes", notes),
  );
  if (of) element.style.setProperty("--done", count / of);
  if (group.name || group.zone) element.dataset.place = group.name ?? group.zone;
  for (const card of cards) card.element.dataset.card = `${card.part.zone} ${card.part.text}`;
  return { group, element, cards, slots: group.columns || slots };
}

// A live table gives each seat a tag, such as "bot".
function drawBadges({ seat }, { teams, tags = [], you }) {
  const team = teams?.[seat - 1];
  const side = you && seat !== you ? (team === teams?.[you - 1] ? "partner" : "rival") : "";
  return make(
    "div.badges",
    tags[seat - 1] && make("span.tag", tags[seat - 1]),
    team && seat !== you && make(`span.team.${side || "side"}`, side || `team ${team}`),
  );
}

// A screen reader does not look inside a place while it is a button.
const contentsOf = ({ faces, notes = [] }) =>
  [...faces.map(spokenName), ...notes.map(textOf)].join(", ");
