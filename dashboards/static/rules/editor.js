// The editor's buttons only write text. The server reads it, and says what it means.

import { say } from "../words.js";

const PAUSE = 150;

function write(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// A second number for the same thing corrects the first.
function withWord(text, word, join) {
  const thing = (words) => words.replace(/\d+/, "").trim().replace(/(?:s|y|ów)$/, "");
  const last = text.split(/; |: | (?:or|and|lub|i) /).pop();
  if (/^\d/.test(word) && thing(last) === thing(word)) return text.slice(0, -last.length) + word;
  if (!text) return word;
  return text + (/(?:[:;,]| or| and| lub| i)$/.test(text) ? " " : join) + word;
}

function buildEffect(field) {
  const input = field.querySelector("[data-effect]");
  const said = field.querySelector(".read-back");
  const earlier = [];
  let timer;

  async function readBack() {
    const text = input.value;
    const address = new URL(field.dataset.readBack, location.href);
    address.searchParams.set("text", text);
    let read = { valid: true, words: "" };
    if (text.trim()) {
      const reply = await fetch(address).catch(() => null);
      const silent = { valid: false, words: say("The server did not answer, so this is not checked.") };
      read = reply?.ok ? await reply.json() : silent;
    }
    if (text !== input.value) return;
    said.textContent = read.words;
    said.classList.toggle("wrong", !read.valid);
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(readBack, PAUSE);
  });
  field.addEventListener("click", ({ target }) => {
    const { add, join, lastNumber, undo } = target.closest("button")?.dataset ?? {};
    const text = input.value.trim();
    if (undo !== undefined && earlier.length) write(input, earlier.pop());
    if (!add && !lastNumber) return;
    earlier.push(text);
    write(input, add ? withWord(text, add, join) : text.replace(/\b\d+(?=\D*$)/, lastNumber));
  });
}

function offerValues(form) {
  const buttons = [...form.querySelectorAll("[data-set]")];
  const mark = () => {
    for (const button of buttons) {
      button.setAttribute("aria-pressed", form.elements[button.dataset.set].value === button.value);
    }
  };
  for (const button of buttons) {
    button.addEventListener("click", () => {
      write(form.elements[button.dataset.set], button.value);
      if (button.dataset.copies) write(form.elements.copies, button.dataset.copies);
    });
  }
  form.addEventListener("input", mark);
  mark();
}

// What is half typed outlives a reload. It is let go once the form is sent.
function keepTyping(form) {
  const key = `box ${form.dataset.keep}`;
  const inputs = [...form.querySelectorAll("input:not([type=hidden])")];
  const keep = (sent) => {
    const changed = inputs.filter((input) => input.value !== input.defaultValue);
    const values = Object.fromEntries(changed.map((input) => [input.name, input.value]));
    sessionStorage.setItem(key, JSON.stringify({ sent, values }));
  };
  const { sent, values } = JSON.parse(sessionStorage.getItem(key)) ?? { values: {} };
  for (const input of inputs) {
    if (!sent && input.name in values) write(input, values[input.name]);
  }
  keep(false);
  form.addEventListener("input", () => keep(false));
  form.addEventListener("submit", () => keep(true));
}

document.querySelectorAll(".effect-field").forEach(buildEffect);
for (const form of document.querySelectorAll("form[data-keep]")) {
  offerValues(form);
  keepTyping(form);
}
