// A finished game on the server: the same replay as a saved page, with a review on request.

import { readAddress, writeAddress } from "./address.js";
import { button, fill, iconButton, make } from "./dom.js";
import { showReplay } from "./replay.js";
import { asSentence, key, request, requestJson, showRefusal, tableId, urlOf } from "./server.js";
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
    make("a.pill", { href: `${urlOf(`t/${tableId}`)}#key=${key}` }, "Back to the table"),
  ];
  const advice =
    "To show this game to others, send them the saved page. The address here holds your key.";
  openSheet("This game", make("p", advice), make("div.choices", choices), refusal);
}

try {
  const data = await requestJson("GET", `${game}/replay`);
  const replay = showReplay(data, {
    review: () => requestJson("GET", `${game}/review`),
    buttons: [
      iconButton(
        "save",
        "Save, or go back",
        "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 19.5h14",
        openSaving,
      ),
    ],
  });
  document.title = `${data.title}: a replay`;
  if (readAddress().has("review")) {
    writeAddress({ review: null });
    replay.showReview();
  }
} catch (error) {
  showRefusal(error);
}
