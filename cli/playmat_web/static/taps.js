// Which taps make each legal move, worked out from its words and from what is on the table.
//
// A word may name a card (by its `card` or its text) or a place (by its group's name). Where it
// could name several things, as 10 does in `fight 10 with 10`, the words that stand in the same
// part of the other moves decide: they all tend to name cards of one group.

const PLACES = -1; // Stands for all the places, where other numbers are those of groups.

// Each of `groups` is { group, element, cards }, as the mat drew it. Returns, for each move, its
// text and its steps. A step is a target, { isPlace, elements }: a tap on any of those chooses it.
export function tapsFor(legal, groups) {
  const targets = targetsByWord(groups);
  const moves = legal.map((text) => ({ text, words: partsOf(text, targets) }));
  const parts = new Map();
  for (const { word, part } of moves.flatMap((move) => move.words)) {
    parts.set(part, (parts.get(part) ?? new Set()).add(word));
  }
  const preferences = preferredGroups(parts, targets, groups);
  return moves.map(({ text, words }) => ({ text, steps: stepsOf(words, targets, preferences) }));
}

// Straight after a place, as in `clue 2 3`, a number is what is said about it and not a card.
function stepsOf(words, targets, preferences) {
  const steps = [];
  for (const { word, part, index } of words) {
    const group = preferences.get(part)?.find((number) => targets.get(word).has(number));
    const isRemark = index > 0 && steps.at(-1)?.isPlace && /^\d+$/.test(word);
    if (group !== undefined && !isRemark) steps.push(targets.get(word).get(group));
  }
  return steps;
}

// For each word, the target that it names in each group.
function targetsByWord(groups) {
  const targets = new Map();
  const offer = (word, number, target) => {
    const named = targets.get(word.toLowerCase()) ?? new Map();
    if (word && !named.has(number)) targets.set(word.toLowerCase(), named.set(number, target));
  };
  const asPlace = ({ element }) => ({ isPlace: true, elements: [element] });
  for (const drawn of groups) offer(drawn.group.name ?? "", PLACES, asPlace(drawn));
  groups.forEach((drawn, number) => {
    const { title, name } = drawn.group;
    if (!name) offer(/^(\S+?)(?::| \(|$)/.exec(title)?.[1] ?? "", PLACES, asPlace(drawn));
    const twins = new Map();
    for (const { face, element } of drawn.cards) {
      const { text, foot = "", card = "" } = face;
      const identity = card || `${text}/${foot}`;
      if (!twins.has(identity)) twins.set(identity, { isPlace: false, elements: [] });
      twins.get(identity).elements.push(element);
      const shown =
        text === "?" ? [] : [`${text}/${foot}`, text + foot, /^\d+$/.test(foot) ? "" : text];
      for (const word of [card, ...shown]) offer(word, number, twins.get(identity));
    }
  });
  return targets;
}

// The words of a move that may name something. A word's part is the plain word that it follows,
// and how far behind that it stands.
function partsOf(text, targets) {
  let [plain, index] = ["", 0];
  return text
    .toLowerCase()
    .split(" ")
    .flatMap((word) => {
      if (targets.has(word) || /\d/.test(word))
        return [{ word, part: `${plain} ${index}`, index: index++ }];
      [plain, index] = [word, 0];
      return [];
    });
}

// For each part, the groups to look in, the likeliest first. A part is left to the buttons if
// some of its words name nothing, as when a bid happens to match a die.
function preferredGroups(parts, targets, groups) {
  const preferences = new Map();
  const takenBy = new Map();
  for (const [part, set] of [...parts].reverse()) {
    const [words, [plain]] = [[...set], part.split(" ")];
    if (!words.every((word) => targets.has(word))) continue;
    const merit = (number) => [
      words.filter((word) => targets.get(word).has(number)).length,
      number === PLACES,
      groups[number]?.group.tone !== "faint",
      (takenBy.get(number) ?? plain) === plain,
      number, // A seat's own cards are drawn last.
    ];
    const ranked = [PLACES, ...groups.keys()].map((number) => [number, merit(number)]);
    ranked.sort(([, a], [, b]) => b.map((value, index) => value - a[index]).find(Boolean) ?? 0);
    preferences.set(
      part,
      ranked.map(([number]) => number),
    );
    takenBy.set(ranked[0][0], plain);
  }
  return preferences;
}

// The steps that a move still needs after these targets, or null if it does not have them all.
export function stepsLeft(move, chosen) {
  const left = [...move.steps];
  for (const target of chosen) {
    const index = left.indexOf(target);
    if (index < 0) return null;
    left.splice(index, 1);
  }
  return left;
}
