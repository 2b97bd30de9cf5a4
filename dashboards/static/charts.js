// Draws each `.chart-plot` once it is near the screen. Plotly is large, so it is fetched only then.

const CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true, doubleClick: false, showTips: false };
const drawn = new Set();
let library;
let position;

function loadPlotly(address) {
  library ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address, onload: resolve, onerror: reject });
    const fetchIt = () => setTimeout(() => document.head.append(script));
    if (document.readyState === "complete") fetchIt();
    else addEventListener("load", fetchIt);
  });
  return library;
}

/** A copy of a figure's part, with the site's colour tokens replaced by this theme's colours. */
function themed(value, probe, key = "") {
  if (Array.isArray(value)) return value.map((item) => themed(item, probe, key));
  if (value && typeof value === "object") {
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, themed(item, probe, name)]));
  }
  if (!key.includes("color") || !String(value).startsWith("var(--")) return value;
  probe.style.color = value;
  return getComputedStyle(probe).color;
}

function merged(base, over) {
  const plain = (value) => value?.constructor === Object;
  const result = { ...base };
  for (const [key, value] of Object.entries(over)) {
    result[key] = plain(value) && plain(base[key]) ? merged(base[key], value) : value;
  }
  return result;
}

function houseStyle(plot) {
  const axis = {
    automargin: true,
    fixedrange: true,
    gridcolor: "var(--line)",
    linecolor: "var(--line)",
    zerolinecolor: "var(--line-strong)",
    title: { standoff: 8, font: { size: 12 } },
    ticklabelstandoff: 4,
  };
  return {
    template: { layout: { xaxis: axis, yaxis: axis } },
    font: { family: getComputedStyle(plot).fontFamily, size: 12, color: "var(--muted)" },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    colorway: ["var(--accent)", "var(--warn)", "var(--invented)", "var(--muted)"],
    margin: { l: 8, r: 12, t: 8, b: 8 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", font: { color: "var(--text)" } },
    // Plotly would cut a long name in the middle of an escaped character.
    hoverlabel: { namelength: -1, bgcolor: "var(--surface)", bordercolor: "var(--line-strong)", font: { color: "var(--text)" } },
    dragmode: false,
  };
}

async function paint(plot) {
  const { data, layout } = JSON.parse(plot.dataset.figure);
  const probe = document.body.appendChild(document.createElement("i"));
  const figure = themed({ data, layout: merged(houseStyle(plot), layout) }, probe);
  probe.remove();
  await window.Plotly.react(plot, figure.data, figure.layout, CONFIG);
}

// The cursor is laid over the chart, because asking Plotly to move a shape takes several frames.
function placeCursor(plot) {
  const cursor = plot.querySelector(".chart-cursor");
  if (!cursor || position === undefined) return;
  const { xaxis, yaxis } = plot._fullLayout;
  cursor.style.height = `${yaxis._length}px`;
  cursor.style.transform = `translate(${xaxis._offset + xaxis.l2p(position)}px, ${yaxis._offset}px)`;
}

function followReplay(plot) {
  plot.classList.add("picks");
  plot.append(Object.assign(document.createElement("div"), { className: "chart-cursor" }));
  plot.on("plotly_afterplot", () => placeCursor(plot));
  plot.addEventListener("click", (event) => {
    const { xaxis } = plot._fullLayout;
    const across = event.clientX - plot.getBoundingClientRect().left - xaxis._offset;
    // After a tap, Plotly also sends a click that has no place.
    if (across < 0 || event.target.closest(".legend")) return;
    const turn = Math.round(xaxis.p2l(across));
    document.dispatchEvent(new CustomEvent("replay:go", { detail: { turn } }));
  });
  placeCursor(plot);
}

function followLinks(plot) {
  const linkOf = ({ points: [point] }) => point.data.links?.[point.pointNumber];
  plot.on("plotly_hover", (event) => plot.classList.toggle("picks", Boolean(linkOf(event))));
  plot.on("plotly_unhover", () => plot.classList.remove("picks"));
  plot.on("plotly_click", (event) => linkOf(event) && location.assign(linkOf(event)));
}

async function draw(plot) {
  try {
    await loadPlotly(plot.dataset.library);
  } catch {
    plot.hidden = true;
    plot.parentElement.querySelector("details").open = true;
    return;
  }
  await paint(plot);
  if (JSON.parse(plot.dataset.figure).byTurn) followReplay(plot);
  else followLinks(plot);
  drawn.add(plot);
  plot.dataset.drawn = "";
}

const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      nearScreen.unobserve(target);
      draw(target);
    }
  },
  { rootMargin: "400px" },
);

/** Call this after adding charts to a page that has already loaded. */
export function drawCharts(root = document) {
  for (const plot of root.querySelectorAll(".chart-plot:not([data-drawn])")) nearScreen.observe(plot);
}

document.addEventListener("theme:change", () => drawn.forEach(paint));
document.addEventListener("replay:position", (event) => {
  position = event.detail.x;
  drawn.forEach(placeCursor);
});
drawCharts();
