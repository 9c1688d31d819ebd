// The page at the table's own link: type a name, and take a free seat.

import { byId, link, make } from "./dom.js";
import { seatState } from "./lobby_parts.js";
import { drawTrouble, linkTo, requestJson, stored, tableId } from "./server.js";
import { drawList, variantsOf } from "./sheets.js";
import { update, watch } from "./watching.js";

const SEATS = `tables/${tableId}/seats`;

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
    await requestJson("POST", SEATS, { key: ownKey, name, seat });
    stored("localStorage", "name", name);
    location.replace(linkTo("t", ownKey));
  } catch (error) {
    trouble = error.message;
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
    const offer = maySit && seat.free && make("button.pill", choice, "Sit here");
    return make("li.setting", words, offer);
  };
  const field = make("input", {
    value: name,
    maxlength: 24,
    autocomplete: "nickname",
    oninput: ({ target }) => (name = target.value),
  });
  document.title = `Join ${label || title}`;
  const facts = [label && title, ...variantsOf(about)].filter(Boolean).join(" · ");
  const full = "Every seat is taken. If one is yours, ask the host for its link.";
  const form = make(
    "form.panel.stack",
    { onsubmit: sit },
    make("div", make("h2", label || title), make("small", facts)),
    maySit && [
      make("label#name", make("b", "Your name"), field),
      make("button.pill.primary", "Take a seat"),
    ],
    yours && link("Back to your seat", linkTo("t", ownKey), "#back.pill.primary"),
    !yours && !maySit && make("p#full", full),
    drawTrouble(trouble),
    make("ul", { "aria-label": "Seats" }, seats.map(row)),
    rules.length > 0 && make("section.notice", drawList("House rules", rules)),
    !yours && link("Just watch", linkTo("t")),
  );
  update(byId("current"), form);
}

const look = watch("join", async () => {
  const about = await requestJson("GET", SEATS, undefined, { "Playmat-Seat-Key": ownKey });
  return () => draw(about);
});
