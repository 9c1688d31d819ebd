"use strict";

const MILLISECONDS_A_MOVE = 900;
const SMALLEST_ZOOM = 0.55;
const BACK = "?";
const PAUSE_SHAPE = "M7 6h2v12H7zM15 6h2v12h-2z";

const byId = (id) => document.getElementById(id);
const replay = JSON.parse(byId("replay").textContent);
const last = replay.turns.length - 1;
const playShape = byId("play").querySelector("path").getAttribute("d");

let position = replay.start;
let view = replay.views[0];
let timer = null;
let zoom = 1;

// Every word from the game enters the page here, and only as text.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

const words = (numbers) => numbers.map((number) => replay.texts[number]);

function faceOf(number) {
  const [text, foot, tone, notes] = replay.faces[number];
  return { text, foot, tone, notes, name: foot ? `${text}/${foot}` : text };
}

function groupOf(number) {
  const [title, faces, notes, tone] = replay.groups[number];
  return { title: replay.texts[title], faces: faces.map(faceOf), notes: words(notes), tone };
}

function frameAt(moves) {
  const [status, bands, events, talk] = view.frames[moves];
  const groups = bands.map((band) => band.map(groupOf));
  return { status: words(status), bands: groups, events: words(events), talk: words(talk) };
}

// The table

// The cards that a group held a move ago. If its title has changed, the likest group stands in.
function formerCards(group, formerGroups) {
  const names = (other) => other.faces.map((face) => face.name);
  const shared = (other) => names(other).filter((name) => names(group).includes(name)).length;
  const likest = () => formerGroups.reduce((a, b) => (shared(b) > shared(a) ? b : a), { faces: [] });
  return names(formerGroups.find((other) => other.title === group.title) ?? likest());
}

function drawCard(face, isNew) {
  const card = make("div", `card ${face.tone}`, make("b", "", face.text));
  if (face.foot) card.append(make("i", "", face.foot));
  card.classList.toggle("new", isNew);
  card.classList.toggle("wordy", face.text.length > 3);
  return make("li", "", card, ...face.notes.map((note) => make("small", "", note)));
}

function drawBacks(count) {
  const fan = make("li", "backs", ...Array.from({ length: Math.min(count, 10) }, () => make("span")));
  fan.lastChild.append(`\u00d7${count}`);
  fan.setAttribute("aria-label", `${count} face down`);
  return fan;
}

function drawGroup(group, formerGroups) {
  const open = group.faces.filter((face) => face.text !== BACK);
  const former = formerCards(group, formerGroups);
  const cards = open.map((face) => {
    const index = former.indexOf(face.name);
    if (index >= 0) former.splice(index, 1);
    return drawCard(face, index < 0 && position > 0);
  });
  if (open.length < group.faces.length) cards.push(drawBacks(group.faces.length - open.length));
  return make(
    "section",
    `group ${group.tone}`,
    make("h2", "", group.title),
    ...(cards.length ? [make("ul", "cards", ...cards)] : []),
    ...group.notes.map((note) => make("p", "", note)),
  );
}

function drawTable(frame) {
  const former = position ? frameAt(position - 1).bands.flat() : [];
  const drawBand = (band) => make("div", "band", ...band.map((group) => drawGroup(group, former)));
  byId("status").replaceChildren(...frame.status.map((fact) => make("li", "", fact)));
  byId("bands").replaceChildren(...frame.bands.map(drawBand));
  fitTable();
}

// Cards shrink until the table fits, and stay so, lest they change size at every step.
function fitTable() {
  const mat = byId("mat");
  mat.style.setProperty("--zoom", zoom);
  while (zoom > SMALLEST_ZOOM && mat.scrollHeight > mat.clientHeight) {
    zoom -= 0.05;
    mat.style.setProperty("--zoom", zoom);
  }
}

// The words and the controls

function drawCaption({ events, talk }) {
  const ending = position === last ? replay.outcome : [];
  const [headline, ...rest] = position ? events : ["The game begins.", ...events];
  byId("caption").replaceChildren(
    ...(ending.length ? [make("p", "outcome", ending.join(" "))] : []),
    make("p", "", make("strong", "", headline), " ", rest.join(" "), " ", make("em", "", talk.join(" "))),
  );
}

