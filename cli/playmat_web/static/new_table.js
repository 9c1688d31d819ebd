// The sheet that sets up a table: who plays, and by which rules.

import { button, classes, each, make } from "./dom.js";
import { playerName, select } from "./lobby_parts.js";
import { drawTrouble, requestJson, stored } from "./server.js";
import { drawList, drawProse, inWords, openSheet } from "./sheets.js";
import { update } from "./watching.js";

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
    this.#check();
    openSheet(game.title, this.form);
    requestJson("GET", `games/${game.name}/variants`)
      .then((offered) => (this.#offered = offered.filter(({ name }) => name !== "standard")))
      .catch((error) => (this.#trouble = error.message))
      .then(() => this.#draw());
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

  // Call this after each change that may lead to other rules.
  #check() {
    this.#draw();
    const wish = { ...this.#wish, players: this.#seats.length };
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
    this.#isOpening = true;
    this.#draw();
    await this.#checking;
    const names = this.#seats.map((_, n) => this.#names[n]?.trim() || this.#defaultName(n));
    const table = { seats: this.#seats, names, hints: this.#hints, label: this.#label };
    try {
      const links = await requestJson("POST", "tables", { ...this.#wish, ...table });
      if (this.#seats[0] === "human") stored("localStorage", "name", names[0]);
      await this.opened(links);
    } catch (error) {
      this.#trouble = error.message;
    }
    this.#isOpening = false;
    this.#draw();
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
    const more = [
      make("label.choice", hints, "Allow hints"),
      make("label.setting", "A name for the table", label),
    ];
    const verb = this.#people === 1 ? alone : "Open the table";
    const start = make("button.pill.primary", { "aria-disabled": this.#isOpening && "true" }, verb);
    update(
      this.form,
      make("p.muted", this.game.summary),
      this.#drawPlayers(),
      this.#drawVariants(),
      this.#drawOptions(),
      this.#drawResult(),
      folded("more", "Hints and table name", this.#label, more),
      make("div#start", drawTrouble(this.#trouble), start),
    );
  }

  #drawPlayers() {
    const radios = (name, legend, choices) => {
      const labels = choices.map(([words, isChosen, choose]) => {
        const radio = { type: "radio", name, checked: isChosen && "", onchange: choose };
        return make("label", { id: `${name}-${words}` }, make("input", radio), make("span", words));
      });
      const onchange = () => this.#check();
      return make(`fieldset#${name}.segments`, { onchange }, make("legend", legend), labels);
    };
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
    const row = [radios("company", "Play with", company), radios("count", "Seats", counts)];
    const seats = this.#seats.map((player, n) => this.#drawSeat(player, n));
    return [make("div.row", row), make("ul#seating", { onchange: () => this.#draw() }, seats)];
  }

  #drawSeat(player, n) {
    const name = make("input", {
      "aria-label": `Name of seat ${n + 1}`,
      placeholder: this.#defaultName(n) || (n ? `Seat ${n + 1}` : "Your name"),
      maxlength: 24,
      value: this.#names[n] ?? "",
      oninput: ({ target }) => (this.#names[n] = target.value),
    });
    const onchange = ({ target }) => (this.#seats[n] = target.value);
    const who = { "aria-label": `Who plays seat ${n + 1}`, onchange };
    const players = ["human", ...this.#rules.bots];
    return make(`li#seat-${n}`, name, select(who, players, player, playerName));
  }

  // They apply in the order in which they were ticked.
  #drawVariants() {
    const row = ({ name, description, sentences, mistake }) => {
      const toggle = ({ target }) => {
        const others = this.#variants.filter((other) => other !== name);
        this.#variants = target.checked ? [...others, name] : others;
        this.#check();
      };
      const isChosen = this.#variants.includes(name);
      const box = tick(`variant-${name}`, isChosen, toggle, { disabled: mistake !== "" && "" });
      const words = make("span", make("b", inWords(name)), make("small", mistake || description));
      const rules = isChosen && sentences.length > 0 && make("ul.bullets", each("li", sentences));
      return make("li", make("label.choice", box, words), rules);
    };
    const rows = this.#offered?.map(row);
    const list = rows ? make("ul", rows) : make("p.muted", "Reading them…");
    const gist = this.#variants.map(inWords).join(", ") || "none";
    return folded("variants", "House rules", gist, list);
  }

  #drawOptions() {
    const row = ({ name, value, choices, description }) => {
      const [id, shown] = [`option-${name}`, this.#options[name] ?? value];
      const onchange = ({ target }) => {
        const given = target.type === "checkbox" ? target.checked : target.value.trim();
        if (given === "") delete this.#options[name];
        else this.#options[name] = given;
        this.#check();
      };
      const inputmode = typeof value === "number" && value >= 0 && "decimal";
      let control = make("input", { id, value: shown, inputmode, autocapitalize: "off", onchange });
      if (typeof value === "boolean") control = tick(id, shown, onchange);
      if (choices) control = select({ id, onchange }, choices.map(String), String(shown));
      const words = make("span", make("b", inWords(name)), make("small", description));
      const marks = classes({ changed: name in this.#options });
      return make(`label.setting${marks}`, { id: `row-${name}` }, words, control);
    };
    const reset = () => {
      this.#options = {};
      this.#check();
    };
    const changed = Object.keys(this.#options).length;
    const rows = [this.#rules.options.map(row), button("Reset the options", reset, "#reset.pill")];
    return folded("options", "Options", changed ? `${changed} changed` : "standard", rows);
  }

  #drawResult() {
    const { about } = this.#rules;
    const special = about ? [...about.house_rules, ...about.changed_options.map(inWords)] : [];
    const gist = about && (special.length ? "changed" : "standard");
    const prose = about && make("div.prose", about.rules.map(drawProse));
    return [
      special.length > 0 && make("section#special.notice", drawList("At this table", special)),
      folded("rules", "The whole rules", gist, prose),
    ];
  }
}
