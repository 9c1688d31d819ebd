// A review: the chance of winning over the whole game, and the moves that mattered.

import { button, make } from "./dom.js";

const GRAPH = { width: 360, height: 150, left: 34, top: 8, right: 8, bottom: 20 };
const LINE_STYLES = 6;

const percent = (chance) => `${Math.round(100 * chance)}%`;

// `go` shows the position after so many moves.
export function drawReview(review, names, go) {
  const lines = linesOf(review, names);
  return [
    lines.length > 0 && [
      make("h3", "The chance of winning"),
      drawGraph(lines, review.findings, go),
    ],
    make("h3", "The costliest moves"),
    review.findings.length
      ? make(
          "ul.findings",
          review.findings.map((finding) => drawFinding(finding, review.measure, names, go)),
        )
      : make("p", "No move stands out as a mistake."),
    ...(review.seats ?? []).map((seat) => drawSeat(seat, review, names, go)),
    review.skipped > 0 &&
      make("p", `Left out, since they rest on guessed cards: ${review.skipped} decisions.`),
  ];
}

function linesOf({ chances = [] }, names) {
  const count = chances[0]?.length ?? 0;
  return Array.from({ length: count }, (_, index) => ({
    name: count === 1 ? "The team" : names[index],
    chances: chances.map((position) => position[index]),
  }));
}

function drawGraph(lines, findings, go) {
  const { width, height, left, top, right, bottom } = GRAPH;
  const last = lines[0].chances.length - 1;
  const x = (moves) => left + ((width - left - right) * moves) / (last || 1);
  const y = (chance) => top + (height - top - bottom) * (1 - chance);
  const label = (words, atX, atY, anchor) =>
    make("text", { x: atX, y: atY, "text-anchor": anchor }, words);
  const course = ({ name, chances }) =>
    `${name}: from ${percent(chances[0])} to ${percent(chances[last])}`;
  const graph = make(
    "svg.graph",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": lines.map(course).join("; ") },
    [0, 0.5, 1].map((chance) => [
      make("path.rule", { d: `M${left} ${y(chance)}H${x(last)}` }),
      label(percent(chance), left - 5, y(chance) + 3, "end"),
    ]),
    label("the deal", left, height - 4, "start"),
    label(`move ${last}`, x(last), height - 4, "end"),
    lines.map(({ chances }, index) => {
      const points = chances.map((chance, moves) => `${x(moves)} ${y(chance)}`);
      return make(`path.line.line${index % LINE_STYLES}`, { d: `M${points.join("L")}` });
    }),
    findings.map(({ at, seat }) => {
      const { chances } = lines[seat - 1] ?? lines[0];
      return make("circle", { cx: x(at), cy: y(chances[at]), r: 3.5 });
    }),
  );
  graph.onclick = ({ clientX }) => {
    const box = graph.getBoundingClientRect();
    const share = (((clientX - box.left) / box.width) * width - left) / (width - left - right);
    go(Math.round(Math.max(0, Math.min(share, 1)) * last));
  };
  const key = lines.map(({ name }, index) => make(`li.line${index % LINE_STYLES}`, name));
  return make("figure", graph, make("ul.key", key));
}

function worth(amount, measure) {
  return measure === "wins"
    ? `${Math.round(100 * amount)} points of the chance of winning`
    : `${amount.toFixed(1)} points`;
}

function drawMoment(at, go, ...words) {
  return make(
    "li",
    make("p", ...words),
    button(`Move ${at + 1}`, () => go(at), ".pill"),
  );
}

// Where the measure is the score, the win rates are only noise.
function drawFinding(
  { at, seat, played, better, reason, cost, win_rates: rates, within_noise },
  measure,
  names,
  go,
) {
  const gain =
    measure === "wins"
      ? `won ${percent(rates[1])} against ${percent(rates[0])}`
      : `was worth ${worth(cost)} more`;
  const note = make("small", reason, within_noise && " (The difference may be chance.)");
  return drawMoment(
    at,
    go,
    make("b", `${names[seat - 1]}: ${played}.`),
    ` Better: ${better}, which ${gain}.`,
    note,
  );
}

function drawSeat({ seat, level, decisions, disputed, best }, { measure, adviser }, names, go) {
  const drawBest = ({ at, played, instead, gain }) =>
    drawMoment(
      at,
      go,
      "Well played: ",
      make("b", played),
      make("small", `Worth ${worth(gain, measure)} more than ${instead}.`),
    );
  return [
    make("h3", names[seat - 1]),
    make(
      "p",
      `Decisions: ${decisions}, of which the ${adviser} bot would have made ${disputed} otherwise. The ${level} bot stood in for this seat.`,
    ),
    best.length > 0 && make("ul.findings", best.map(drawBest)),
  ];
}