function drawControls() {
  const mover = replay.movers[position];
  const standing = mover === null ? "game over" : `${replay.names[mover - 1]} to move`;
  const count = `Move ${position} of ${last}`;
  byId("counter").replaceChildren(make("strong", "", count), make("span", "", standing));
  byId("timeline").value = position;
  byId("timeline").setAttribute("aria-valuetext", count);
  byId("timeline").style.setProperty("--done", `${(100 * position) / (last || 1)}%`);
  byId("play").setAttribute("aria-label", timer ? "Pause (Space)" : "Play (Space)");
  byId("play").querySelector("path").setAttribute("d", timer ? PAUSE_SHAPE : playShape);
}

function drawMoves() {
  const rows = document.createDocumentFragment();
  view.frames.forEach(([, , events], moves) => {
    const [move, ...rest] = moves ? words(events) : ["The game begins.", ...words(events)];
    const story = make("span", "", move, ...(rest.length ? [make("small", "", rest.join(" "))] : []));
    const button = make("button", "", make("span", "number", moves), story);
    button.tabIndex = -1;
    button.onclick = () => go(moves);
    const beginsTurn = moves > 1 && replay.turns[moves - 1] !== replay.turns[moves - 2];
    rows.append(make("li", beginsTurn || moves === 1 ? "turn" : "", button));
  });
  byId("moves").replaceChildren(rows);
}

// The list scrolls by itself; scrollIntoView would drag a phone's whole page along.
function markMove() {
  const list = byId("moves");
  const former = list.querySelector("[aria-current]");
  const current = list.children[position].firstChild;
  former?.removeAttribute("aria-current");
  former?.setAttribute("tabindex", -1);
  current.setAttribute("aria-current", "step");
  current.tabIndex = 0;
  if (document.activeElement === former) current.focus({ preventScroll: true });
  const top = current.offsetTop - list.scrollTop;
  if (top < 0 || top + current.offsetHeight > list.clientHeight) {
    list.scrollTop = current.offsetTop - list.clientHeight / 3;
  }
}

function show() {
  const frame = frameAt(position);
  drawTable(frame);
  drawCaption(frame);
  drawControls();
  markMove();
}

// Moving about

function pause() {
  clearInterval(timer);
  timer = null;
}

function go(moves) {
  pause();
  position = Math.max(0, Math.min(moves, last));
  show();
}

function nextTurn() {
  let moves = position;
  while (moves < last && replay.turns[moves] === replay.turns[position]) moves += 1;
  return moves;
}

function earlierTurn() {
  let moves = position - 1;
  while (moves > 0 && replay.turns[moves - 1] === replay.turns[moves]) moves -= 1;
  return moves;
}

function playOrPause() {
  if (timer || !last) return go(position);
  if (position === last) position = 0;
  timer = setInterval(() => {
    position += 1;
    if (position === last) pause();
    show();
  }, MILLISECONDS_A_MOVE);
  show();
}

function lookAs(chosen) {
  view = chosen;
  zoom = 1;
  replay.views.forEach((other, number) => {
    byId("seats").children[number].setAttribute("aria-pressed", other === view);
  });
  drawMoves();
  show();
}

const controls = [
  ["first", "Home", () => go(0)],
  ["turn-back", "ArrowUp", () => go(earlierTurn())],
  ["back", "ArrowLeft", () => go(position - 1)],
  ["play", " ", playOrPause],
  ["forward", "ArrowRight", () => go(position + 1)],
  ["turn-forward", "ArrowDown", () => go(nextTurn())],
  ["last", "End", () => go(last)],
];
const nextView = () => lookAs(replay.views[(replay.views.indexOf(view) + 1) % replay.views.length]);
const keys = new Map([["s", nextView], ["S", nextView]]);
for (const [id, key, action] of controls) {
  byId(id).onclick = action;
  keys.set(key, action);
}

document.onkeydown = (event) => {
  const pressesButton = event.key === " " && event.target.closest("button");
  if (event.altKey || event.ctrlKey || event.metaKey || pressesButton || !keys.has(event.key)) return;
  event.preventDefault();
  keys.get(event.key)();
};

window.onresize = () => {
  zoom = 1;
  fitTable();
};

for (const option of replay.views) {
  const name = option.seat === null ? "All hands" : replay.names[option.seat - 1];
  const button = make("button", "", replay.views.length > 1 ? name : `As ${name} saw it`);
  button.onclick = () => lookAs(option);
  byId("seats").append(button);
}
byId("seat-key").hidden = replay.views.length === 1;
byId("timeline").max = last;
byId("timeline").oninput = (event) => go(Number(event.target.value));
lookAs(view);
