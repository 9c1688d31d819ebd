// A game that can be stepped through, as any seat saw it. page.py says what the data holds.

import { readAddress, writeAddress } from "./address.js";
import { wear } from "./cards.js";
import { CONTROLS, PAUSE_SHAPE, PLAY_SHAPE, buildPage } from "./controls.js";
import { button, byId, classes, fill, hasModifier, icon, listed, make } from "./dom.js";
import { Mat } from "./mat.js";
import { drawAdvice, drawReview, markMoves } from "./review.js";
import { drawEnding, drawStep } from "./sheets.js";

const MILLISECONDS_PER_MOVE = 900;
const ONLOOKER = 0;

export class Replay {
  mat = new Mat();
  #position = 0;
  #view = null;
  #timer = null;
  #pane = "table";
  #review = null;
  #moment = null;

  // The server's page gives `review`, which fetches one, and more `tools` for the header.
  constructor(data, { review, tools } = {}) {
    this.data = data;
    this.last = data.turns.length - 1;
    this.views = data.views.filter((view, number) => !number || view.seat !== ONLOOKER);
    this.getReview = data.review ? () => data.review : review;
    wear(data.about.look);
    buildPage(this, tools);
    document.onkeydown = (event) => this.#press(event);
    new ResizeObserver(() => markMoves(this.mat, this.#moment)).observe(this.mat.element);
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  go(moves) {
    this.#pause();
    const former = this.#position;
    [this.#position, this.#moment] = [Math.max(0, Math.min(moves, this.last)), null];
    this.#show({ travel: this.#position === former + 1 });
  }

  stop() {
    if (this.#timer) this.go(this.#position);
  }

  leaveMoment() {
    this.go(this.#position);
    byId("play").focus();
  }

  // A key is left to whatever has a use for it: a sheet, the review that scrolls, or a button.
  #press(event) {
    const { key, target } = event;
    const control = CONTROLS.find((control) => control[3] === key);
    const isCovered = document.querySelector("dialog") || !this.mat.element.offsetParent;
    const scrolls = target.closest("#review") && !/Left|Right/.test(key);
    if (hasModifier(event) || isCovered || (key === " " && target.closest("button, a"))) return;
    if (key.toLowerCase() === "s") {
      this.lookAs(this.views[(this.views.indexOf(this.#view) + 1) % this.views.length]);
    } else if (control && !scrolls) {
      event.preventDefault();
      this.use(control[4]);
    }
  }

  use(leadsTo) {
    if (leadsTo) this.go(leadsTo(this.#position, this.data.turns));
    else this.#playOrPause();
  }

  // The address has the `move` and the `seat`, and may have `review`, or `advice` on a move.
  async #followAddress() {
    const address = readAddress();
    const moves = Number.parseInt(address.get("move"), 10);
    const isFresh = Number.isNaN(moves);
    const opensReview = this.getReview && (address.has("review") || (isFresh && this.data.review));
    const start = this.data.start || (opensReview ? this.last : 0);
    this.#pause();
    this.#position = Math.max(0, Math.min(isFresh ? start : moves, this.last));
    [this.#pane, this.#moment] = [opensReview ? "review" : "table", null];
    this.lookAs(this.views.find(({ seat }) => `${seat}` === address.get("seat")) ?? this.views[0]);
    if (opensReview || this.data.review || address.has("advice")) await this.#fetchReview();
    const moment = this.#review?.moments.find(({ at }) => `${at + 1}` === address.get("advice"));
    if (moment) this.#advise(moment);
  }

  open(pane) {
    this.#pane = pane;
    this.#show();
    if (pane === "review") this.#fetchReview();
  }

  async #fetchReview() {
    if (this.#review || !this.getReview) return;
    const ending = this.#view.ending && drawEnding(this.#view.ending);
    const tell = (words) =>
      fill(byId("review"), ending, make("p.waiting", { role: "status" }, words));
    byId("app").classList.add("reviewed");
    tell("Playing the game again, many times over…");
    try {
      this.#review = await this.getReview();
    } catch (error) {
      return tell(`There is no review: ${error.message}.`);
    }
    // Leaving the review makes an entry in the browser's history, so that Back returns to it.
    const leave = (act) => (where) => {
      if (this.#pane === "review") history.pushState(null, "");
      this.#pane = "table";
      act(where);
      if (!byId("review").offsetParent) byId(this.#moment ? "later" : "play").focus();
    };
    const ways = { go: leave((to) => this.go(to)), advise: leave((to) => this.#advise(to)) };
    const isLost = this.data.cooperative && this.#view.ending?.mood === "lost";
    const solve = "Could this deal have been won? Give its log to the command playmat solve.";
    const review = drawReview(this.#review, this.data.names, ways);
    fill(byId("review"), ending, ...review, isLost && make("p.aside", solve));
    this.#markMove();
  }

  // The position before the move, as the seat that made it saw it.
  #advise(moment) {
    this.#pause();
    [this.#position, this.#moment] = [moment.at, moment];
    this.lookAs(this.views.find(({ seat }) => seat === moment.seat) ?? this.#view);
  }

  adviseNext(step) {
    const { moments } = this.#review;
    const next = moments[moments.indexOf(this.#moment) + step];
    if (next) return this.#advise(next);
    this.open("review");
    byId("review").focus();
  }

  lookAs(view) {
    this.#view = view;
    for (const [index, other] of this.views.entries())
      byId("seats").children[index].setAttribute("aria-pressed", other === view);
    const { turns } = this.data;
    const rows = turns.map((_, moves) => {
      const words = drawStep(moves, ...this.#told(moves));
      const step = button(words, () => this.go(moves), ".step", { tabindex: -1 });
      const turn = moves === 1 || (moves && turns[moves - 1] !== turns[moves - 2]);
      return make(`li${classes({ turn })}`, step);
    });
    fill(byId("moves"), rows);
    this.#show({ resize: true });
  }

  #told(moves) {
    return this.#view.story[moves] ?? this.data.story[moves];
  }

  #sceneOf(view, moves) {
    if (moves in view.scenes) return assembled(view.scenes[moves], this.data.parts);
    const onlookers = this.data.views.find(({ seat }) => seat === ONLOOKER);
    const open = this.#sceneOf(onlookers, moves);
    const note = `${this.data.names[view.seat - 1]}'s cards show on that seat's turns`;
    return { ...open, status: [...open.status, note] };
  }

  #show({ travel = false, resize = false } = {}) {
    const [position, moment] = [this.#position, this.#moment];
    byId("app").dataset.pane = this.#pane;
    byId("app").classList.toggle("advising", Boolean(moment));
    for (const pane of ["review", "table", "moves"]) {
      byId(`to-${pane}`)?.setAttribute("aria-pressed", pane === this.#pane);
    }
    this.#showPlayback(position);
    if (moment) this.#showAdvice(moment);
    const scene = this.#sceneOf(this.#view, position);
    this.mat.draw(this.views[1] ? withNames(scene) : scene, { travel });
    if (resize) this.mat.forgetSize();
    else this.mat.fit();
    markMoves(this.mat, moment);
    this.#markMove();
    const [review, advice] = [this.#pane === "review" ? 1 : null, moment && moment.at + 1];
    writeAddress({ move: position, seat: this.#view.seat, review, advice });
  }

  #showAdvice(moment) {
    const { moments } = this.#review;
    fill(byId("caption"), drawAdvice(moment, this.data.names));
    fill(byId("earlier"), moment === moments[0] ? "Review" : "Previous");
    fill(byId("later"), moment === moments.at(-1) ? "Done" : "Next");
  }

  #showPlayback(position) {
    const [events, talk] = this.#told(position);
    const [headline, ...rest] = position ? events : ["The game begins.", ...events];
    const movers = this.data.movers[position].map((seat) => this.data.names[seat - 1]);
    const count = `Move ${position} of ${this.last}`;
    const ending = this.#view.ending ?? { mood: "over", lines: ["This game is still going."] };
    fill(
      byId("caption"),
      position === this.last && drawEnding(ending),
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
  }

  // In the list of moves, on the graph, and among the moments.
  #markMove() {
    byId("review").style.setProperty("--position", this.#position);
    for (const [number, row] of document.querySelectorAll(".moment").entries())
      row.setAttribute("aria-current", this.#review.moments[number] === this.#moment);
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

  #pause() {
    clearInterval(this.#timer);
    this.#timer = null;
  }

  #playOrPause() {
    if (this.#timer || !this.last) return this.go(this.#position);
    if (this.#position === this.last) this.#position = 0;
    this.#moment = null;
    this.#timer = setInterval(() => {
      this.#position += 1;
      if (this.#position === this.last) this.#pause();
      this.#show({ travel: true });
    }, MILLISECONDS_PER_MOVE);
    this.#show();
  }
}

// A part that is a list or an object holds texts, and the numbers of other parts.
function assembled(stored, parts) {
  const part = typeof stored === "string" ? stored : parts[stored];
  if (Array.isArray(part)) return part.map((item) => assembled(item, parts));
  if (part?.constructor !== Object) return part;
  return Object.fromEntries(Object.keys(part).map((key) => [key, assembled(part[key], parts)]));
}

// The reader may look through any seat's eyes, so a seat is called by its name and never "you".
function withNames(scene) {
  const name = scene.names[scene.you - 1];
  const rename = (text) => text.replace(/^You(r?)\b/, (_, owns) => (owns ? `${name}'s` : name));
  const named = ({ title, ...group }) => ({
    ...group,
    title: title.text ? { ...title, text: rename(title.text) } : rename(title),
  });
  return name ? { ...scene, bands: scene.bands.map((band) => band.map(named)) } : scene;
}
