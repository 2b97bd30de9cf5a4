// Copies a night's recap.

import { copyText } from "../copy.js";
import { say } from "../words.js";

const button = document.querySelector("[data-copy-recap]");
const recap = document.querySelector("#recap");

button?.addEventListener("click", async () => {
  if (await copyText(recap.textContent)) {
    button.textContent = say("Copied. Paste it into the chat.");
    return;
  }
  button.textContent = say("Copy the selected text below.");
  recap.closest("details").open = true;
  getSelection().selectAllChildren(recap);
  recap.scrollIntoView();
});
