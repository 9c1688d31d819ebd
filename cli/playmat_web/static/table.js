// A live table, as one seat or an onlooker sees it.

import { button, byId, fill, hasModifier, iconButton, listed, make } from "./dom.js";
import { Mat } from "./mat.js";
import { openHint, openKeyboard, openMenu, openRules, openTalk, replayLink } from "./panels.js";
import { Picker, labelOf } from "./picker.js";
import { Line, asSentence } from "./server.js";
import { SHAPES, closeSheet, drawEnding, variantLine } from "./sheets.js";
import { announce, drawSeats, drawStory, speak } from "./telling.js";

const DOUBLE_TAP = 350; // In milliseconds.
const TOOLS = [
  [
    "undo",
    "Take back your last move",
    "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    () => table.askToUndo(),
  ],
  ["talk", "Talk", "M5 5h14v11h-8l-4 4v-4H5z", () => openTalk(table)],
  [
    "hint",
    "Hint",
    "M9.5 20h5M9.5 16.5c0-2.5-3-3.5-3-7a5.5 5.5 0 0 1 11 0c0 3.5-3 4.5-3 7z",
    () => openHint(table),
  ],
  [
    "type",
    "Type a move (/)",
    "M3 7h18v11H3zM7 11h.1M10.3 11h.1M13.6 11h.1M17 11h.1M8 14.5h8",
    () => openKeyboard(table),
  ],
];

