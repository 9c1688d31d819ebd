// What follows the # in the page's address. A browser keeps it, and sends it to nobody.

const MOST_WRITES = 40; // Browsers refuse a page that rewrites its address too often.
const MILLISECONDS_TO_REGAIN_ONE = 400;

let writesLeft = MOST_WRITES;
let unwritten = null;

export const readAddress = () => new URLSearchParams(location.hash.slice(1));

export function writeAddress(values) {
  unwritten = values;
  if (!writesLeft) return;
  const address = readAddress();
  for (const [name, value] of Object.entries(values)) {
    if (value === null) address.delete(name);
    else address.set(name, value);
  }
  history.replaceState(history.state, "", `#${address}`);
  unwritten = null;
  writesLeft -= 1;
}

setInterval(() => {
  writesLeft = Math.min(writesLeft + 1, MOST_WRITES);
  if (unwritten) writeAddress(unwritten);
}, MILLISECONDS_TO_REGAIN_ONE);
