// The sheet that sets up a table: who plays, and by which rules.

import { make } from "./dom.js";
import { playerName, select } from "./lobby_parts.js";
import { asSentence, requestJson, stored } from "./server.js";
import { drawRules, openSheet } from "./sheets.js";
import { update } from "./watching.js";

const inWords = (name) => name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
const bullets = (lines) => lines.map((line) => make("li", line));

const folded = (id, title, gist, ...content) =>
  make(`details#${id}`, make("summary", make("b", title), make("small", gist)), ...content);

const tick = (id, checked, onchange, more = {}) =>
  make("input", { id, type: "checkbox", checked: checked && "", onchange, ...more });

export class NewTable {
  #variants = [];
  #options = {};
  #seats = ["human"];
  #names = [stored("localStorage", "name") ?? ""];
  #hints = false;
  #label = "";
  #offered = null; // The game's variants, as the server describes them.
  #rules; // The server's latest word on what would be played.
  #checking;
  #trouble = "";
  #isOpening = false;

  // `opened` is given the new table's links.
  constructor(game, opened) {
    Object.assign(this, { game, opened });
    const counts = Object.values(game.variants)[0];
    this.#rules = { ...game, counts, options: [], about: null };
    this.#setCount(counts.find((count) => count > 1) ?? 1);
    this.form = make("form#new", { novalidate: "", onsubmit: (event) => this.#open(event) });
    this.#draw();
    openSheet(game.title, this.form);
    this.#check();
    requestJson("GET", `games/${game.name}/variants`).then(
      (offered) => this.#change(() => (this.#offered = offered)),
      (error) => this.#change(() => (this.#trouble = error.message)),
    );
  }

  get #people() {
    return this.#seats.filter((player) => player === "human").length;
  }

  get #wish() {
    return { game: this.game.name, variants: this.#variants, options: this.#options };
  }

  #setCount(count, player = this.#seats.length > 1 ? this.#seats.at(-1) : this.#rules.default_bot) {
    this.#seats = Array.from({ length: count }, (_, n) => this.#seats[n] ?? player);
  }

