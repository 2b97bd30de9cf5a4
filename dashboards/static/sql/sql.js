// The SQL page works without this: it adds Ctrl+Enter, and columns that type themselves in.

import { say } from "../words.js";

const form = document.getElementById("sql-form");
const query = document.getElementById("query");

query.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.querySelector("button.primary").click();
});

for (const column of document.querySelectorAll("[data-column]")) {
  const name = column.textContent;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "small",
    textContent: name,
    ariaLabel: say("Insert {name}", { name }),
  });
  button.addEventListener("click", () => {
    query.setRangeText(name, query.selectionStart, query.selectionEnd, "end");
    query.focus();
  });
  column.replaceWith(button);
}
