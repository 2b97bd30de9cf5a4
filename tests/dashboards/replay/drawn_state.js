// Reads a position back from what is drawn: the pieces' classes, figures and places on the screen.
() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const number = (selector, within) => Number(within.querySelector(selector)?.textContent ?? 0);
  const names = all(".player-panel .who bdi").map((name) => name.textContent);
  const owner = (piece) => piece && names[piece.getAttribute("class").match(/seat-(\d)/)[1]];
  const count = (piece) => number(".count", piece) || 1;
  const total = (pieces) => pieces.reduce((sum, piece) => sum + count(piece), 0);
  const middle = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const hexes = all(".board-frame [data-sector]");
  const middles = new Map(hexes.map((hex) => [hex, middle(hex)]));
  const sectorUnder = (element) => {
    const [x, y] = middle(element);
    const away = (hex) => Math.hypot(middles.get(hex)[0] - x, middles.get(hex)[1] - y);
    return hexes.reduce((best, hex) => (away(hex) < away(best) ? hex : best)).dataset.sector;
  };
  const place = document.querySelector(".place").textContent.match(/Round (\d+) · Turn (\d+)/);
  const banks = document.querySelector(".banks");
  return {
    turn: Number(place?.[2] ?? 0),
    round: Number(place?.[1] ?? 0),
    winners: all(".who.won bdi").map((name) => name.textContent),
    players: all(".player-panel").map((panel, seat) => ({
      name: names[seat],
      ship: sectorUnder(document.querySelector(`.board-frame .ship.seat-${seat}`)),
      influence: number(".influence", panel),
      system_failures: number(".failures", panel),
      mine_tokens: number(".mine-tokens", panel),
      minerals: number(".minerals", panel),
    })),
    sectors: hexes.map((hex) => {
      const name = hex.dataset.sector;
      const here = (selector) => all(`.board-frame ${selector}`).filter((piece) => sectorUnder(piece) === name);
      return {
        name,
        controller: owner(hex.querySelector(".control")),
        hunt_tokens: total(here(".hunt-token")),
        minerals: total(here(".mineral")),
        mines: here(".mine").flatMap((mine) => Array(count(mine)).fill(owner(mine))).sort(),
      };
    }),
    banks: { system_failures: number(".failures", banks), mine_tokens: number(".mine-tokens", banks) },
    hands: all('[data-slot^="hand"] .cards:first-child').map((hand) => [
      ...all(".face", hand).map((card) => card.textContent),
      ...all(".backs i", hand).map(() => "?"),
    ]),
  };
};