  #change(work, { changesRules = false } = {}) {
    work();
    this.#draw();
    if (changesRules) this.#check();
  }

  #check() {
    const wish = JSON.stringify({ ...this.#wish, players: this.#seats.length });
    const asked = requestJson("POST", "rules", wish).catch((error) => error);
    const checking = (this.#checking = asked.then((answer) => {
      if (checking !== this.#checking) return;
      this.#trouble = answer.message ?? "";
      if (this.#trouble) this.#rules.about = null;
      else this.#follow(answer);
      this.#draw();
    }));
  }

  // Other rules may allow other numbers of players, and have a trained bot of their own.
  #follow(rules) {
    const isKept = (player) =>
      player === "human" || (player !== this.#rules.default_bot && rules.bots.includes(player));
    this.#seats = this.#seats.map((player) => (isKept(player) ? player : rules.default_bot));
    this.#rules = rules;
    this.#setCount(rules.players);
  }

  async #open(event) {
    event.preventDefault();
    if (this.#isOpening) return;
    this.#change(() => (this.#isOpening = true));
    await this.#checking;
    const names = this.#seats.map((_, n) => this.#names[n]?.trim() || this.#defaultName(n));
    const table = { seats: this.#seats, names, hints: this.#hints, label: this.#label };
    try {
      const links = await requestJson(
        "POST",
        "tables",
        JSON.stringify({ ...this.#wish, ...table }),
      );
      if (this.#seats[0] === "human") stored("localStorage", "name", names[0]);
      await this.opened(links);
    } catch (error) {
      this.#trouble = error.message;
    }
    this.#change(() => (this.#isOpening = false));
  }

  #defaultName(n) {
    const bots = this.#seats.flatMap((player, at) => (player === "human" ? [] : [at]));
    if (!bots.includes(n)) return "";
    return bots.length > 1 ? `Bot ${bots.indexOf(n) + 1}` : "Bot";
  }

  #draw() {
    const alone = this.#seats.length > 1 ? "Play with bots" : "Play alone";
    const hints = tick("hints", this.#hints, ({ target }) => (this.#hints = target.checked));
    const label = make("input#label", {
      maxlength: 40,
      value: this.#label,
      oninput: ({ target }) => (this.#label = target.value),
    });
    update(
      this.form,
      make("p.muted", this.game.summary),
      this.#drawPlayers(),
      this.#drawVariants(),
      this.#drawOptions(),
      this.#drawResult(),
      folded(
        "more",
        "Hints and table name",
        this.#label,
        make("label.choice", hints, "Allow hints"),
        make("label.setting", "A name for the table", label),
      ),
      make(
        "div#start",
        make("p.trouble", { role: "alert" }, this.#trouble && asSentence(this.#trouble)),
        make(
          "button.pill.primary",
          { "aria-disabled": this.#isOpening && "true" },
          this.#people === 1 ? alone : "Open the table",
        ),
      ),
    );
  }

  #drawPlayers() {
    const radios = (name, legend, choices) =>
      make(
        `fieldset#${name}.segments`,
        make("legend", legend),
        choices.map(([words, isChosen, work], n) => {
          const onchange = () => this.#change(work, { changesRules: true });
          const radio = { type: "radio", name, checked: isChosen && "", onchange };
          const id = `${name}-${typeof words === "number" ? words : n}`;
          return make("label", { id }, make("input", radio), make("span", words));
        }),
      );
    const fillWith = (player) => () => {
      const count = Math.max(this.#seats.length, 2);
      this.#seats = ["human"];
      this.#setCount(count, player);
    };
    const { length } = this.#seats;
    const counts = this.#rules.counts.map((n) => [n, n === length, () => this.#setCount(n)]);
    const company = [
      ["Bots", this.#people === 1 && length > 1, fillWith(this.#rules.default_bot)],
      ["Friends", this.#people > 1, fillWith("human")],
    ];
    return [
      make("div.row", radios("company", "Play with", company), radios("count", "Seats", counts)),
      make(
        "ul#seating",
        this.#seats.map((player, n) => this.#drawSeat(player, n)),
      ),
    ];
  }

  #drawSeat(player, n) {
    const name = make("input", {
      "aria-label": `Name of seat ${n + 1}`,
      placeholder: this.#defaultName(n) || (n ? `Seat ${n + 1}` : "Your name"),
      maxlength: 24,
      value: this.#names[n] ?? "",
      oninput: ({ target }) => (this.#names[n] = target.value),
    });
    const onchange = ({ target }) => this.#change(() => (this.#seats[n] = target.value));
    const who = { "aria-label": `Who plays seat ${n + 1}`, onchange };
    return make(
      `li#seat-${n}`,
      name,
      select(who, ["human", ...this.#rules.bots], player, playerName),
    );
  }

  // They apply in the order in which they were ticked.
  #drawVariants() {
    const row = ({ name, description, sentences, mistake }) => {
      const toggle = ({ target }) => {
        const others = this.#variants.filter((other) => other !== name);
        const chosen = target.checked ? [...others, name] : others;
        this.#change(() => (this.#variants = chosen), { changesRules: true });
      };
      const isChosen = this.#variants.includes(name);
      const box = tick(`variant-${name}`, isChosen, toggle, { disabled: mistake !== "" && "" });
      const words = make("span", make("b", inWords(name)), make("small", mistake || description));
      const rules = isChosen && sentences.length > 0 && make("ul.bullets", bullets(sentences));
      return make("li", make("label.choice", box, words), rules);
    };
    const offered = this.#offered?.filter(({ name }) => name !== "standard");
    const list = offered ? make("ul", offered.map(row)) : make("p.muted", "Reading them…");
    return folded(
      "variants",
      "House rules",
      this.#variants.map(inWords).join(", ") || "none",
      list,
    );
  }

  #drawOptions() {
    const row = ({ name, value, choices, description }) => {
      const [id, shown] = [`option-${name}`, this.#options[name] ?? value];
      const onchange = ({ target }) => {
        const given = target.type === "checkbox" ? target.checked : target.value.trim();
        if (given === "") delete this.#options[name];
        else this.#options[name] = given;
        this.#change(() => {}, { changesRules: true });
      };
      const inputmode = typeof value === "number" && value >= 0 && "decimal";
      let control = make("input", { id, value: shown, inputmode, autocapitalize: "off", onchange });
      if (typeof value === "boolean") control = tick(id, shown, onchange);
      if (choices) control = select({ id, onchange }, choices.map(String), String(shown));
      const words = make("span", make("b", inWords(name)), make("small", description));
      const marks = name in this.#options ? ".changed" : "";
      return make(`label.setting${marks}`, { id: `row-${name}` }, words, control);
    };
    const reset = () => this.#change(() => (this.#options = {}), { changesRules: true });
    const changed = Object.keys(this.#options).length;
    return folded(
      "options",
      "Options",
      changed ? `${changed} changed` : "standard",
      this.#rules.options.map(row),
      make("button#reset.pill", { type: "button", onclick: reset }, "Reset the options"),
    );
  }

  #drawResult() {
    const { about } = this.#rules;
    const special = about ? [...about.house_rules, ...about.changed_options.map(inWords)] : [];
    const gist = special.length ? "changed" : "standard";
    return [
      special.length > 0 &&
        make(
          "section#special.notice",
          make("h3", "At this table"),
          make("ul.bullets", bullets(special)),
        ),
      folded(
        "rules",
        "The whole rules",
        about && gist,
        about && drawRules(about).find((part) => part.className === "prose"),
      ),
    ];
  }
}
