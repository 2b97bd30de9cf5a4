// Comforts for the set-up and the result form, both of which work without them.

const form = document.querySelector(".table-form");
const preview = form.querySelector("[data-preview]");
const places = [...form.querySelectorAll("select[name^='place ']")];
let before = places.map((one) => one.value);

// The table's day, which is not always the server's.
for (const field of form.querySelectorAll("[data-today]")) {
  const now = new Date();
  field.value = new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

function showNames() {
  for (const mention of form.querySelectorAll("[data-seat]")) {
    const name = form.elements[`player${mention.dataset.seat}`].value.trim();
    if (name) mention.textContent = name;
    (mention.matches("option") ? mention : mention.closest("label")).hidden = !name;
  }
}
form.addEventListener("input", showNames);
showNames();

// A phone's "next" key would send the form from the first name.
form.addEventListener("keydown", (event) => {
  const fields = [...form.querySelectorAll(".seat-row input:not([type=radio])")];
  const at = fields.indexOf(event.target);
  if (event.key !== "Enter" || at < 0) return;
  event.preventDefault();
  (event.target.value && fields[at + 1] ? fields[at + 1] : form.querySelector(".go button")).focus();
});

// The map follows the number of players, until someone sets it by hand.
let maps = JSON.parse(form.dataset.maps ?? "null");
const mapFields = [...form.querySelectorAll("select[name^='place '], select[name^='ring '], select[name^='holds ']")];
let inPlay = mapFields.map((one) => one.value !== "");

function followThePlayers() {
  const count = [...form.querySelectorAll("[name^=player]")].filter((one) => one.value.trim()).length;
  const map = maps?.[count];
  // A holder who was chosen stays.
  const stale = mapFields.filter(({ name, value }) => map && value !== (map[name] ?? "") && !/^-?\d$/.test(value));
  for (const field of stale) field.value = map[field.name] ?? "";
  inPlay = mapFields.map((one) => one.value !== "");
  if (stale.length) draw();
}
form.addEventListener("input", ({ target }) => target.name.startsWith("player") && followThePlayers());

form.addEventListener("change", ({ target }) => {
  const at = mapFields.indexOf(target);
  if (at < 0) return;
  if (preview || inPlay[at] !== (target.value !== "")) maps = null;
  // A sector put on a taken place changes places with the one that lay there.
  const other = places.find((one) => one !== target && one.value && one.value === target.value);
  if (other) other.value = before[places.indexOf(target)];
  draw();
});

async function draw() {
  if (!preview) return;
  before = places.map((one) => one.value);
  const query = () => new URLSearchParams([...new FormData(form)].filter(([name]) => /^(place|ring) /.test(name))).toString();
  const asked = query();
  const drawing = await fetch(`${preview.dataset.preview}?${asked}`).then((answer) => answer.ok && answer.text(), () => "");
  if (asked === query()) preview.innerHTML = drawing || "";
}
