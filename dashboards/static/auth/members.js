import { copyText } from "../copy.js";
import { say } from "../words.js";

document.getElementById("copy")?.addEventListener("click", async ({ target }) => {
  const copied = await copyText(document.getElementById("secret").textContent);
  target.textContent = copied ? say("Copied") : say("Copy it by hand");
});
