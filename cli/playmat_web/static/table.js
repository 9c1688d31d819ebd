// A live table, as one seat or an onlooker sees it.

import { changeSetting, chime, settings } from "./alerts.js";
import { wear } from "./cards.js";
import { byId, fill, hasModifier, ignoreDoubleTaps, make, settle, toolButton } from "./dom.js";
import { allowDragging, putBack } from "./dragging.js";
import { Mat } from "./mat.js";
import { Pacer, follows, moverOf } from "./pacing.js";
import { openHint, openKeyboard, openMenu, openTalk } from "./panels.js";
import { Picker } from "./picker.js";
import { endButtons, movesInWords, standing } from "./prompt.js";
import { Line, asSentence } from "./server.js";
import { SHAPES, closeSheet, drawEnding, openRules, variantLine } from "./sheets.js";
import { askFirst, openGameSummary, openRoundSummary } from "./summaries.js";
import { announce, drawNews, drawSeats, drawStory, speak, tagOf } from "./telling.js";

const FORCED_PAUSE = 1500; // In milliseconds, as are the next three.
const TIME_FOR_A_TIP = 3500;
const LAST_LOOK = 1200;
const TOO_LATE = 5000;
const GOLD_DOT = "A gold dot marks each card that has come since your last turn.";
const CHOICES = "#mat [tabindex], #actions button";
const UNDO_SHAPE = "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3";
const TALK_SHAPE = "M5 5h14v11h-8l-4 4v-4H5z";
const HINT_SHAPE = "M9.5 20h5M9.5 16.5c0-2.5-3-3.5-3-7a5.5 5.5 0 0 1 11 0c0 3.5-3 4.5-3 7z";

class LiveTable {
  about = null; // The welcome, which says what is played and who we are.
  rules = null;
  now = null; // The state that is shown. The pacer may hold later ones.
  mat = new Mat();
  picker = new Picker(this.mat, this);
  pacer = new Pacer(
    (state, travel) => this.#show(state, travel),
    (state) => moverOf(state) === this.you,
  );
  isOnline = false;
  isSending = false;
  isForced = false;
  notice = null;
  tip = "";
  #lastMove = null; // How this page made its last move, once it has made one.
  #unread = []; // The news of turns that were ended for the player.
  #drawn = "";
  #timer = null;

