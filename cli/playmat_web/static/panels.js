// The sheets of a live table: typing a move, choosing among many, talk, hints and settings.

import { changeSetting, settings } from "./alerts.js";
import { button, each, fill, link, make } from "./dom.js";
import { asSentence, drawTrouble, linkTo, lobbyLink } from "./server.js";
import { closeSheet, openSheet } from "./sheets.js";
import { openStory } from "./telling.js";

const MOST_SUGGESTIONS = 40;
const MOST_IN_A_SHEET = 16;

export function replayLink({ you, now }, number = now.number) {
  return `${linkTo("r")}&game=${number}${you ? `&seat=${you}` : ""}`;
}

// A field with a button. The sheet closes once `submit` succeeds, and else shows why not.
function textForm(label, attributes, submit) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", autofocus: "" };
  const field = make("input", { ...plain, ...attributes });
  const refusal = drawTrouble();
  const run = (text) =>
    submit(text).then(closeSheet, (error) => fill(refusal, asSentence(error.message)));
  const onsubmit = (event) => {
    event.preventDefault();
    run(field.value);
  };
  const form = make("form.field", { onsubmit }, field, make("button.pill.primary", label));
  return { field, run, parts: [form, refusal] };
}

export function openKeyboard(table) {
  const { move_help: help } = table.about;
  const example = table.now.legal[0] ?? Object.keys(help)[0];
  const { field, run, parts } = textForm(
    "Play",
    { "aria-label": "Your move", placeholder: example, maxlength: 1000 },
    (line) => playLine(table, line),
  );
  const suggestions = make("div.choices");
  field.oninput = () => {
    const words = field.value.toLowerCase().split(/\s+/);
    const fits = table.now.legal.filter((move) =>
      words.every((word) => move.toLowerCase().includes(word)),
    );
    const shown = fits.slice(0, MOST_SUGGESTIONS).map((move) => button(move, () => run(move)));
    const more = fits.length - shown.length;
    fill(suggestions, shown, more > 0 && `and ${more} more`);
  };
  field.oninput();
  const meanings = Object.entries(help).map(([move, means]) => [make("b", move), `: ${means}`]);
  openSheet("Type a move", parts, suggestions, make("ul.help", each("li", meanings)));
}

// As at the prompt, a line may hold several moves, or a remark.
async function playLine(table, line) {
  const parts = line.split(";").map((text) => text.trim());
  for (const part of parts.filter(Boolean)) {
    if (/^say /i.test(part)) await table.line.ask("say", { text: part.slice(4) });
    else
      for (const move of (await table.line.ask("read", { text: part })).moves)
        await table.line.ask("move", { text: move, version: table.pacer.latest.version });
  }
}

export function openTalk(table) {
  const say = (text) => {
    closeSheet();
    table.send("say", { text });
  };
  const { phrases, phrases_in_words: inWords } = table.now;
  const rows = Object.entries(table.about.talk_help).map(([word, means]) => {
    const buttons = phrases.flatMap((phrase, n) => {
      if (phrase.split(" ")[0] !== word) return [];
      const subject = inWords[n].slice(word.length + 1) || "anywhere";
      return button(subject, () => say(phrase), ".pill", { "aria-label": inWords[n] });
    });
    const meaning = make("p", make("b", word), `: ${means.split(";")[0]}`);
    return buttons.length > 0 && [meaning, make("div.choices", buttons)];
  });
  const withdraw = button("Withdraw all that I said", () => say("clear"));
  openSheet("Talk to the table", rows, make("p", withdraw));
}

export function openHint(table) {
  const answer = make("div.prose", { "aria-live": "polite" });
  const ask = async (type) => {
    const { version, legal, outlines } = table.now;
    fill(answer, make("p.waiting", "Thinking…"));
    try {
      const { words, move } = await table.line.ask(type);
      const follow = () => {
        closeSheet();
        table.play({ move }, version);
      };
      const label = outlines[legal.indexOf(move)]?.label ?? move;
      fill(answer, each("p", words), move && button(label, follow, ".pill.primary"));
    } catch (error) {
      fill(answer, make("p", asSentence(error.message)));
    }
  };
  const questions = [
    table.now.legal.length > 0 && button("What should I do?", () => ask("hint")),
    button("Why that last turn?", () => ask("why")),
    button("Which cards are gone?", () => ask("seen")),
  ];
  openSheet("Hint", answer, make("div.choices", questions));
  ask(table.now.legal.length ? "hint" : "seen");
}

export function openMenu(table) {
  const { you, now } = table;
  const toggle = (name, label) => {
    const onchange = (event) => changeSetting(name, event.target.checked);
    const box = make("input", { type: "checkbox", checked: settings[name] && "", onchange });
    return make("label.tick", box, label);
  };
  const showTips = () => {
    changeSetting("tipsSeen", []);
    closeSheet();
  };
  const naming = { "aria-label": "Your name", maxlength: 24, autofocus: null };
  const rename = (text) => table.line.ask("name", { text });
  openSheet(
    "More",
    make(
      "div.choices",
      button("Moves so far", openStory),
      table.isSeated && !now.ending && button("Type a move", () => openKeyboard(table)),
      you > 0 && button("Show the tips again", showTips),
      now.number > 1 && link("Replay the last game", replayLink(table, now.number - 1)),
      lobbyLink && link("Back to the lobby", lobbyLink),
    ),
    toggle("sound", "Sound"),
    toggle("pace", "Show the others' moves one at a time"),
    you > 0 && [
      toggle("forced", "Make my move when there is no choice"),
      make("h3", "Your name"),
      textForm("Save", { ...naming, value: now.seats[you - 1].name }, rename).parts,
      make("p.aside", "This page's address is the key to your seat. Show it to nobody."),
    ],
  );
}

// With more moves than there is room for, those that begin alike share a button and a sheet.
export function moveButtons(choices, room, marks, table, depth = 0) {
  const { version } = table.now;
  const offer = (choice) => {
    const play = () => {
      closeSheet();
      table.play(choice, version);
    };
    return button(choice.label, play, marks, { "data-move": choice.move });
  };
  const longest = Math.max(...choices.map(({ label }) => label.split(" ").length));
  if (choices.length <= room || depth >= longest) return choices.map(offer);
  const beginnings = new Map();
  for (const choice of choices) {
    const words = choice.label.split(" ", depth + 1).join(" ");
    beginnings.set(words, [...(beginnings.get(words) ?? []), choice]);
  }
  if (depth && beginnings.size === 1) return moveButtons(choices, room, marks, table, depth + 1);
  return [...beginnings].map(([words, alike]) => {
    const more = () => moveButtons(alike, MOST_IN_A_SHEET, ".pill.move", table, depth + 1);
    const open = () => openSheet(`${words}…`, make("div.choices", more()));
    return alike.length === 1 ? offer(alike[0]) : button(`${words}…`, open, ".pill.move");
  });
}
