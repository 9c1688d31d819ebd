// The sheets of a live table: typing a move, talk, hints, the rules and your seat.

import { button, fill, make } from "./dom.js";
import { asSentence, key, tableId, urlOf } from "./server.js";
import { closeSheet, drawRules, openSheet } from "./sheets.js";

const MOST_SUGGESTIONS = 40;

export function replayLink({ you, now }) {
  return `${urlOf(`r/${tableId}`)}#key=${key}&game=${now.number}${you ? `&seat=${you}` : ""}`;
}

export function openRules(table) {
  if (table.rules) openSheet("Rules", drawRules(table.rules));
}

// A field with a button. The sheet closes once `submit` succeeds, and else shows why not.
function textForm(label, attributes, submit) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", autofocus: "" };
  const field = make("input", { ...plain, ...attributes });
  const refusal = make("p.trouble", { role: "alert" });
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
    const shown = fits
      .slice(0, MOST_SUGGESTIONS)
      .map((move) => button(move, () => run(move), ".pill"));
    fill(
      suggestions,
      shown,
      fits.length > shown.length && `and ${fits.length - shown.length} more`,
    );
  };
  field.oninput();
  const meanings = Object.entries(help).map(([move, means]) =>
    make("li", make("b", move), `: ${means}`),
  );
  openSheet("Type a move", parts, suggestions, make("ul.help", meanings));
}

// As at the prompt, a line may hold several moves, or a remark.
async function playLine(table, line) {
  for (const part of line
    .split(";")
    .map((text) => text.trim())
    .filter(Boolean)) {
    if (/^say /i.test(part)) await table.line.ask("say", { text: part.slice(4) });
    else
      for (const move of (await table.line.ask("read", { text: part })).moves)
        await table.play(move);
  }
}

export function openTalk(table) {
  const say = (text) => {
    closeSheet();
    table.send("say", { text });
  };
  const rows = Object.entries(table.about.talk_help).map(([word, means]) => {
    const phrases = table.now.phrases.filter((phrase) => phrase.split(" ")[0] === word);
    const buttons = phrases.map((phrase) => {
      const attributes = { type: "button", "aria-label": phrase, onclick: () => say(phrase) };
      return make("button.pill", attributes, phrase.slice(word.length + 1) || word);
    });
    return (
      phrases.length > 0 && [make("p", make("b", word), `: ${means}`), make("div.choices", buttons)]
    );
  });
  openSheet(
    "Talk to the table",
    rows,
    make(
      "p",
      button("Withdraw all that I said", () => say("clear"), ".pill"),
    ),
  );
}

export function openHint(table) {
  const answer = make("div.prose", { "aria-live": "polite" });
  const ask = async (type) => {
    const { version } = table.now;
    fill(answer, make("p.waiting", "Thinking…"));
    try {
      const { lines, move } = await table.line.ask(type);
      const follow = () => {
        closeSheet();
        table.send("move", { text: move, version });
      };
      fill(
        answer,
        lines.map((line) => make("p", line)),
        move && button(`Play ${move}`, follow, ".pill.primary"),
      );
    } catch (error) {
      fill(answer, make("p", asSentence(error.message)));
    }
  };
  const questions = [
    table.now.legal.length > 0 && ["What should I do?", "hint"],
    ["Why that last turn?", "why"],
    ["Which cards are gone?", "seen"],
  ].filter(Boolean);
  openSheet(
    "Hint",
    answer,
    make(
      "div.choices",
      questions.map(([words, type]) => button(words, () => ask(type), ".pill")),
    ),
  );
  ask(table.now.legal.length ? "hint" : "seen");
}

export function openMenu(table) {
  if (!table.now) return;
  const { parts } = textForm(
    "Save",
    {
      "aria-label": "Your name",
      value: table.nameOf(table.you),
      maxlength: 24,
      autocapitalize: "words",
    },
    (text) => table.line.ask("name", { text }),
  );
  const advice =
    "This page's address is the key to your seat. Open it anywhere to come back, and show it to nobody.";
  openSheet("Your seat", make("p", "What should the table call you?"), parts, make("p", advice));
}
