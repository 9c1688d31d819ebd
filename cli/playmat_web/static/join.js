// The page at the table's own link: type a name, and take a free seat.

import { byId, ignoreDoubleTaps, make } from "./dom.js";
import { seatState, variantsOf } from "./lobby_parts.js";
import { asSentence, key, requestJson, stored, tableId, urlOf } from "./server.js";
import { update, watch } from "./watching.js";

const SEATS = `tables/${tableId}/seats`;
const tableLink = (key) => `${urlOf(`t/${tableId}`)}#key=${key}`;

// The key is made here and kept first, so a seat is not lost with the server's answer.
const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
const ownKey = stored("localStorage", tableId) ?? newKey();

let name = stored("localStorage", "name") ?? "";
let trouble = "";

async function sit(event) {
  event.preventDefault();
  const seat = Number(event.submitter?.value) || null;
  stored("localStorage", tableId, ownKey);
  try {
    await requestJson("POST", SEATS, JSON.stringify({ key: ownKey, name, seat }));
    stored("localStorage", "name", name);
    location.replace(tableLink(ownKey));
  } catch (error) {
    trouble = asSentence(error.message);
    look();
  }
}

function draw(about) {
  const { label, title, seats, house_rules: rules, yours } = about;
  const maySit = !yours && seats.some(({ free }) => free);
  const row = (seat, n) => {
    const choice = { value: n + 1, "aria-label": `Sit here: ${seat.name}` };
    const state = yours === n + 1 ? "your seat" : seatState(seat);
    const words = make("span", make("b", seat.name), make("small", state));
    return make(
      "li.setting",
      words,
      maySit && seat.free && make("button.pill", choice, "Sit here"),
    );
  };
  const field = make("input", {
    value: name,
    maxlength: 24,
    autocomplete: "nickname",
    oninput: ({ target }) => (name = target.value),
  });
  document.title = `Join ${label || title}`;
  const form = make(
    "form.panel.stack",
    { onsubmit: sit },
    make(
      "div",
      make("h2", label || title),
      make("small", [label && title, ...variantsOf(about)].filter(Boolean).join(" · ")),
    ),
    maySit && [
      make("label#name", make("b", "Your name"), field),
      make("button.pill.primary", "Take a seat"),
    ],
    yours && make("a#back.pill.primary", { href: tableLink(ownKey) }, "Back to your seat"),
    !yours &&
      !maySit &&
      make("p#full", "Every seat is taken. If one is yours, ask the host for its link."),
    make("p#refusal.trouble", { role: "alert" }, trouble),
    make("ul", { "aria-label": "Seats" }, seats.map(row)),
    rules.length > 0 &&
      make(
        "section.notice",
        make("h3", "House rules"),
        make(
          "ul.bullets",
          rules.map((rule) => make("li", rule)),
        ),
      ),
    !yours && make("a.pill", { href: tableLink(key) }, "Just watch"),
  );
  update(byId("current"), form);
}

const look = watch(async () => {
  const about = await requestJson("GET", SEATS, undefined, { "Playmat-Seat-Key": ownKey });
  return () => draw(about);
});

ignoreDoubleTaps();
look();
