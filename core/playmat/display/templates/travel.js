// Cards that fly from where they were to where they are. card_moves.py says which have moved.

import { drawCard } from "./cards.js";
import { make } from "./dom.js";

const FLIGHT = 420; // In milliseconds, as are the next two.
const STAGGER = 45;
const SHOWING = 950;
const EASING = "cubic-bezier(0.3, 0, 0.2, 1)";

const boxOf = (element) => element.getBoundingClientRect();
const middleOf = ({ left, top, width, height }) => [left + width / 2, top + height / 2];

// Call this before the mat is drawn again, and the function that it returns afterwards.
export function planTravel(mat, trips) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const leaving = new Set();
  const starts = trips.map(({ from }) => {
    const card = mat.elementsOf(from).findLast((element) => !leaving.has(element));
    leaving.add(card);
    const spot = card ?? mat.anchorOf(from.zone);
    return spot && boxOf(spot);
  });
  const staying = mat.cards
    .filter(({ element }) => !leaving.has(element))
    .map((card) => ({ ...card, box: boxOf(card.element) }));

  return () => {
    const sky = make("div.sky", { "aria-hidden": "true" });
    mat.element.append(sky);
    const placed = new Set();
    const claim = (part) => {
      const card = mat.elementsOf(part).find((element) => !placed.has(element));
      placed.add(card);
      return card;
    };
    for (const { part, box, face, isPiled } of staying) {
      const card = claim(part);
      if (card) fly(card, box);
      else if (isPiled) linger(sky, face, box);
    }
    const ends = trips.map(({ to }) => claim(to));
    const swept = trips.filter(({ to }, n) => starts[n] && !ends[n] && !mat.anchorOf(to.zone));
    const hands = mat.groups.filter(({ element }) => element.matches(".hand"));
    const isSpending = swept.some(({ from }) =>
      hands.some(({ group }) => group.zone === from.zone),
    );
    trips.forEach((trip, n) => {
      const [start, delay] = [starts[n], Math.min(n, 6) * STAGGER];
      const turn = trip.from.text !== trip.to.text && ![trip.from.text, trip.to.text].includes("?");
      if (!start) return;
      if (ends[n]) return fly(ends[n], start, { delay, turn, isAloft: true });
      if (swept.includes(trip) && !isSpending) return fade(sky, trip.face, start);
      if (swept.includes(trip)) return sweep(sky, trip, start, swept);
      const ghost = ghostAt(sky, trip.face, boxOf(mat.anchorOf(trip.to.zone)), 30);
      fly(ghost, start, { delay, turn }).onfinish = () => ghost.remove();
    });
  };
}

function fly(card, start, { delay = 0, turn = false, isAloft = false } = {}) {
  const timing = { duration: FLIGHT, delay, easing: EASING, fill: "backwards" };
  const zIndex = isAloft ? 5 : "auto";
  const from = `${shift(card, start)} rotate(${turn ? -180 : 0}deg)`;
  return card.animate({ transform: [from, "none"], zIndex: [zIndex, zIndex] }, timing);
}

// The transform that lays a card on a box.
function shift(card, box) {
  const here = boxOf(card);
  const [[x, y], [toX, toY]] = [middleOf(here), middleOf(box)];
  const scale = Math.min(Math.max(box.height / (here.height || 1), 0.4), 1.5);
  return `translate(${toX - x}px, ${toY - y}px) scale(${scale})`;
}

function ghostAt(sky, face, box, width) {
  const [ghost, [x, y], origin] = [drawCard(face), middleOf(box), boxOf(sky)];
  ghost.style.setProperty("--width", `${width}px`);
  Object.assign(ghost.style, { left: `${x - origin.left}px`, top: `${y - origin.top}px` });
  return sky.appendChild(ghost);
}

// The old top of a pile stays until the new one has landed on it.
function linger(sky, face, box) {
  const ghost = ghostAt(sky, { ...face, new: false }, box, box.width);
  ghost.animate({ zIndex: [1, 1] }, FLIGHT).onfinish = () => ghost.remove();
}

function fade(sky, face, box) {
  const ghost = ghostAt(sky, face, box, Math.min(box.width, box.height));
  const frames = { opacity: [1, 0], transform: ["none", "scale(0.5)"] };
  ghost.animate(frames, FLIGHT).onfinish = () => ghost.remove();
}

// Cards that are spent from a hand are first held up, side by side, for all to see.
function sweep(sky, trip, start, swept) {
  const { left, top, width, height } = boxOf(sky);
  const size = Math.min(52, width / swept.length - 4);
  const x = left + width / 2 + (swept.indexOf(trip) - (swept.length - 1) / 2) * (size + 4);
  const ghost = ghostAt(sky, trip.face, { left: x, top, width: 0, height }, size);
  const frames = [
    { transform: shift(ghost, start), easing: EASING },
    { transform: "none", offset: 0.35 },
    { transform: "none", opacity: 1, offset: 0.8 },
    { transform: "scale(0.6)", opacity: 0 },
  ];
  ghost.animate(frames, SHOWING).onfinish = () => ghost.remove();
}
