// The parts of a replay's page, and its controls. replay.js makes them work.

import { button, icon, iconButton, make } from "./dom.js";
import { SHAPES, drawRules, openSheet, variantLine } from "./sheets.js";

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

export const tab = (name, shape, onclick) =>
  make(`button#to-${name.toLowerCase()}.tab`, { type: "button", onclick }, icon(shape), name);

// `on` has what each control does.
export function buildReplay(data, views, mat, tabs, on) {
  const { title, about, names } = data;
  const seatName = ({ seat }) =>
    seat === null ? (names[3] ? "All" : "All hands") : (names[seat - 1] ?? "an onlooker");
  const label = (view) => (views[1] ? seatName(view) : `As ${seatName(view)} saw it`);
  const timeline = { type: "range", min: 0, max: data.turns.length - 1, "aria-label": "Timeline" };
  const isGoing = !views[0].ending;
  const app = make(
    "div#app",
    make(
      "header",
      { onclick: on.header },
      make(
        "div",
        make("h1", title),
        make("small", isGoing && "Still going · ", variantLine(about)),
      ),
      on.hasReview && tab("Review", SHAPES.review, () => on.pane("review")),
      tab("Table", TABLE_SHAPE, () => on.pane("table")),
      tab("Moves", SHAPES.story, () => on.pane("moves")),
      tab("Rules", SHAPES.rules, () => openSheet("Rules", drawRules(about))),
      tabs,
    ),
    make("section#review", { "aria-label": "Review", tabindex: 0 }),
    make(
      "nav#seats",
      { "aria-label": "Whose view to show (S)" },
      views.map((view) => button(label(view), () => on.view(view))),
    ),
    mat.element,
    make(
      "section#dock",
      { "aria-label": "Playback" },
      make("div#caption", { "aria-live": "polite" }),
      make(
        "div#playback",
        make("p#counter"),
        make("input#timeline", { ...timeline, oninput: (e) => on.go(Number(e.target.value)) }),
        make(
          "div#buttons",
          CONTROLS.map(([id, name, shape, , to]) =>
            iconButton(id, name, shape, () => on.control(to)),
          ),
        ),
      ),
      make(
        "div#moments",
        button("Previous", () => on.moment(-1), "#earlier.pill"),
        button("Replay", on.leaveMoment, ".pill"),
        button("Next", () => on.moment(1), "#later.pill.primary"),
      ),
    ),
    make("nav#story", { "aria-label": "Moves" }, make("ol#moves")),
  );
  document.body.prepend(app);
}
