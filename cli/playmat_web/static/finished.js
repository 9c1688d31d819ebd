// A finished game on the server: the same replay as a saved page, with a review on request.

import { readAddress } from "./address.js";
import { tab } from "./controls.js";
import { button, fill, make } from "./dom.js";
import { showReplay } from "./replay.js";
import { asSentence, key, lobbyLink, request, requestJson } from "./server.js";
import { showRefusal, tableId, urlOf } from "./server.js";
import { openSheet } from "./sheets.js";

const game = `tables/${tableId}/games/${Number(readAddress().get("game")) || 1}`;

function openSaving() {
  const refusal = make("p.trouble", { role: "alert" });
  const save = async (what, name) => {
    try {
      const href = URL.createObjectURL(await (await request("GET", `${game}/${what}`)).blob());
      make("a", { href, download: name }).click();
    } catch (error) {
      fill(refusal, asSentence(error.message));
    }
  };
  const choices = [
    button("Save as a web page", () => save("page", "game.html"), ".pill"),
    button("Save the log", () => save("log", "game.jsonl"), ".pill"),
    lobbyLink
      ? make("a.pill", { href: lobbyLink }, "Back to the lobby")
      : make("a.pill", { href: `${urlOf(`t/${tableId}`)}#key=${key}` }, "Back to the table"),
  ];
  const advice =
    "To show this game to others, send them the saved page. The address here holds your key.";
  openSheet("This game", make("p", advice), make("div.choices", choices), refusal);
}

try {
  const data = await requestJson("GET", `${game}/replay`);
  showReplay(data, {
    review: () => requestJson("GET", `${game}/review`),
    tabs: [tab("More", "M4.5 7h15M4.5 12h15M4.5 17h15", openSaving)],
  });
  document.title = `${data.title}: a replay`;
} catch (error) {
  showRefusal(error);
}
