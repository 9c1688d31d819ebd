// The renderer: it draws a scene on the felt, for a live table and for a replay alike.

import { fill, make } from "./dom.js";

const BACK = "?";
const MOST_NOTES = 4;
const MOST_BACKS = 5;
const TONES = new Set(["good", "bad", "warm", "cool", "faint"]);
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const COLOURS = new Set(["red", "yellow", "green", "blue", "purple", "orange", "white", "grey"]);

// Card widths in pixels. Below each step of tightness the table gives up something: see mat.css.
const WIDEST = 84;
const STEPS = [
  ["", 46],
  ["tight", 34],
  ["tight tighter", 30],
  ["tight tighter tightest", 20],
];

const toneOf = (thing) => (TONES.has(thing.tone) ? `.${thing.tone}` : "");
const isPlainBack = (face) => face.text === BACK && Object.keys(face).length === 1;

export class Mat {
  #status = make("ul#status");
  #bands = make("div#bands");
  #size = null;
  element = make("main#mat", { "aria-label": "The table" }, this.#status, this.#bands);

  // Each drawn group and card, with its element: [{ group, element, cards: [{ face, element }] }].
  groups = [];

  constructor() {
    new ResizeObserver(() => this.fit()).observe(this.element, { box: "border-box" });
    addEventListener("resize", () => this.forgetSize());
  }

  draw({ status, bands, played }) {
    const drawn = bands.map((band) => band.map(drawGroup));
    this.groups = drawn.flat();
    const swept = played && make("li.played", played.title, played.faces.map(drawCard));
    fill(
      this.#status,
      status.map((fact) => make("li", fact)),
      swept,
    );
    fill(
      this.#bands,
      drawn.map((band) =>
        make(
          "div.band",
          band.map((group) => group.element),
        ),
      ),
    );
  }

  // What shows a part of a move's outline. Equal cards all do.
  elementsOf({ kind, text, zone }) {
    const groups = this.groups.filter(({ group }, number) => {
      if (kind === "place") return group.name === text || group.zone === text;
      return kind === "card" && (group.zone ?? `#${number}`) === zone;
    });
    if (kind === "place") return groups.map(({ element }) => element);
    const cards = groups.flatMap(({ cards }) => cards);
    return cards.filter(({ face }) => (face.card ?? face.text) === text).map((c) => c.element);
  }

  forgetSize() {
    this.#size = null;
    this.fit();
  }

  // Cards keep their size while the table fits, unless they could be much larger.
  fit() {
    if (!this.element.isConnected) return;
    if (this.#size) {
      const [step, width] = this.#size;
      const roomier = step ? [step - 1, STEPS[step - 1][1] * 1.2] : [0, width * 1.2];
      if ((roomier[1] > WIDEST || !this.#fits(...roomier)) && this.#fits(step, width)) return;
    }
    let step = STEPS.findIndex(([, least], number) => this.#fits(number, least));
    if (step < 0) step = STEPS.length - 1;
    let [low, high] = [STEPS[step][1], WIDEST];
    while (high - low > 2) {
      const middle = Math.round((low + high) / 2);
      if (this.#fits(step, middle)) low = middle;
      else high = middle;
    }
    this.#size = [step, low];
    this.#fits(step, low);
  }

  #fits(step, width) {
    const mat = this.element;
    mat.className = STEPS[step][0];
    mat.style.setProperty("--card-width", `${width}px`);
    return mat.scrollHeight <= mat.clientHeight && mat.scrollWidth <= mat.clientWidth;
  }
}

function drawGroup(group) {
  // Backs are counted, unless the place of each matters.
  const inPlace = group.columns || group.faces.some((f) => f.text === BACK && !isPlainBack(f));
  const shown = group.faces.filter((face) => inPlace || !isPlainBack(face));
  const cards = shown.map((face) => ({ face, element: drawCard(face) }));
  const backs = group.faces.length - shown.length;
  const list = make(
    `ul.cards${group.columns ? ".grid" : ""}`,
    cards.map(({ face, element }) => make("li", element, drawNotes(face))),
    backs > 0 && drawBacks(backs),
  );
  if (group.columns) list.style.setProperty("--columns", group.columns);
  const kind = shown.length > 1 ? ".spread" : shown.length || group.name ? ".place" : ".closed";
  const element = make(
    `div.group${kind}${toneOf(group)}`,
    {
      role: "group",
      "aria-label": group.title,
      "aria-description": group.name && contentsOf(group),
    },
    group.title && make("h2", group.title),
    group.faces.length ? list : group.name && make("div.cards", make("div.card.gap")),
    group.notes?.map((note) => make("p", note)),
  );
  return { group, element, cards };
}

// A screen reader does not look inside a place while it is a button.
const contentsOf = ({ faces, notes = [] }) =>
  [...faces.map(({ text }) => text), ...notes].join(", ");

function drawCard(face) {
  const kind = { [BACK]: ".back", "": ".gap" }[face.text];
  const suit = !face.foot && SUITS[/^(?:[2-9TJQKA]|10)([CDHS])$/.exec(face.text)?.[1]];
  const marks = [
    typeof kind === "string" && kind,
    toneOf(face),
    COLOURS.has(face.foot) && `.${face.foot}`,
    suit && (/[DH]$/.test(face.text) ? ".suited.rouge" : ".suited"),
    face.new && ".new",
    face.guess && ".guess",
    face.text.length > 2
      ? face.text.length > 4
        ? ".wordy"
        : ".long"
      : /[A-Z]/.test(face.text) && ".lettered",
  ];
  const words = [
    face.text === BACK ? "face down" : face.text || "empty",
    face.foot,
    face.guess && "a guess",
  ];
  return make(
    `div.card${marks.filter(Boolean).join("")}`,
    { role: "img", "aria-label": words.filter(Boolean).join(" / ") },
    face.text !== BACK && make("b", face.text),
    suit && make("i", suit),
    face.foot && make(face.foot.length > 3 ? "i.wordy" : "i", face.foot),
  );
}

function drawNotes({ notes = [], guess }) {
  if (guess) return make("small", "a guess");
  const shown = notes.length > MOST_NOTES ? [...notes.slice(0, MOST_NOTES - 1), "…"] : notes;
  return shown.map((note) => make("small", note));
}

function drawBacks(count) {
  const fan = Array.from({ length: Math.min(count, MOST_BACKS) }, () => make("span"));
  fan.at(-1).append(count);
  return make("li", make("div.backs", { role: "img", "aria-label": `${count} face down` }, fan));
}
