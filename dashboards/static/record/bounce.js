// A thumb that comes down twice means one tap. By the second time the screen has often changed, so
// it is the place that tells, and not the button.

const BOUNCE_MS = 400;
const THUMB_PX = 30;
// What is meant to be pressed again and again, and fields, where a double click selects.
const REPEATS = "[data-do=undo], [data-do=redo], [data-step], input, select, label";

let last = null;

function isBounce({ timeStamp, clientX, clientY, detail, target }) {
  if (!detail) return false; // the keyboard
  // Times count from when the page was asked for, which is when the link to it was touched.
  if (!last) return timeStamp < BOUNCE_MS;
  if (last.repeats && target.closest(REPEATS)) return false;
  return timeStamp - last.timeStamp < BOUNCE_MS && Math.hypot(clientX - last.clientX, clientY - last.clientY) < THUMB_PX;
}

function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Whether a click is a tap of its own. Ask once for each, in order. */
export function counts(event) {
  const { timeStamp, clientX, clientY, detail, target } = event;
  if (isBounce(event)) return false;
  if (detail) last = { timeStamp, clientX, clientY, repeats: Boolean(target.closest(REPEATS)) };
  return true;
}

addEventListener("click", (event) => counts(event) || ignore(event), true);

// A field takes the focus, and a phone raises its keyboard, before there is any click.
addEventListener("mousedown", (event) => isBounce(event) && ignore(event), true);

addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.closest(REPEATS)) ignore(event);
}, true);
