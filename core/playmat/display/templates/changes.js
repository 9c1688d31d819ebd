// Undoes changes.py. The result shares all that is unchanged with the old value.

export function changed(old, changes) {
  if (Array.isArray(changes)) return changes.flatMap((step) => itemsOf(old ?? [], step));
  if (typeof changes !== "object") return changes;
  const result = typeof old === "object" ? { ...old } : {};
  for (const [key, change] of Object.entries(changes)) {
    if (change === null) delete result[key];
    else result[key] = changed(result[key], change);
  }
  return result;
}

function itemsOf(old, step) {
  if (!Array.isArray(step)) return [step];
  const [index, how] = step;
  return typeof how === "number" ? old.slice(index, index + how) : [changed(old[index], how)];
}
