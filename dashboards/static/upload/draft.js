// Keeps what is typed in the log's field through a reload, for as long as the tab is open.

const form = document.querySelector("#log");
const field = form.elements.text;
const key = `draft ${location.pathname}`;

function keep(sent) {
  try {
    sessionStorage.setItem(key, JSON.stringify({ from: field.defaultValue, text: field.value, sent }));
  } catch {
    // Storage is off or full, and the field works without it.
  }
}

export function restoreDraft() {
  try {
    const draft = JSON.parse(sessionStorage.getItem(key));
    const wentBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    // Once it was sent, it returns only with the Back button, as after a failure.
    if (draft?.from === field.defaultValue && (wentBack || !draft.sent)) field.value = draft.text;
  } catch {
    // As above.
  }
  field.addEventListener("input", () => keep(false));
  form.addEventListener("submit", (event) => keep(!event.defaultPrevented));
}
