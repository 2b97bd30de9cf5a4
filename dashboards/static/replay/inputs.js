// Keys, clicks, the slider and swipes.

import { copyText } from "../copy.js";
import { say } from "../words.js";

const KEYS = {
  ArrowRight: "next-action",
  ArrowLeft: "previous-action",
  ArrowDown: "next-turn",
  ArrowUp: "previous-turn",
  "Shift+ArrowRight": "next-turn",
  "Shift+ArrowLeft": "previous-turn",
  "Shift+ArrowDown": "next-round",
  "Shift+ArrowUp": "previous-round",
  "]": "next-moment",
  "[": "previous-moment",
  Home: "first",
  End: "last",
};
const SCROLLING_KEYS = ["ArrowUp", "ArrowDown", " "];
const SWIPE_PIXELS = 40;

export function bindInputs(root, replay) {
  const help = root.querySelector("dialog");
  const board = root.querySelector(".board-frame");
  const slider = root.querySelector("[data-slider]");

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest("dialog") || help.open) return;
    // The slider and the speed keep the focus once used, and must not keep the arrow keys too.
    if (!target.matches("[data-slider], [data-speed]") && target.closest("input, select, textarea, .table-wrap")) return;
    // Further down the page, these keys scroll as they always do.
    if (SCROLLING_KEYS.includes(key) && board.getBoundingClientRect().bottom < board.clientHeight / 2) return;
    const move = KEYS[event.shiftKey && key.length > 1 ? `Shift+${key}` : key];
    if (move) replay.move(move);
    else if (key === "?") help.showModal();
    else if (key === " " && !target.closest("button, summary, select")) replay.togglePlay();
    else return;
    event.preventDefault();
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-move], [data-go-step], [data-go-turn]");
    // With a modifier the link opens elsewhere.
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { move, goTurn, goStep } = link.dataset;
    if (move) return replay.move(move);
    replay.jumpTo({ turn: goTurn, step: goStep });
    if (!link.closest("[role=tabpanel]")) board.scrollIntoView({ block: "nearest" });
  });

  slider.addEventListener("input", () => replay.go(Number(slider.value)));
  root.querySelector("[data-play]").addEventListener("click", replay.togglePlay);
  root.querySelector("[data-help]").addEventListener("click", () => help.showModal());
  root.querySelector("[data-picture]").addEventListener("click", replay.savePicture);
  bindCopying(root.querySelector("[data-copy]"));
  bindSwipes(board, replay);
}

function bindCopying(button) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const copied = await copyText(location.href);
    button.textContent = copied ? say("Copied") : say("Copy it from the address bar");
    setTimeout(() => (button.textContent = label), 2000);
  });
}

/** A swipe steps by an action, and one across most of the board by a turn. */
function bindSwipes(board, replay) {
  let start;
  board.addEventListener("pointerdown", (event) => (start = event));
  board.addEventListener("pointercancel", () => (start = undefined));
  board.addEventListener("pointerup", (event) => {
    if (!start) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    start = undefined;
    if (Math.abs(across) < Math.max(SWIPE_PIXELS, Math.abs(down) * 1.5)) return;
    const unit = Math.abs(across) > board.clientWidth * 0.65 ? "turn" : "action";
    replay.move(`${across < 0 ? "next" : "previous"}-${unit}`);
  });
}
