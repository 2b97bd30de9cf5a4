import { copyText } from "../copy.js";
import { say } from "../words.js";

document.querySelector("#copy")?.addEventListener("click", async ({ target }) => {
  const copied = await copyText(document.querySelector("#address").href);
  target.textContent = copied ? say("Copied") : say("Copy it by hand");
});
