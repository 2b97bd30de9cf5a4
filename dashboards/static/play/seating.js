// Only a person's seat asks for a name, and one empty seat is shown at a time.

const rows = [...document.querySelectorAll(".seat-row")];

function tidy() {
  const last = rows.map((row) => row.querySelector("select").value !== "").lastIndexOf(true);
  rows.forEach((row, seat) => {
    const person = row.querySelector("select").value === "person";
    row.hidden = seat > last + 1;
    row.lastElementChild.hidden = !person;
    row.querySelector("input").required = person;
  });
}

for (const row of rows) row.addEventListener("change", tidy);
tidy();
