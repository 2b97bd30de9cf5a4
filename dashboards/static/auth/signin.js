// A sign-in link carries its secret after "#". It still takes a tap, so that a chat app's preview
// of the link cannot use the invitation up.

function fill() {
  const field = document.getElementById("token");
  if (!field || !location.hash.startsWith("#tortuga_")) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  document.getElementById("invited").hidden = false;
  document.getElementById("sign-in").focus();
}

fill();
addEventListener("hashchange", fill);
