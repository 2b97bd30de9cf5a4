// The tabs beside the board. Without scripts their panels stand one under another.

export function bindTabs(list, onChange) {
  const tabs = [...list.querySelectorAll("[role=tab]")];
  const select = (chosen) => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
  };
  // Each tab is a stop of its own, which leaves the arrow keys to the replay.
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      select(tab);
      onChange();
    });
  }
  select(tabs[0]);
  list.parentElement.dataset.tabbed = "";
}