class LiveTable {
  about = null; // The welcome, which says what is played and who we are.
  now = null; // The latest state.
  #mat = new Mat();
  #picker = new Picker(
    this.#mat,
    (move) => this.tapMove(move),
    () => this.#drawDock(),
  );
  #isOnline = false;
  #isSending = false;
  #lastMove = { text: "", at: 0 };
  #drawn = "";
  #trouble = "";

  constructor() {
    const toggleStory = () =>
      byId("list").setAttribute("aria-expanded", byId("app").classList.toggle("storied"));
    const app = make(
      "div#app.live",
      make(
        "header",
        make("div", make("h1", "Playmat"), make("small#variant")),
        iconButton("list", "Moves so far", SHAPES.story, toggleStory),
        iconButton("rules", "Rules", SHAPES.rules, () => openRules(this)),
        iconButton("menu", "Your seat", "M12 4a4 4 0 1 0 .01 0M4.5 20c1-6.5 14-6.5 15 0", () =>
          openMenu(this),
        ),
      ),
      make("ul#seats", { "aria-label": "Seats" }),
      this.#mat.element,
      make(
        "section#dock",
        { "aria-label": "Your move" },
        make("div#ending"),
        make("div#news", { tabindex: 0, role: "group", "aria-label": "Since your last move" }),
        make(
          "div#turn",
          make("p#prompt", { tabindex: -1 }, "Connecting…"),
          make(
            "div#tools",
            { hidden: "" },
            TOOLS.map((tool) => iconButton(...tool)),
          ),
        ),
        make("div#actions"),
      ),
      make("nav#story", { "aria-label": "Moves so far", tabindex: 0 }, make("ol#moves")),
      make("div#spoken", { role: "log" }),
    );
    document.body.prepend(app);
    document.onkeydown = (event) => this.#press(event);
    this.line = new Line(this);
  }

  get you() {
    return this.about.you;
  }

  get isSeated() {
    return this.now?.seats[this.you - 1]?.player === "human";
  }

  nameOf = (seat) => this.now.seats[seat - 1].name;

  // What the server says

  async welcome(about) {
    this.about = about;
    this.#isOnline = true;
    this.#trouble = "";
    fill(document.querySelector("h1"), about.title);
    this.rules ??= await this.line.ask("about").catch(() => null);
    if (this.rules) fill(byId("variant"), variantLine(this.rules, about.variants));
  }

  state(now) {
    const before = this.now;
    this.now = now;
    if (before?.version !== now.version) this.#trouble = "";
    if (before && before.number !== now.number) closeSheet();
    this.#keepingFocus(() => {
      drawSeats(now, this.you);
      drawStory(now, before);
      this.#drawMat(before);
      fill(byId("ending"), now.ending && drawEnding(now.ending));
      fill(
        byId("news"),
        make(
          "div",
          now.news.map((line) => make("p", line)),
        ),
      );
      this.#drawDock();
    });
    document.title = `${now.legal.length ? "● Your move · " : ""}${this.about.title}`;
    announce(now, before);
  }

  trouble({ message }) {
    this.#trouble = asSentence(message);
    speak(this.#trouble);
    if (this.now) this.#drawDock();
    else fill(byId("prompt"), this.#trouble);
  }

  offline() {
    this.#isOnline = false;
    this.#drawn = "";
    if (!this.now) return;
    this.#picker.offer([], [], { keep: false });
    this.#drawDock();
  }

  // What we ask of it

  async play(text) {
    this.#isSending = true;
    try {
      await this.line.ask("move", { text, version: this.now.version });
    } finally {
      this.#isSending = false;
    }
  }

  // The second half of a double tap may land after the answer to the first, on the same button.
  tapMove(text) {
    const isRepeat =
      text === this.#lastMove.text && performance.now() - this.#lastMove.at < DOUBLE_TAP;
    if (this.#isSending || isRepeat) return this.#picker.clear();
    this.#lastMove = { text, at: performance.now() };
    this.play(text).catch((error) => {
      this.#picker.clear();
      this.trouble(error);
    });
  }

  send(type, details) {
    return this.line.ask(type, details).catch((error) => this.trouble(error));
  }

  askToUndo() {
    this.send("undo", { version: this.now.version });
  }

  #press(event) {
    if (hasModifier(event) || document.querySelector("dialog") || !this.isSeated) return;
    if (event.key === "Escape") this.#keepingFocus(() => this.#picker.clear());
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) {
      const choices = [...document.querySelectorAll("#mat [tabindex], #actions button")];
      choices.at((choices.indexOf(document.activeElement) + step) % choices.length)?.focus();
    } else if (event.key === "/") {
      event.preventDefault();
      openKeyboard(this);
    }
  }

  // Drawing

  #keepingFocus(redraw) {
    const focused = document.activeElement;
    const label = focused.closest("#mat, #actions") && labelOf(focused) + focused.textContent;
    redraw();
    if (!label || document.activeElement === focused) return;
    const choices = [...document.querySelectorAll("#mat [tabindex], #actions button")];
    const same = choices.find((element) => labelOf(element) + element.textContent === label);
    (same ?? byId("prompt")).focus({ preventScroll: true });
  }

  // It is drawn only when it has changed, so that a tap is not lost to somebody's coming or going.
  #drawMat(before) {
    const { scene, legal, outlines, version } = this.now;
    const content = JSON.stringify([scene, legal, version]);
    if (content === this.#drawn) return;
    this.#drawn = content;
    this.#mat.draw(scene);
    const stillChoosing = before?.version === version || String(before?.legal) === String(legal);
    this.#picker.offer(legal, outlines, { keep: stillChoosing && !this.#isSending });
  }

  #drawDock() {
    const { legal, phrases, ending, moves, undo } = this.now;
    const [words, buttons] = this.#standing();
    fill(byId("prompt"), this.#trouble || words).classList.toggle("trouble", this.#trouble !== "");
    this.#keepingFocus(() => fill(byId("actions"), buttons));
    byId("app").classList.toggle("yours", this.#isOnline && legal.length > 0);
    byId("app").classList.toggle("over", ending !== null);
    byId("app").dataset.version = this.now.version;
    byId("menu").hidden = !this.you;
    byId("tools").hidden = !this.isSeated || ending !== null || !this.#isOnline;
    byId("undo").disabled = !moves || undo !== null;
    byId("talk").hidden = !phrases.length;
    byId("hint").hidden = !this.about.hints;
    this.#mat.fit();
  }

  // What to say about the table, and the buttons that go with that.
  #standing() {
    const { legal, to_move: movers, undo, problem, ending } = this.now;
    const pill = (label, type, marks = "", details = {}) =>
      button(label, () => this.send(type, details), `.pill${marks}`);
    const answer = (label, type, marks) => pill(label, type, marks, { wish: undo.wish });
    if (!this.#isOnline) return ["The connection is lost. Trying again…", []];
    if (ending) return this.#afterwards();
    if (undo && this.isSeated && !undo.agreed.includes(this.you)) {
      const answers = [answer("Allow it", "allow", ".primary"), answer("No", "keep")];
      return [`${this.nameOf(undo.seat)} asks to take back a move.`, answers];
    }
    if (undo) {
      const waiting = `Waiting for ${this.#peopleBut(undo.agreed)} to allow an undo.`;
      return [waiting, [this.isSeated && answer("Play on instead", "keep")]];
    }
    if (this.you && !this.isSeated)
      return ["A bot has your seat.", [pill("Take it back", "sit", ".primary")]];
    if (!legal.length) return [problem || `Waiting for ${listed(movers.map(this.nameOf))}…`, []];
    const { wants, isChoosing } = this.#picker;
    const buttons = this.#picker.buttons();
    const advice = wants.length ? `Tap a lit ${wants.join(" or ")}.` : "";
    if (!isChoosing) return [[make("b", "Your move."), " ", advice], buttons];
    const cancel = button("Cancel", () => this.#picker.clear(), ".pill.quiet");
    return [buttons.length ? make("b", "Your move.") : advice, [...buttons, cancel]];
  }

  #afterwards() {
    const { rematch } = this.now;
    const hasAsked = rematch.includes(this.you);
    const wish = rematch.length > 0 && `${listed(rematch.map(this.nameOf))} would play again.`;
    return [
      hasAsked ? `Waiting for ${this.#peopleBut(rematch)} to play again.` : wish,
      [
        make("a.pill", { href: replayLink(this) }, "Replay"),
        make("a.pill", { href: `${replayLink(this)}&review=1` }, "Review"),
        this.you > 0 && !hasAsked && button("Rematch", () => this.send("rematch"), ".pill.primary"),
      ],
    ];
  }

  #peopleBut(seats) {
    const others = this.now.seats.filter(
      ({ player }, index) => player === "human" && !seats.includes(index + 1),
    );
    return listed(others.map(({ name }) => name));
  }
}

const table = new LiveTable();
