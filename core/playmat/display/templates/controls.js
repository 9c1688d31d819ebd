// The parts of a replay's page, and its controls. replay.js makes them work.

import { button, iconButton, make, toolButton } from "./dom.js";
import { SHAPES, openRules, variantLine } from "./sheets.js";

export const PLAY_SHAPE = "M8 5.5v13l11-6.5z";
export const PAUSE_SHAPE = "M7 6h2v12H7zM15 6h2v12h-2z";
const TABLE_SHAPE = "M4.5 7.5l7-2 3.5 12-7 2zM13.5 6l6 1.5-3 10.5";

// Each with its id, its name, its shape, its key, and the position that it leads to.
export const CONTROLS = [
  ["first", "First position (Home)", "M7 6v12M17 6l-6 6 6 6", "Home", () => 0],
  ["turn-back", "Back a turn (Up)", "M12 6l-6 6 6 6M19 6l-6 6 6 6", "ArrowUp", byATurn(-1)],
  ["back", "Back a move (Left)", "M15 6l-6 6 6 6", "ArrowLeft", (moves) => moves - 1],
  ["play", "Play (Space)", PLAY_SHAPE, " "],
  ["forward", "On a move (Right)", "M9 6l6 6-6 6", "ArrowRight", (moves) => moves + 1],
  ["turn-forward", "On a turn (Down)", "M12 6l6 6-6 6M5 6l6 6-6 6", "ArrowDown", byATurn(1)],
  ["last", "Last position (End)", "M17 6v12M7 6l6 6-6 6", "End", () => Infinity],
];

// To the first position of the next turn, or of the turn before this position.
function byATurn(step) {
  return (position, turns) => {
    let moves = position + step;
    while (moves > 0 && moves < turns.length && turns[moves] === turns[moves - 1]) moves += step;
    return moves;
  };
}

export function buildPage(replay, moreTools) {
  const { data, views } = replay;
  const { title, about, names } = data;
  const seatName = ({ seat }) =>
    seat === null ? (names[3] ? "All" : "All hands") : (names[seat - 1] ?? "an onlooker");
  const label = (view) => (views[1] ? seatName(view) : `As ${seatName(view)} saw it`);
  const timeline = { type: "range", min: 0, max: data.turns.length - 1, "aria-label": "Timeline" };
  const oninput = ({ target }) => replay.go(Number(target.value));
  const variant = make("small", !views[0].ending && "Still going · ", variantLine(about));
  const tab = (pane, name, shape) => toolButton(`to-${pane}`, name, shape, () => replay.open(pane));
  const seats = views.map((view) => button(label(view), () => replay.lookAs(view), ""));
  const buttons = CONTROLS.map(([id, name, shape, , to]) =>
    iconButton(id, name, shape, () => replay.use(to)),
  );
  const app = make(
    "div#app",
    make(
      "header",
      { onclick: () => replay.stop() },
      make("div", make("h1", title), variant),
      replay.getReview && tab("review", "Review", SHAPES.review),
      tab("table", "Table", TABLE_SHAPE),
      tab("moves", "Moves", SHAPES.story),
      toolButton("to-rules", "Rules", SHAPES.rules, () => openRules(about)),
      moreTools,
    ),
    make("section#review", { "aria-label": "Review", tabindex: 0 }),
    make("nav#seats", { "aria-label": "Whose view to show (S)" }, seats),
    replay.mat.element,
    make(
      "section#dock",
      { "aria-label": "Playback" },
      make("div#caption", { "aria-live": "polite" }),
      make(
        "div#playback",
        make("p#counter"),
        make("input#timeline", { ...timeline, oninput }),
        make("div#buttons", buttons),
      ),
      make(
        "div#moments",
        button("Previous", () => replay.adviseNext(-1), "#earlier.pill"),
        button("Replay", () => replay.leaveMoment()),
        button("Next", () => replay.adviseNext(1), "#later.pill.primary"),
      ),
    ),
    make("nav#story", { "aria-label": "Moves" }, make("ol#moves")),
  );
  document.body.prepend(app);
}