  constructor() {
    const tools = [
      toolButton("undo", "Undo", UNDO_SHAPE, () => this.askToUndo()),
      toolButton("talk", "Talk", TALK_SHAPE, () => openTalk(this)),
      toolButton("hint", "Hint", HINT_SHAPE, () => openHint(this)),
      toolButton("rules", "Rules", SHAPES.rules, () => openRules(this.rules, { live: true })),
      toolButton("menu", "More", SHAPES.more, () => openMenu(this)),
    ];
    const app = make(
      "div#app.live",
      make(
        "header",
        make("div", make("h1", "Playmat"), make("small#variant")),
        make("nav#tools", { hidden: "", "aria-label": "Tools" }, tools),
      ),
      make("ul#seats", { "aria-label": "Seats", hidden: "" }),
      this.mat.element,
      make(
        "section#dock",
        { "aria-label": "Your move" },
        make("div#ending"),
        make("div#news", { role: "group", "aria-label": "Since your last turn" }),
        make("div#turn", make("p#prompt", { tabindex: -1 }, "Connecting…"), make("div#actions")),
      ),
      make("nav#story", { "aria-label": "Moves so far", tabindex: 0 }, make("ol#moves")),
      make("div#spoken.spoken", { role: "log" }),
    );
    document.body.prepend(app);
    document.onkeydown = (event) => this.#press(event);
    addEventListener("resize", () => this.now && this.#drawNews({ mayShrink: true }));
    ignoreDoubleTaps();
    allowDragging(this.mat, this.picker);
    this.line = new Line(this);
  }

  get you() {
    return this.about.you;
  }

  get isSeated() {
    return this.now?.seats[this.you - 1]?.player === "human";
  }

  // What the server says

  async welcome(about) {
    [this.about, this.isOnline] = [about, true];
    fill(document.querySelector("h1"), about.title.split(": ").at(-1));
    // A game whose rules cannot be told is still played. A lost line brings another welcome.
    const untold = ({ code }) => code && { rules: [], house_rules: [], changed_options: [] };
    if (this.rules || !(this.rules = await this.line.ask("about").catch(untold))) return;
    wear(this.rules.look);
    fill(byId("variant"), variantLine(this.rules));
    this.pacer.release();
  }

  state(state) {
    const isYours = state.legal.length > 0 && !state.undo;
    if (isYours && this.pacer.latest?.legal.length === 0 && document.hidden) chime("turn");
    document.title = `${isYours ? "● Your turn · " : ""}${this.about.title}`;
    this.pacer.add(state);
  }

  trouble({ message }) {
    this.#notify(asSentence(message), { isTrouble: true });
  }

  offline() {
    [this.isOnline, this.#drawn] = [false, ""];
    if (!this.now) return;
    this.picker.offer([]);
    this.redraw();
  }

  // What we ask of it

  check(parts) {
    const triples = parts.map(({ kind, text, zone = "" }) => [kind, text, zone]);
    return this.line.ask("check", { parts: triples }).catch(() => null);
  }

  // The check comes first also to show that the line is alive: a move is never left to arrive late.
  async play({ move, isForced = false }, version = this.now.version) {
    if (this.isSending) return;
    const asked = performance.now();
    this.#setSending(true);
    try {
      const { warning } = await this.line.ask("check", { text: move });
      if (performance.now() - asked > TOO_LATE)
        throw { message: "the network was too slow, so that move was not made" };
      const words = warning && `If you make this move, ${warning}.`;
      if (words && !(await askFirst("This loses the game", words, "Make it anyway", "Go back")))
        return;
      const { tip } = this;
      this.#lastMove = isForced ? "forced" : "by hand";
      await this.line.ask("move", { text: move, version });
      if (tip) changeSetting("tipsSeen", [...settings.tipsSeen, tip]);
    } catch (error) {
      this.trouble(error);
    } finally {
      this.#setSending(false);
    }
  }

  send(type, details) {
    return this.line.ask(type, details).catch((error) => this.trouble(error));
  }

  async askToUndo() {
    const { version, taken_back_by_undo: count } = this.now;
    clearTimeout(this.#timer);
    this.isForced = false;
    const words = `This takes back your last move and the ${movesInWords(count - 1)} after it.`;
    if (count === 1 || (await askFirst("Undo", words, `Take back ${count} moves`, "Play on")))
      this.send("undo", { version });
  }

  skip() {
    this.pacer.skip();
    if (this.you) this.send("hurry");
  }

  askForRematch() {
    closeSheet();
    this.send("rematch");
  }

  #press(event) {
    if (hasModifier(event) || document.querySelector("dialog") || !this.isSeated) return;
    if (event.repeat && event.target.matches("button")) return event.preventDefault();
    if (event.key === "Escape") this.picker.clear();
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) {
      const choices = [...document.querySelectorAll(CHOICES)];
      const here = choices.indexOf(document.activeElement);
      choices.at((Math.max(here, -step) + step) % choices.length)?.focus();
    } else if (event.key === "/") {
      event.preventDefault();
      openKeyboard(this);
    }
  }

  // Drawing

  #show(now, travel) {
    const before = this.now;
    this.now = now;
    const isNew = before?.version !== now.version;
    const undone = before?.number === now.number ? before.moves - now.moves : 0;
    if (isNew) this.#begin(before, undone);
    if (now.undo_refused?.seat === this.you && !before?.undo_refused)
      this.#notify(`${now.seats[now.undo_refused.by - 1].name} did not allow your undo.`);
    drawStory(now, before);
    fill(byId("ending"), now.ending && drawEnding(now.ending));
    this.#keepNews(before);
    this.#drawNews({ mayShrink: now.legal.length > 0 && !before?.legal.length });
    this.#drawMat(before, travel);
    if (isNew || String(now.undo?.wish) !== String(before.undo?.wish)) settle(byId("actions"));
    announce(now, before, this);
    if (now.round_over && follows(now, before)) {
      this.pacer.hold();
      openRoundSummary(now).then(() => this.pacer.release());
    }
    if (now.ending && before && !before.ending) this.#timer = setTimeout(this.#sumUp, LAST_LOOK);
  }

