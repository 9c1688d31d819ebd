// A review: how the game was won or lost, its graph, and the moments that mattered.
// lab/reviews/wording.py writes its sentences.

import { button, each, fill, make } from "./dom.js";

const GRAPH = { width: 340, height: 132, left: 32, top: 10, right: 10, bottom: 18 };
const LINE_STYLES = 6;
const REACH_OF_A_MARKER = 14;
const MOMENT_WORDS = {
  mistake: { verdict: "Mistake", other: "Better" },
  slip: { verdict: "Small slip", other: "Better" },
  doubt: { verdict: "Perhaps a mistake", other: "Perhaps" },
  good: { verdict: "Well played", other: "Obvious" },
};

// A line has the colour that its seat has on the table.
const styleOf = ({ seats }, lines) => (lines[1] ? `.line${(seats[0] - 1) % LINE_STYLES}` : ".only");

// `go` shows the position after so many moves, and `advise` a moment.
export function drawReview(review, names, { go, advise }) {
  const { summary, graphs, moments, skipped } = review;
  const figure = make("figure");
  const show = (graph) => {
    const choice = (other) => {
      const choose = () => (show(other), figure.querySelector("[aria-pressed=true]").focus());
      return button(other.title, choose, "", { "aria-pressed": `${other === graph}` });
    };
    const key = graph.lines.map((line) => make(`li${styleOf(line, graph.lines)}`, line.name));
    fill(
      figure,
      graphs[1] ? make("div.switch", graphs.map(choice)) : make("h2", graph.title),
      drawGraph(graph, moments, go, advise),
      key[1] && make("ul.key", key),
      graph.note && make("p.aside", graph.note),
    );
  };
  if (graphs.length) show(graphs[0]);
  const rows = moments.map((moment, number) => {
    const { kind, made, other } = moment;
    const instead = kind === "good" ? made.reason : `${MOMENT_WORDS[kind].other}: ${other.label}`;
    const words = [momentTitle(moment, names), make("b", made.label), make("small", instead)];
    const row = [make("i.marker", number + 1), make("span", words)];
    return button(row, () => advise(moment), `.moment.${kind}`);
  });
  return [
    make("p.gist", summary),
    graphs.length > 0 && figure,
    rows.length > 0 && [make("h2", "The moves that mattered"), make("ol", each("li", rows))],
    skipped > 0 && make("p.aside", `Moves not judged, for cards that nobody noted: ${skipped}.`),
    make(
      "p.aside",
      "Bots played on from this game many times over, knowing only what its players could see. ",
      "So bad luck is never called a mistake.",
    ),
  ];
}

function momentTitle({ at, seat, kind }, names) {
  const who = names[1] && ` · ${names[seat - 1]}`;
  return make("span.when", `Move ${at + 1}`, who, " · ", make("em", MOMENT_WORDS[kind].verdict));
}

// Both moves of a moment, each with the reason for it.
export function drawAdvice(moment, names) {
  const moves = movesOf(moment).map(([role, word, { label, reason }]) => [
    make(`dt.${role}`, word),
    make("dd", make("b", label), reason && `: ${reason}.`),
  ]);
  const parts = [momentTitle(moment, names), make("dl", moves), make("p", moment.worth)];
  return make(`div.advice.${moment.kind}`, parts);
}

const movesOf = ({ kind, made, other }) => [
  ["made", "Played", made],
  ["other", MOMENT_WORDS[kind].other, other],
];

