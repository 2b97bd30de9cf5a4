// Taps wait here, on the phone, until the server says that it has them. Each has an id that the
// server remembers, so sending one again after a lost answer is harmless.

export class Outbox {
  #key;
  #taps = [];
  /** False once the browser has refused to keep anything: then a reload would lose the taps. */
  durable = true;

  constructor(draft) {
    this.#key = `tortuga.taps.v1.${draft}`;
  }

  /** Read afresh each time, since another tab may have added or sent some. */
  get taps() {
    if (this.durable) this.#taps = recall(this.#key) ?? [];
    return this.#taps;
  }

  add(tap, label) {
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
    this.#keep([...this.taps, { tap: { ...tap, id }, label }]);
  }

  remove(sent) {
    const ids = new Set(sent.map(({ tap }) => tap.id));
    this.#keep(this.taps.filter(({ tap }) => !ids.has(tap.id)));
  }

  /** The waiting taps without those that a waiting undo takes back. For display only. */
  standing() {
    const standing = [];
    const undone = [];
    for (const one of this.taps) {
      if (one.tap.do === "undo" && standing.length) undone.push(standing.pop());
      else if (one.tap.do === "redo" && undone.length) standing.push(undone.pop());
      else standing.push(one);
    }
    return standing;
  }

  #keep(taps) {
    this.#taps = taps;
    this.durable = remember(this.#key, taps.length ? taps : null);
  }
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Whether the browser kept it. `null` forgets. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
