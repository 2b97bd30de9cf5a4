// Steps, turns and rounds. The server says where each ends.

export class Timeline {
  constructor({ ends, rounds, moments }) {
    this.ends = ends;
    this.first = ends[0];
    this.last = ends.at(-1);
    this.stops = { turn: ends, round: rounds, moment: moments };
  }

  clamp(step) {
    return Math.min(this.last, Math.max(this.first, step));
  }

  turnOf(step) {
    return this.ends.findIndex((end) => end >= step);
  }

  /** The step at which this step's turn began. */
  turnStart(step) {
    return this.ends[Math.max(0, this.turnOf(step) - 1)];
  }

  /** The position on a chart's axis of turns: 6.5 is half-way through turn 7. */
  turnsPlayed(step) {
    const turn = this.turnOf(step);
    return turn && turn - (this.ends[turn] - step) / (this.ends[turn] - this.turnStart(step));
  }

  placeOf(step) {
    const turn = this.turnOf(step);
    return { turn, action: step === this.ends[turn] ? null : step - this.turnStart(step) };
  }

  endOf(turn) {
    return this.ends[Math.min(Math.max(0, turn), this.ends.length - 1)];
  }

  /** Where a move leads: `first`, `last`, or `next-` or `previous-` action, turn, round or moment. */
  after(step, move) {
    const [way, unit] = move.split("-");
    if (!unit) return this[way];
    if (unit === "action") return this.clamp(step + (way === "next" ? 1 : -1));
    if (way === "next") return this.stops[unit].find((stop) => stop > step) ?? this.last;
    return this.stops[unit].findLast((stop) => stop < step) ?? this.first;
  }
}
