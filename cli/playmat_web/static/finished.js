// A finished game on the server: the same replay as a saved page, with a review on request.

import { readAddress } from "./address.js";
import { button, fill, link, make, toolButton } from "./dom.js";
import { Replay } from "./replay.js";
import { asSentence, drawTrouble, linkTo, lobbyLink } from "./server.js";
import { request, requestJson, showRefusal, tableId } from "./server.js";
import { SHAPES, openSheet } from "./sheets.js";

const game = `tables/${tableId}/games/${Number(readAddress().get("game")) || 1}`;

function openSaving() {
  const refusal = drawTrouble();
  const save = async (what, name) => {
    try {
      const href = URL.createObjectURL(await (await request("GET", `${game}/${what}`)).blob());
      make("a", { href, download: name }).click();
    } catch (error) {
      fill(refusal, asSentence(error.message));
    }
  };
  const choices = [
    button("Save as a web page", () => save("page", "game.html")),
    button("Save the log", () => save("log", "game.jsonl")),
    lobbyLink ? link("Back to the lobby", lobbyLink) : link("Back to the table", linkTo("t")),
  ];
  const advice =
    "To show this game to others, send them the saved page. The address here holds your key.";
  openSheet("This game", make("p", advice), make("div.choices", choices), refusal);
}

try {
  const data = await requestJson("GET", `${game}/replay`);
  new Replay(data, {
    review: () => requestJson("GET", `${game}/review`),
    tools: toolButton("to-more", "More", SHAPES.more, openSaving),
  });
  document.title = `${data.title}: a replay`;
} catch (error) {
  showRefusal(error);
}