function drawGraph({ measure, title, worst, best, lines }, moments, go, advise) {
  const { width, height, left, top, right, bottom } = GRAPH;
  const last = lines[0].values.length - 1;
  const x = (moves) => left + ((width - left - right) * moves) / last;
  const y = (value) => top + ((height - top - bottom) * (best - value)) / (best - worst);
  const figure = (value) =>
    measure === "wins" ? `${Math.round(100 * value)}%` : Math.round(value);
  const label = (words, atX, atY, anchor) =>
    make("text", { x: atX, y: atY, "text-anchor": anchor }, `${words}`);
  const path = ({ values }) => `M${values.map((value, n) => `${x(n)} ${y(value)}`).join("L")}`;
  const course = ({ name, values }) =>
    `${name}: from ${figure(values[0])} to ${figure(values[last])}`;
  const markers = moments.map((moment) => {
    const { values } = lines.find(({ seats }) => seats.includes(moment.seat));
    return { moment, cx: x(moment.at), cy: y(values[moment.at]) };
  });
  const description = `${title}. ${lines.map(course).join("; ")}`;
  const graph = make(
    "svg.graph",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description },
    [worst, measure === "wins" ? 0.5 : Math.round((worst + best) / 2), best].map((value) => [
      make("path.rule", { d: `M${left} ${y(value)}H${x(last)}` }),
      label(figure(value), left - 5, y(value) + 3, "end"),
    ]),
    label("the deal", left, height - 3, "start"),
    label(`move ${last}`, x(last), height - 3, "end"),
    !lines[1] && make("path.area.only", { d: `${path(lines[0])}V${y(worst)}H${left}` }),
    lines.map((line) => make(`path.line${styleOf(line, lines)}`, { d: path(line) })),
    make("path.cursor", { d: `M${left} ${top}V${y(worst)}` }),
    markers.map(({ moment, cx, cy }, number) => [
      make(`circle.${moment.kind}`, { cx, cy, r: 7.5 }),
      make("text.number", { x: cx, y: cy + 3.5, "text-anchor": "middle" }, number + 1),
    ]),
  );
  graph.style.setProperty("--step", `${x(1) - x(0)}px`);
  graph.onclick = ({ clientX, clientY }) => {
    const tap = new DOMPoint(clientX, clientY).matrixTransform(graph.getScreenCTM().inverse());
    const distance = ({ cx, cy }) => Math.hypot(cx - tap.x, cy - tap.y);
    const [nearest] = [...markers].sort((a, b) => distance(a) - distance(b));
    if (nearest && distance(nearest) < REACH_OF_A_MARKER) advise(nearest.moment);
    else go(Math.round((tap.x - left) / (x(1) - x(0))));
  };
  return graph;
}

// Draws both moves of a moment over the table: a ring round each part, and an arrow to its target.
// A move with nothing to ring, such as ending the turn, is written on the mover's hand.
export function markMoves(mat, moment) {
  for (const mark of mat.element.querySelectorAll(".marks, .chip")) mark.remove();
  if (!moment) return;
  const felt = mat.element.getBoundingClientRect();
  const frameOf = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left - felt.left, y: top - felt.top + mat.element.scrollTop, width, height };
  };
  const ringed = [];
  const shapes = movesOf(moment).flatMap(([role, , { parts, label }]) => {
    const elements = [];
    for (const part of parts) {
      const element = mat.elementsOf(part).find((element) => !elements.includes(element));
      if (element) elements.push(element);
    }
    const chip = make(`span.chip.${role}.${moment.kind}`, { "aria-hidden": "true" }, label);
    if (!elements.length) mat.element.querySelector(".hand.moves")?.append(chip);
    const boxes = elements.map(frameOf);
    const rings = boxes.map(({ x, y, width, height }, n) => {
      const margin = ringed.includes(elements[n]) ? 6 : 2;
      const d = `M${x - margin} ${y - margin}h${width + 2 * margin}v${height + 2 * margin}H${x - margin}z`;
      return make(`path.${role}`, { d });
    });
    ringed.push(...elements);
    // The target is a place, or else a card that lies apart from those that are spent on it.
    const target = parts.at(-1)?.kind === "card" ? 0 : parts.length - 1;
    const sources = boxes.filter((_, n) => parts[n].zone !== parts[target].zone);
    const arrows = boxes.length === parts.length ? sources : [];
    return [rings, arrows.map((box) => make(`path.${role}`, { d: arrow(box, boxes[target]) }))];
  });
  mat.element.append(make(`svg.marks.${moment.kind}`, { "aria-hidden": "true" }, shapes));
}

// From the edge of one box to the edge of another.
function arrow(from, to) {
  const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  const [[x0, y0], [x1, y1]] = [middle(from), middle(to)];
  const [dx, dy] = [x1 - x0, y1 - y0];
  const inside = ({ width, height }) =>
    Math.min((width / 2 + 5) / Math.abs(dx), (height / 2 + 5) / Math.abs(dy));
  const point = (share) => `${x0 + share * dx} ${y0 + share * dy}`;
  const tip = point(1 - inside(to));
  const barb = (turn) => {
    const angle = Math.atan2(-dy, -dx) + turn;
    return `M${tip}l${11 * Math.cos(angle)} ${11 * Math.sin(angle)}`;
  };
  return `M${point(inside(from))}L${tip}${barb(0.5)}${barb(-0.5)}`;
}
