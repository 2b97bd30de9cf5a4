// Applies the chosen theme, and lets the styles know that scripts run.
(() => {
  const root = document.documentElement;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const announce = () => document.dispatchEvent(new Event("theme:change"));
  root.classList.add("js");
  try {
    if (localStorage.theme) root.dataset.theme = localStorage.theme;
  } catch {
    // With storage blocked, the system's theme serves.
  }
  systemDark.addEventListener("change", announce);
  document.addEventListener("click", (event) => {
    if (!event.target.closest?.("[data-theme-switch]")) return;
    const system = systemDark.matches ? "dark" : "light";
    const chosen = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    // Choosing the system's own theme goes back to following it.
    if (chosen === system) delete root.dataset.theme;
    else root.dataset.theme = chosen;
    try {
      if (chosen === system) localStorage.removeItem("theme");
      else localStorage.theme = chosen;
    } catch {
      // The choice then lasts for this page only.
    }
    announce();
  });
})();
