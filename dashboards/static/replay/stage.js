// Puts one position on the page, by swapping the parts that differ from the one shown.

const LONGEST_TRAIL = 60;
const MS_A_LEG = 170;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  constructor(root, timeline) {
    this.root = root;
    this.timeline = timeline;
    this.marks = root.querySelector(".board .marks");
    this.trail = root.querySelector(".board .trail");
    this.caption = root.querySelector("[data-caption]");
    this.slider = root.querySelector("[data-slider]");
    this.place = root.querySelector(".place");
    this.shown = [];
    this.step = Number(root.dataset.step);
    this.findLines();
  }

  findLines() {
    const { root } = this;
    this.lines = groupByStep(root.querySelectorAll(".story a.line"));
    this.entries = groupByStep(root.querySelectorAll(".ledger a[data-go-step]"));
    this.moments = groupByStep(root.querySelectorAll(".moments a"));
    this.entrySteps = [...this.entries.keys()];
    this.marked = [...root.querySelectorAll('[aria-current="step"]')];
    this.veiled = root.querySelectorAll("[data-since]");
  }

  async load(address) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(response.statusText);
    this.film = await response.json();
    // In a player's viewpoint the page came without the lines ahead.
    for (const [name, html] of Object.entries(this.film.panels ?? {})) {
      this.root.querySelector(`[data-lines="${name}"]`).innerHTML = html;
    }
    this.findLines();
    this.parts = this.film.parts.map((name) => this.root.querySelector(`[data-slot="${name}"]`));
    this.panels = this.parts.map((part) => part.closest("[role=tabpanel]"));
  }

  draw(step) {
    this.slider.value = step;
    for (const line of this.veiled) line.toggleAttribute("hidden", Number(line.dataset.since) > step);
    const { fragments, frames, marks } = this.film;
    const from = this.step;
    this.step = step;
    const at = step - this.timeline.first;
    const start = Math.max(this.timeline.turnStart(step) - this.timeline.first + 1, at - LONGEST_TRAIL);
    this.marks.innerHTML = fragments[marks[at]];
    this.trail.innerHTML = marks.slice(start, at).map((index) => fragments[index]).join("");
    frames[at].forEach((fragment, slot) => {
      // What is behind another tab is drawn when that tab is chosen.
      if (fragment === this.shown[slot] || this.panels[slot]?.hidden) return;
      this.shown[slot] = fragment;
      const part = this.parts[slot];
      const before = part.dataset.slot.startsWith("ship") && placeOfShip(part);
      part.innerHTML = fragments[fragment];
      if (before && !stillness.matches) this.fly(part, before, step === from + 1);
    });
    this.slider.setAttribute("aria-valuetext", this.place.textContent.trim());
    if (step !== from) this.caption.replaceChildren(...(this.lines.get(step) ?? []).map(asCaption));
    this.follow(step);
  }

  /** Slides a ship from where it stood, along its route if it has just flown one. */
  fly(part, before, forward) {
    const ship = part.firstElementChild;
    const [x, y] = placeOfShip(part);
    if (x === before[0] && y === before[1]) return;
    const legs = forward ? [...this.marks.querySelectorAll(`.route.${ship.classList[1]}`)] : [];
    const stops = [before, ...legs.slice(0, -1).map((leg) => leg.dataset.to.split(" ").map(Number)), [x, y]];
    ship.animate(
      stops.map(([atX, atY]) => ({ translate: `${atX - x}px ${atY - y}px` })),
      { duration: MS_A_LEG * Math.min(stops.length, 5), easing: "ease-out" },
    );
  }

  /** Marks the step in the story, the ledger and the key moments, and scrolls the first two to it. */
  follow(step) {
    const lines = this.lines.get(step) ?? [];
    const entries = this.entries.get(this.entrySteps.findLast((at) => at <= step)) ?? [];
    const mark = (link, current) => {
      link.closest("tr")?.classList.toggle("current", current);
      if (current) link.setAttribute("aria-current", "step");
      else link.removeAttribute("aria-current");
    };
    for (const old of this.marked) mark(old, false);
    this.marked = [...lines, ...entries, ...(this.moments.get(step) ?? [])];
    for (const link of this.marked) mark(link, true);
    scrollWithinPanel(lines[0]);
    scrollWithinPanel(entries[0]);
  }

  isMinor(step) {
    return this.lines.get(step)?.[0].classList.contains("hidden");
  }

  /** Autoplay would flood a screen reader, so it speaks only while paused. */
  announce(aloud) {
    this.caption.setAttribute("aria-live", aloud ? "polite" : "off");
  }
}

function groupByStep(links) {
  const groups = new Map();
  for (const link of links) {
    const step = Number(link.dataset.goStep);
    if (!groups.has(step)) groups.set(step, []);
    groups.get(step).push(link);
  }
  return groups;
}

function placeOfShip(part) {
  return part.firstElementChild.getAttribute("transform").match(/-?[\d.]+/g).map(Number);
}

function asCaption(line) {
  const copy = Object.assign(document.createElement("p"), { className: line.className });
  copy.append(...line.cloneNode(true).childNodes);
  return copy;
}

// `scrollIntoView` would move the page too, and the board with it.
function scrollWithinPanel(element) {
  const panel = element?.closest("[role=tabpanel]");
  if (!panel || panel.hidden) return;
  const [box, frame] = [element.getBoundingClientRect(), panel.getBoundingClientRect()];
  const edge = frame.height / 5;
  if (box.top < frame.top + edge || box.bottom > frame.bottom - edge) {
    panel.scrollTop += box.top - frame.top - frame.height / 2.5;
  }
}
