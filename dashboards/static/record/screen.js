// What the recorder shows: the server's latest screen, its menus, and the taps that still wait.

import { say, sayN } from "../words.js";
import { catchBack } from "./back.js";

export class Screen {
  #root;
  #outbox;
  #pending = null;
  /** Why taps cannot be sent, if they cannot. */
  #trouble = "";
  /** Whether this phone has made taps that the screen does not show yet. */
  #behind = false;

  constructor(root, outbox) {
    this.#root = root;
    this.#outbox = outbox;
    // `close` does not bubble.
    root.addEventListener("close", () => this.#pending && this.show(this.#pending), true);
    this.#find("#notice button").addEventListener("click", () => this.notify(""));
  }

  /** The sector that the ship is in. */
  get here() {
    return this.#find(".table").dataset.here;
  }

  get trouble() {
    return this.#trouble;
  }

  get revision() {
    return Number(this.#find(".table").dataset.revision);
  }

  /** What a tap is made on, so that the server can tell if another phone has gone on meanwhile. */
  get seen() {
    if (this.#behind || this.#outbox.taps.length) return null;
    return { shown: Number(this.#find(".table").dataset.shown), revision: this.revision };
  }

  /** A new screen waits for an open menu to close, so that nothing moves under a thumb. */
  show(html) {
    this.#pending = this.#find("dialog[open]") ? html : null;
    if (this.#pending) return this.showWaiting();
    const { key, sector } = document.activeElement?.dataset ?? {};
    this.#find("#screen").innerHTML = html;
    const same = [...this.#all("[data-key], [data-sector]")].find(
      ({ dataset }) => (key && dataset.key === key) || (sector && dataset.sector === sector),
    );
    (same ?? (key && this.#find("#whose")))?.focus?.({ preventScroll: true });
    this.#find("#spoken").textContent = `${this.#find(".said").textContent} ${this.#find("#whose").textContent}`;
    this.showWaiting();
  }

  openMenu(name) {
    const menu = this.#find(`#menu-${name}`);
    // The engine's count is out of date while taps wait, and must not pass for the table's.
    if (name === "score" || name === "finish") {
      menu.querySelector("form").reset();
      for (const field of menu.querySelectorAll("[name=score]")) {
        field.dataset.from = field.defaultValue;
        field.value = this.seen ? field.defaultValue : "";
      }
    }
    for (const field of menu.querySelectorAll(".amount")) field.value = "";
    catchBack();
    menu.showModal();
  }

  askAgainToFinish() {
    this.#find("#menu-finish .again").hidden = false;
    this.openMenu("finish");
  }

  closeMenus() {
    for (const menu of this.#all("dialog[open]")) menu.close();
  }

  setTrouble(trouble) {
    this.#trouble = trouble;
    this.showWaiting();
  }

  setGone(gone) {
    if (gone) this.closeMenus();
    this.#find("#gone").hidden = !gone;
  }

  /** `typed` is text that was refused, which goes back into its field. */
  notify(message, typed = "") {
    this.#find("#notice").hidden = !message;
    this.#find("#notice p").textContent = message;
    if (typed) this.#find("#menu-anything [name=text]").value = typed;
  }

  showWaiting() {
    const count = this.#outbox.taps.length;
    this.#behind = count > 0 || (this.#behind && this.#pending !== null);
    const blind = this.#trouble !== "" && count > 0;
    this.#root.classList.toggle("blind", blind);
    this.#root.ariaBusy = String(count > 0 && !blind);
    this.#root.dataset.waiting = count;
    const status = this.#find(".connection");
    status.hidden = !this.#trouble;
    const taps = this.#outbox.durable
      ? sayN("{n} tap kept on this phone.", "{n} taps kept on this phone.", count)
      : sayN("{n} tap waiting: do not reload.", "{n} taps waiting: do not reload.", count);
    const words = `${this.#trouble} ${count ? taps : say("Go on tapping.")}`;
    if (status.textContent !== words) status.textContent = words;
    for (const button of this.#all(".bar [data-idle]")) button.disabled = !count;
    if (blind) this.#showAhead();
  }

  /** The server gave the order of play, so the names can go round without it. */
  #showAhead() {
    const standing = this.#outbox.standing();
    const ends = standing.flatMap(({ tap }, index) => (tap.do === "next" ? [index] : []));
    const order = JSON.parse(this.#find(".table").dataset.order);
    const [now, next] = [0, 1].map((ahead) => order[(ends.length + ahead) % order.length]);
    const scores = [...this.#all(".score")];
    const name = (seat) => scores[seat].querySelector("bdi").textContent;
    scores.forEach((score, seat) => score.classList.toggle("active", seat === now));
    this.#find(".ahead").textContent = standing.slice((ends.at(-1) ?? -1) + 1).map(({ label }) => label).join("; ");
    if (this.#root.dataset.turn) return;
    this.#find("#whose bdi").textContent = name(now);
    this.#find(".next bdi").textContent = name(next);
  }

  #find(selector) {
    return this.#root.querySelector(selector);
  }

  #all(selector) {
    return this.#root.querySelectorAll(selector);
  }
}
