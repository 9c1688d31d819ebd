// A game that can be stepped through, as any seat saw it. page.py says what the data holds.

import { readAddress, writeAddress } from "./address.js";
import { changed } from "./changes.js";
import { button, byId, fill, hasModifier, icon, iconButton, listed, make } from "./dom.js";
import { Mat } from "./mat.js";
import { drawReview } from "./review.js";
import {
  SHAPES,
  closeSheet,
  drawEnding,
  drawRules,
  drawStep,
  openSheet,
  variantLine,
} from "./sheets.js";

const MILLISECONDS_PER_MOVE = 900;
const ONLOOKER = 0;
const PLAY_SHAPE = "M8 5.5v13l11-6.5z";
const PAUSE_SHAPE = "M7 6h2v12H7zM15 6h2v12h-2z";

// `extras` may have `review`, which fetches one, and more `buttons` for the header.
export function showReplay(data, extras = {}) {
  return new Replay(data, extras);
}

class Replay {
  #mat = new Mat();
  #scenes = new Map();
  #position = 0;
  #view = null;
  #timer = null;

  constructor(data, { review, buttons = [] }) {
    this.data = data;
    this.last = data.turns.length - 1;
    this.views = data.views.filter((view) => view.seat !== ONLOOKER);
    this.getReview = data.review ? async () => data.review : review;
    this.controls = [
      ["first", "First position (Home)", "M7 6v12M17 6l-6 6 6 6", "Home", () => this.go(0)],
      [
        "turn-back",
        "Back a turn (Up)",
        "M12 6l-6 6 6 6M19 6l-6 6 6 6",
        "ArrowUp",
        () => this.#goATurn(-1),
      ],
      [
        "back",
        "Back a move (Left)",
        "M15 6l-6 6 6 6",
        "ArrowLeft",
        () => this.go(this.#position - 1),
      ],
      ["play", "Play (Space)", PLAY_SHAPE, " ", () => this.#playOrPause()],
      [
        "forward",
        "On a move (Right)",
        "M9 6l6 6-6 6",
        "ArrowRight",
        () => this.go(this.#position + 1),
      ],
      [
        "turn-forward",
        "On a turn (Down)",
        "M12 6l6 6-6 6M5 6l6 6-6 6",
        "ArrowDown",
        () => this.#goATurn(1),
      ],
      ["last", "Last position (End)", "M17 6v12M7 6l6 6-6 6", "End", () => this.go(this.last)],
    ];
    this.#build(buttons);
    this.#listenToKeys();
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  go(moves) {
    this.#pause();
    this.#position = Math.max(0, Math.min(moves, this.last));
    this.#show();
  }

  async showReview() {
    const sheet = openSheet(
      "Review",
      make("p.waiting", "Playing the game again, many times over…"),
    );
    const go = (moves) => {
      closeSheet();
      this.go(moves);
    };
    try {
      fill(sheet, drawReview(await this.getReview(), this.data.names, go));
    } catch (error) {
      fill(sheet, make("p", `There is no review: ${error.message}.`));
    }
  }

  #build(buttons) {
    const { title, summary, about, names } = this.data;
    const seatName = ({ seat }) => (seat === null ? "All hands" : names[seat - 1]);
    const label = (view) =>
      this.views.length > 1 ? seatName(view) : `As ${seatName(view)} saw it`;
    const timeline = { type: "range", min: 0, max: this.last, "aria-label": "Timeline" };
    const toggleStory = () => {
      byId("list").setAttribute("aria-expanded", byId("app").classList.toggle("storied"));
      this.#markMove();
    };
    const app = make(
      "div#app",
      make(
        "header",
        make(
          "div",
          make("h1", title),
          make("p.summary", summary),
          make("small", variantLine(about)),
        ),
        buttons,
        this.getReview && iconButton("review", "Review", SHAPES.review, () => this.showReview()),
        iconButton("list", "Moves", SHAPES.story, toggleStory),
        iconButton("rules", "Rules", SHAPES.rules, () => openSheet("Rules", drawRules(about))),
      ),
      make(
        "div#seats",
        { role: "group", "aria-label": "Whose view to show (S)" },
        this.views.map((view) => button(label(view), () => this.#lookAs(view))),
      ),
      this.#mat.element,
      make(
        "section#dock",
        { "aria-label": "Playback" },
        make("div#caption", { "aria-live": "polite" }),
        make("p#counter"),
        make("input#timeline", {
          ...timeline,
          oninput: (event) => this.go(Number(event.target.value)),
        }),
        make(
          "div#buttons",
          this.controls.map(([id, name, shape, , act]) => iconButton(id, name, shape, act)),
        ),
      ),
      make("nav#story", { "aria-label": "Moves" }, make("ol#moves")),
    );
    document.body.prepend(app);
  }

  // Space plays or pauses wherever the focus is. Enter presses a button.
  #listenToKeys() {
    const nextView = () =>
      this.#lookAs(this.views[(this.views.indexOf(this.#view) + 1) % this.views.length]);
    const keys = new Map([
      ["s", nextView],
      ["S", nextView],
      ...this.controls.map((row) => row.slice(3)),
    ]);
    const isOurs = (event) =>
      keys.has(event.key) && !hasModifier(event) && !document.querySelector("dialog");
    document.onkeyup = (event) => void (isOurs(event) && event.preventDefault());
    document.onkeydown = (event) => {
      if (!isOurs(event)) return;
      event.preventDefault();
      keys.get(event.key)();
    };
  }

  #followAddress() {
    const address = readAddress();
    const moves = Number.parseInt(address.get("move"), 10);
    this.#position = Math.max(
      0,
      Math.min(Number.isNaN(moves) ? (this.data.start ?? 0) : moves, this.last),
    );
    this.#lookAs(
      this.views.find(({ seat }) => String(seat) === address.get("seat")) ?? this.views[0],
    );
  }

  #lookAs(view) {
    this.#view = view;
    this.views.forEach((other, index) => {
      byId("seats").children[index].setAttribute("aria-pressed", other === view);
    });
    const { turns } = this.data;
    const rows = turns.map((_, moves) => {
      const step = button(drawStep(moves, ...this.#told(moves)), () => this.go(moves), ".step");
      step.tabIndex = -1;
      return make(
        moves === 1 || (moves && turns[moves - 1] !== turns[moves - 2]) ? "li.turn" : "li",
        step,
      );
    });
    fill(byId("moves"), rows);
    this.#show();
    this.#mat.forgetSize();
  }

  #told(moves) {
    return this.#view.story[moves] ?? this.data.story[moves];
  }

  #sceneOf(view, moves) {
    if (!this.#scenes.has(view)) {
      let scene = {};
      const rebuilt = Object.entries(view.scenes).map(([at, how]) => [
        at,
        (scene = changed(scene, how)),
      ]);
      this.#scenes.set(view, Object.fromEntries(rebuilt));
    }
    const scene = this.#scenes.get(view)[moves];
    if (scene) return scene;
    const open = this.#sceneOf(
      this.data.views.find(({ seat }) => seat === ONLOOKER),
      moves,
    );
    const note = `${this.data.names[view.seat - 1]}'s cards show on that seat's turns`;
    return { ...open, status: [...open.status, note] };
  }

  #show() {
    const position = this.#position;
    const [events, talk] = this.#told(position);
    const [headline, ...rest] = position ? events : ["The game begins.", ...events];
    const movers = this.data.movers[position].map((seat) => this.data.names[seat - 1]);
    const count = `Move ${position} of ${this.last}`;
    fill(
      byId("caption"),
      position === this.last && this.#view.ending && drawEnding(this.#view.ending),
      make("p", make("strong", headline), " ", rest.join(" "), " ", make("em", talk.join(" "))),
    );
    fill(
      byId("counter"),
      make("b", count),
      make("span", movers.length ? `${listed(movers)} to move` : "game over"),
    );
    byId("timeline").value = position;
    byId("timeline").setAttribute("aria-valuetext", count);
    byId("timeline").style.setProperty("--done", `${(100 * position) / (this.last || 1)}%`);
    byId("play").setAttribute("aria-label", this.#timer ? "Pause (Space)" : "Play (Space)");
    fill(byId("play"), icon(this.#timer ? PAUSE_SHAPE : PLAY_SHAPE));
    this.#mat.draw(this.#sceneOf(this.#view, position));
    this.#mat.fit();
    this.#markMove();
    writeAddress({ move: position, seat: this.#view.seat });
  }

  #markMove() {
    const list = byId("moves");
    const former = list.querySelector("[aria-current]");
    const current = list.children[this.#position].firstChild;
    former?.removeAttribute("aria-current");
    former?.setAttribute("tabindex", -1);
    current.setAttribute("aria-current", "step");
    current.tabIndex = 0;
    if (document.activeElement === former) current.focus({ preventScroll: true });
    const top = current.offsetTop - list.scrollTop;
    if (top < 0 || top + current.offsetHeight > list.clientHeight) {
      list.scrollTop = current.offsetTop - list.clientHeight / 3;
    }
  }

  // To the first position of the next turn, or of the turn before this position.
  #goATurn(step) {
    const { turns } = this.data;
    let moves = this.#position + step;
    while (moves > 0 && moves < this.last && turns[moves] === turns[moves - 1]) moves += step;
    this.go(moves);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = null;
  }

  #playOrPause() {
    if (this.#timer || !this.last) return this.go(this.#position);
    if (this.#position === this.last) this.#position = 0;
    this.#timer = setInterval(() => {
      this.#position += 1;
      if (this.#position >= this.last) this.go(this.last);
      else this.#show();
    }, MILLISECONDS_PER_MOVE);
    this.#show();
  }
}
