// The − and + beside a score, so that no keyboard has to cover the screen.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const field = button.parentElement.querySelector("input");
  const from = Number(field.value || field.dataset.from || 0);
  field.value = field.value === "" && field.dataset.from ? from : Math.max(0, from + Number(button.dataset.step));
});
