// The browser's Back closes the menus. An open menu has a spare entry in the history for it to use
// up. Closing a menu leaves that entry for the next, as removing it could race with a link or a form.

let spareOf = history.state === "spare" ? location.href : null;

export function catchBack() {
  if (history.state === "spare") return;
  history.replaceState("under a spare", "");
  history.pushState("spare", "");
  spareOf = location.href;
}

addEventListener("popstate", ({ state }) => {
  const menus = document.querySelectorAll("dialog[open]");
  for (const menu of menus) menu.close();
  // With no menu to close, Back means what it always does.
  if (!menus.length && state === "under a spare" && spareOf === location.href) history.back();
  spareOf = state === "spare" ? location.href : null;
});
