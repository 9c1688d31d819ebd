// Talking to the server. See docs/protocol.md.

import { readAddress } from "./address.js";
import { fill, make } from "./dom.js";

const PROTOCOL = 1;
const LONGEST_WAIT = 3000; // In milliseconds, as is the next.
const PATIENCE = 15000;
const SLOW_REQUESTS = new Set(["hint", "why"]);
const UNREACHABLE = { code: "cannot-connect", message: "the server cannot be reached" };
const FINAL_ERRORS = new Set(["bad-key", "bad-protocol"]);

// Addresses are relative to this file, so that a proxy may put the server under any path.
// One that holds a proxy's password could not be fetched.
export const urlOf = (path) =>
  Object.assign(new URL(`../${path}`, import.meta.url), { username: "", password: "" });

// A chat program may have encoded a link's # and =, or run it into the end of a sentence.
const keyIn = (address) => address.match(/key(?:=|%(?:25)*3D)([0-9a-f]{32})/i)?.[1] ?? "";
const [pagePath = "", table = ""] = location.pathname.match(/\b[jrt]\/([0-9a-f]{10})/) ?? [];
export const key = keyIn(location.href);
export const tableId = table || "unknown";

if (key) {
  const address = readAddress();
  address.set("key", key);
  history.replaceState(history.state, "", `${urlOf(pagePath).pathname}#${address}`);
}

// Another link to the same table differs only after the #, for which a browser loads nothing.
addEventListener("hashchange", () => keyIn(location.href) !== key && location.reload());

// A browser may block storage, so nothing depends on it.
export function stored(storage, name, value) {
  try {
    if (value !== undefined) window[storage].setItem(name, value);
    return window[storage].getItem(name);
  } catch {
    return null;
  }
}

// The link to one of this table's pages.
export const linkTo = (page, ownKey = key) => `${urlOf(`${page}/${tableId}`)}#key=${ownKey}`;
export const lobbyLink = stored("sessionStorage", urlOf("").href);

export const asSentence = (text) =>
  text[0].toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

export function showRefusal({ message }) {
  fill(document.body, make("main.refusal", make("h1", "Playmat"), make("p", asSentence(message))));
}

// Where a screen reader hears at once what has gone wrong.
export const drawTrouble = (text) => make("p.trouble", { role: "alert" }, text && asSentence(text));

export async function request(method, path, data, headers = {}) {
  const body = typeof data === "object" ? JSON.stringify(data) : data;
  const details = { method, headers: { ...headers, "Playmat-Key": key }, body };
  const response = await fetch(urlOf(`api/${path}`), details).catch(() => null);
  if (response?.ok) return response;
  const { error = UNREACHABLE } = (await response?.json().catch(() => null)) ?? {};
  throw Object.assign(new Error(error.message), error);
}

export const requestJson = async (...details) => (await request(...details)).json();

// A table's socket, which opens again whenever it is lost.
export class Line {
  #socket = null;
  #waiting = new Map();
  #requests = 0;
  #failures = 0;

  // `listener` has welcome(message), state(message), trouble(error) and offline().
  constructor(listener) {
    this.listener = listener;
    this.#open();
    addEventListener("offline", () => this.#socket.onclose && this.#lose());
    // A phone that has slept may hold a dead socket. Only a request that goes unanswered shows it.
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || this.ask("position").catch(() => {}),
    );
  }

  ask(type, details = {}) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) throw { message: "there is no connection" };
      const id = ++this.#requests;
      this.#waiting.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ type, id, ...details }));
      if (!SLOW_REQUESTS.has(type))
        setTimeout(() => this.#waiting.has(id) && this.#lose(), PATIENCE);
    });
  }

  #open() {
    const socket = new WebSocket(urlOf(`api/tables/${tableId}/socket`).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: PROTOCOL, key }));
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#lose();
  }

  #lose() {
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    for (const { reject } of this.#waiting.values()) reject({ message: "the connection was lost" });
    this.#waiting.clear();
    this.listener.offline();
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT);
    setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
  }

  #hear(message) {
    const asked = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (asked) {
      (message.type === "ok" ? asked.resolve : asked.reject)(message);
    } else if (FINAL_ERRORS.has(message.code)) {
      this.#socket.onclose = null;
      showRefusal(message);
    } else if (message.type === "error") {
      this.listener.trouble(message);
    } else {
      this.#failures = 0;
      this.listener[message.type]?.(message);
    }
  }
}
