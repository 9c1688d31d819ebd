// Dragging a card is tapping it, and then tapping where it is let go.

const SLACK = 9; // In pixels. A finger that moves less has only tapped.

export function allowDragging(mat, picker) {
  mat.element.addEventListener("pointerdown", (start) => {
    const card = start.target.closest(".card.lit, .card.picked");
    if (!card || !start.isPrimary || start.button) return;
    const over = new AbortController();
    const on = (type, act) => addEventListener(type, act, { signal: over.signal });
    let [held, aimed] = [[], null];

    on("pointermove", ({ clientX: x, clientY: y, isPrimary }) => {
      const [dx, dy] = [x - start.clientX, y - start.clientY];
      if (!isPrimary || (!held.length && Math.hypot(dx, dy) < SLACK)) return;
      if (!held.length) {
        if (!card.matches(".picked")) picker.tap(card);
        held = picker.held.filter((other) => other.closest(".group") === card.closest(".group"));
      }
      for (const element of held) {
        element.classList.add("held");
        element.style.transform = `translate(${dx}px, ${dy}px)`;
      }
      aimed?.classList.remove("aimed");
      aimed = picker.targetAt(document.elementFromPoint(x, y) ?? mat.element);
      aimed?.classList.toggle("aimed", aimed.matches(".lit"));
    });

    const letGo = ({ type, clientX: x, clientY: y }) => {
      over.abort();
      if (!held.length) return;
      aimed?.classList.remove("aimed");
      const node = type === "pointerup" && card.isConnected && document.elementFromPoint(x, y);
      const isAway = node && mat.element.contains(node) && !card.closest(".group").contains(node);
      if (isAway) picker.drop(node);
      if (!picker.table.isSending) putBack(mat);
      swallowClick();
    };
    on("pointerup", letGo);
    on("pointercancel", letGo);
  });
}

// A card that has been played waits where it was let go, and flies on from there.
export function putBack(mat) {
  for (const card of mat.element.querySelectorAll(".held")) {
    card.classList.remove("held");
    card.style.transform = "";
  }
}

// A mouse ends its drag with a click.
function swallowClick() {
  const swallow = (event) => event.stopPropagation();
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}
