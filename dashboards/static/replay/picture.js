// Saves the position as a PNG: the board as it is shown, with a heading and the scores.

const WIDTH = 1200;
const PAD = 40;
const ROW = 44;
const PAINT = [
  "display", "fill", "fill-opacity", "font-family", "font-size", "font-weight", "opacity", "paint-order",
  "stroke", "stroke-dasharray", "stroke-linecap", "stroke-linejoin", "stroke-opacity", "stroke-width", "text-anchor",
];

/** The board as an image. It cannot reach the page's styles, so they are written into it. */
async function boardImage(board) {
  for (const animation of board.getAnimations({ subtree: true })) animation.finish();
  const copy = board.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  board.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    for (const name of PAINT) copies[index].style.setProperty(name, style.getPropertyValue(name));
    copies[index].style.color = style.color;
  });
  // The label holds users' text, in which XML would refuse a control character.
  copy.removeAttribute("aria-label");
  const { width, height } = board.viewBox.baseVal;
  const scale = (WIDTH - 2 * PAD) / Math.max(width, height);
  copy.setAttribute("width", width * scale);
  copy.setAttribute("height", height * scale);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

export async function savePicture(root) {
  const board = root.querySelector(".board");
  const image = await boardImage(board);
  const players = [...root.querySelectorAll(".player-panel")];
  const top = PAD + 2 * ROW;
  const height = top + image.height + ROW * (players.length + 0.5) + PAD;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  const { color, fontFamily, backgroundColor } = getComputedStyle(root.querySelector(".board-card"));
  const write = (text, x, y, font) => {
    Object.assign(pen, { fillStyle: color, font: `${font} ${fontFamily}`, textBaseline: "middle" });
    pen.fillText(text.replace(/\s+/g, " ").trim(), x, y, WIDTH - PAD - x);
  };
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, WIDTH, height);
  write(root.querySelector("h1").textContent, PAD, PAD + 10, "700 36px");
  const place = root.querySelector('[data-slot="place"]').textContent;
  write([place, root.dataset.disclaimer].filter(Boolean).join(" · "), PAD, PAD + 10 + ROW, "26px");
  pen.drawImage(image, (WIDTH - image.width) / 2, top);
  players.forEach((panel, seat) => {
    const y = top + image.height + ROW * (seat + 1);
    const hull = board.querySelector(`.seat-${seat} .hull`);
    pen.setTransform(1.3, 0, 0, 1.3, PAD + 14, y);
    pen.fillStyle = getComputedStyle(hull).fill;
    pen.fill(new Path2D(hull.getAttribute("d")));
    pen.resetTransform();
    write(panel.querySelector(".influence").textContent, PAD + 44, y, "700 28px");
    write(panel.querySelector("bdi").textContent, PAD + 104, y, "28px");
  });
  const address = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  const download = `${root.dataset.fileStem}-turn-${root.dataset.turn}.png`;
  Object.assign(document.createElement("a"), { href: address, download }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