  #keepNews(before) {
    const { number, moves, recap_since: since } = this.now;
    if (before?.number !== number || moves < before.moves) this.#unread = [];
    else if (since > before.recap_since)
      this.#unread = this.#lastMove === "forced" ? [...this.#unread, ...before.recap] : [];
  }

  #drawNews({ mayShrink }) {
    if (mayShrink) byId("news").style.removeProperty("--grown");
    drawNews({ ...this.now, recap: [...this.#unread, ...this.now.recap] });
  }

  // No move is made for someone who has yet to make one, nor again once it has been taken back.
  #begin(before, undone) {
    const { now } = this;
    clearTimeout(this.#timer);
    if (before && before.number !== now.number) closeSheet();
    this.notice = null;
    if (undone > 0) this.#notify(`${movesInWords(undone)} taken back.`);
    const wasShown = follows(now, before) && moverOf(now) === this.you ? this.tip : "";
    const isMarked = now.table.bands.flat().some(({ faces }) => faces.some((face) => face.new));
    const [first, ...others] = now.tips;
    const tips = [first, isMarked && now.legal.length && GOLD_DOT, ...others].filter(Boolean);
    this.tip = tips.find((tip) => tip !== wasShown && !settings.tipsSeen.includes(tip));
    this.isForced = now.forced && settings.forced && undone <= 0 && this.#lastMove !== null;
    if (this.isForced) this.#playForced(FORCED_PAUSE + (this.tip ? TIME_FOR_A_TIP : 0));
    const hasWaited = before?.legal.length === 0 && !document.hidden;
    if (now.legal.length && hasWaited && !this.isForced) chime("turn");
  }

  #playForced(pause) {
    this.#timer = setTimeout(() => {
      const isBusy = document.querySelector("dialog") || this.now.undo || !this.isOnline;
      if (isBusy) this.#playForced(FORCED_PAUSE);
      else if (this.now.legal.length) this.play({ move: this.now.legal[0], isForced: true });
    }, pause);
  }

  #sumUp = () => {
    chime(this.you && this.now.ending.mood);
    openGameSummary(this.now, endButtons(this));
  };

  // It is drawn only when it has changed, so that a tap is not lost to somebody's coming or going.
  #drawMat(before, travel) {
    const { table, legal, seats, undo } = this.now;
    const scene = { ...table, played: null, tags: seats.map(tagOf) };
    const content = JSON.stringify([scene, legal, this.now.version, undo !== null]);
    const isSame = String(before?.legal) === String(legal) && !this.isSending;
    const focus = nameOfFocus();
    this.redraw();
    if (content === this.#drawn) return;
    this.#drawn = content;
    const isSteady = legal.length > 0 && before?.legal.length > 0;
    const isSameTurn = isSteady && before.recap_since === this.now.recap_since;
    this.mat.draw(scene, { travel, steady: isSameTurn && before.moves <= this.now.moves });
    drawSeats(this.now, this.you, this.mat);
    this.mat.fit();
    this.#offer({ keep: isSame });
    restoreFocus(isSame && focus, focus);
  }

  #offer(options) {
    const { legal, outlines, undo } = this.now;
    const choices = outlines.map((outline, index) => ({ ...outline, move: legal[index] }));
    this.picker.offer(this.isOnline && !undo ? choices : [], options);
    this.redraw();
  }

  #setSending(isSending) {
    this.isSending = isSending;
    if (isSending) return this.redraw();
    putBack(this.mat);
    settle(byId("actions"));
    this.#offer();
    if (this.now.legal.length && !this.notice) speak(byId("prompt").textContent);
  }

  #notify(text, { isTrouble = false } = {}) {
    this.notice = { text, isTrouble };
    speak(text);
    if (this.now) this.redraw();
    else fill(byId("prompt"), text);
  }

  // The picker calls this after each tap. One that comes too early is told so.
  tapped({ isEarly = false } = {}) {
    const { ending, undo } = this.now;
    this.notice = null;
    if (isEarly && this.you && !ending && !undo) this.notice = { text: "It is not your turn yet." };
    this.redraw();
    if (this.picker.remark || this.notice) speak(byId("prompt").textContent);
  }

  redraw() {
    const { legal, phrases, ending, undo, version, taken_back_by_undo: undoable } = this.now;
    const { words, buttons = [], isTrouble = false } = standing(this);
    fill(byId("prompt"), words).classList.toggle("trouble", isTrouble);
    const [actions, focus] = [byId("actions"), nameOfFocus()];
    const content = JSON.stringify([version, undo?.wish, buttons.map((one) => one.outerHTML)]);
    if (content !== actions.content) fill(actions, buttons).content = content;
    restoreFocus(!this.isSending && focus, focus);
    const app = byId("app");
    app.classList.toggle("yours", this.isOnline && legal.length > 0);
    app.classList.toggle("over", ending !== null);
    app.classList.toggle("sending", this.isSending);
    app.dataset.version = version;
    const plays = this.isSeated && ending === null;
    byId("tools").hidden = false;
    byId("undo").hidden = !plays;
    byId("undo").disabled = !undoable || undo !== null || !this.isOnline || this.pacer.isBehind;
    byId("talk").hidden = !plays || !phrases.length;
    byId("hint").hidden = !plays || !this.about.hints;
  }
}

const nameOf = (element) => element.getAttribute("aria-label") ?? element.textContent;

function nameOfFocus() {
  return document.activeElement.matches(CHOICES) && nameOf(document.activeElement);
}

// After a move the focus rests on the prompt, where a second Enter does nothing.
function restoreFocus(name, hadFocus) {
  if (!hadFocus || document.activeElement.matches(CHOICES)) return;
  const same = [...document.querySelectorAll(CHOICES)].find((element) => nameOf(element) === name);
  (same ?? byId("prompt")).focus({ preventScroll: true });
}

new LiveTable();
