// Not a module, so that it runs before there is anything to tap. It keeps the taps that come
// before play.js has loaded, which takes them from here.

window.earlyTaps = [];

addEventListener("click", (event) => {
  if (!window.earlyTaps || !event.target.closest("#screen :is(button, [data-sector])")) return;
  window.earlyTaps.push(event);
  document.querySelector("#early").hidden = false;
}, true);
