// Handing a link to people: its QR code, and ways to send it.

import { button, byId, link, make } from "./dom.js";
import { requestJson } from "./server.js";

const codes = new Map();
let copied = "";

const isLocal = (url) => /^(127\.|localhost$|\[::1\]$)/.test(new URL(url).hostname);

// The link at an address of the API. It is asked for each time, since it may have been replaced.
export async function fetchLink(path) {
  const { url } = await requestJson("GET", path);
  if (!isLocal(url) && !codes.has(url)) codes.set(url, await requestJson("POST", "qr", url));
  return url;
}

export function drawLink(url, advice, openLabel) {
  const field = { readonly: "", value: url, "aria-label": "The link" };
  const share = () => navigator.share({ url: byId("link").value }).catch(() => {});
  const local = [
    "Only this computer can open this link. To let phones in, start the server again with ",
    make("code", "--host 0.0.0.0"),
    ".",
  ];
  return make(
    "div.link",
    isLocal(url) ? make("p.notice", local) : [make("p", advice), drawQrCode(codes.get(url))],
    make("input#link", { ...field, onfocus: ({ target }) => target.select() }),
    make(
      "div.row",
      button(copied === url ? "Copied ✓" : "Copy", copy, "#copy.pill"),
      navigator.share && !isLocal(url) && button("Share", share, "#share.pill"),
      link(openLabel, url, ".pill.primary"),
    ),
    make("p#copied.spoken", { role: "status" }, copied === url && "The link is copied."),
  );
}

function copy({ target }) {
  byId("link").select();
  if (!document.execCommand("copy")) return; // navigator.clipboard is missing on plain http.
  copied = byId("link").value;
  [target.textContent, byId("copied").textContent] = ["Copied ✓", "The link is copied."];
  target.focus();
  setTimeout(() => (copied = ""), 2000);
}

function drawQrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  return make(
    "svg.qr",
    { viewBox, role: "img", "aria-label": "The link as a QR code" },
    make("path", { d: squares.join("") }),
  );
}
