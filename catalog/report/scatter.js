// The scatter plot of any two measures, and the heat map as a way to choose them.
const plot = { width: 1152, height: 520, left: 96, right: 930, top: 14, bottom: 466 };
// Of middling lightness, to show on a light and on a dark page. Later domains share the last.
const domainColours = ["#3b7dd8", "#e8762c", "#2fa36b", "#d6455d", "#9467d0", "#1fa9bd", "#b8960f", "#d96fb4",
                       "#96674a", "#858e99"];

function addSvg(parent, name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const tickLabel = (value) => figure(Number(value.toPrecision(12))).replace(/(\.\d*?[1-9])0+$/, "$1");
const axisTitle = ({ name }) => ({ n: "vertices, n", m: "edges, m" })[name] ?? name;

// Round ticks that enclose the values, and the place of a value between the pixels `from` and `to`.
function axisOver(values, isLog, from, to) {
  const scale = isLog ? Math.log10 : (value) => value;
  const least = scale(Math.min(...values));
  const most = scale(Math.max(...values));
  const rough = (most - least || Math.abs(most) || 1) / 8;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = isLog ? Math.ceil(rough) : decade * [1, 2, 5, 10].find((factor) => factor * decade >= rough);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  const ticks = Array.from({ length: steps + 1 }, (_, i) => ({
    at: from + (i / steps) * (to - from),
    label: isLog ? "10" + superscript((first + i) * step) : tickLabel((first + i) * step),
  }));
  return { ticks, place: (value) => from + ((scale(value) / step - first) / steps) * (to - from) };
}

function drawAxes(svg, x, y) {
  const { left, right, top, bottom, height } = plot;
  const lines = [...x.ticks.map(({ at }) => `M${at} ${top}V${bottom}`), ...y.ticks.map(({ at }) => `M${left} ${at}H${right}`)];
  addSvg(svg, "path", { class: "grid", d: lines.join("") });
  for (const { at, label } of x.ticks) addSvg(svg, "text", { x: at, y: bottom + 20, "text-anchor": "middle" }, label);
  for (const { at, label } of y.ticks) addSvg(svg, "text", { x: left - 8, y: at + 4, "text-anchor": "end" }, label);
  const title = { "text-anchor": "middle", "font-weight": 600 };
  addSvg(svg, "text", { ...title, x: (left + right) / 2, y: height - 8 }, axisTitle(x));
  addSvg(svg, "text", { ...title, x: -(top + bottom) / 2, y: 13, transform: "rotate(-90)" }, axisTitle(y));
}

// The commonest domain comes first. Returns the colour of a domain.
function drawLegend(svg) {
  const counts = new Map();
  data.datasets.forEach(({ domain }, i) => {
    if (data.measures[0].values[i] !== null) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  });
  const domains = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  const last = domainColours.length - 1;
  domains.slice(0, domains.length > 1 ? last + 1 : 0).forEach((domain, i) => {
    const y = plot.top + 10 + 22 * i;
    addSvg(svg, "circle", { cx: plot.right + 34, cy: y, r: 5, fill: domainColours[i] });
    addSvg(svg, "text", { x: plot.right + 46, y: y + 4 }, i === last && domains.length > last + 1 ? "others" : domain);
  });
  return (domain) => domainColours[Math.min(domains.indexOf(domain), last)];
}

function rhoOf(a, b) {
  const rho = data.rho[data.correlated.indexOf(a)]?.[data.correlated.indexOf(b)] ?? null;
  return rho === null ? "undefined" : rho.toFixed(2).replace("-", "−");
}

// Each name goes to the right of its point or else to the left, unless it would cover something.
function drawNames(svg, marks) {
  const taken = marks.map(({ cx, cy }) => ({ x: cx - 6, y: cy - 5, width: 12, height: 10 }));
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  for (const { name, cx, cy } of marks) {
    for (const [x, anchor] of [[cx + 9, "start"], [cx - 9, "end"]]) {
      const text = addSvg(svg, "text", { class: "name", x, y: cy + 4, "text-anchor": anchor }, name);
      const box = text.getBBox();
      if (box.x > plot.left && box.x + box.width < plot.right + 24 && !taken.some((other) => overlap(box, other))) {
        taken.push(box);
        break;
      }
      text.remove();
    }
  }
}

function drawPoints(svg, points, x, y) {
  Object.assign(x, axisOver(points.map((i) => x.values[i]), x.isLog, plot.left, plot.right));
  Object.assign(y, axisOver(points.map((i) => y.values[i]), y.isLog, plot.bottom, plot.top));
  drawAxes(svg, x, y);
  const colourOf = drawLegend(svg);
  const marks = points.map((i) => ({ ...data.datasets[i], i, cx: x.place(x.values[i]), cy: y.place(y.values[i]) }));
  if (marks.length <= 40) drawNames(svg, marks);
  for (const { name, domain, address, i, cx, cy } of marks) {
    const link = addSvg(svg, "a", { href: address });
    addSvg(link, "title", {}, `${name}\n${x.name} ${figure(x.values[i])}\n${y.name} ${figure(y.values[i])}`);
    addSvg(link, "circle", { cx, cy, r: points.length > 200 ? 3.5 : 5.5, fill: colourOf(domain) });
  }
}

function drawScatter() {
  const [x, y] = ["x", "y"].map((axis) => ({
    ...measureNamed(byId(axis + "-measure").value),
    isLog: byId(axis + "-log").checked,
  }));
  const defined = [...data.datasets.keys()].filter((i) => x.values[i] !== null && y.values[i] !== null);
  const points = defined.filter((i) => [x, y].every((axis) => !axis.isLog || axis.values[i] > 0));
  const holder = byId("scatter-plot");
  holder.replaceChildren();
  if (points.length) drawPoints(addSvg(holder, "svg", { viewBox: `0 0 ${plot.width} ${plot.height}` }), points, x, y);
  const unseen = defined.length - points.length;
  holder.appendChild(document.createElement("figcaption")).textContent =
    `Datasets with both measures: ${figure(defined.length)}. Spearman’s ρ: ${rhoOf(x.name, y.name)}.` +
    (unseen ? ` Off a logarithmic axis, at or below zero: ${figure(unseen)}.` : "");
}

// An axis starts out logarithmic if its values are positive and span more than a factor of 30.
function chooseMeasure(axis, name) {
  const values = measureNamed(name).values.filter((value) => value !== null);
  const least = Math.min(...values);
  byId(axis + "-measure").value = name;
  byId(axis + "-log").checked = least > 0 && Math.max(...values) > 30 * least;
}

function plotPair(x, y) {
  chooseMeasure("x", x);
  chooseMeasure("y", y);
  drawScatter();
}

function connectHeatMap(matrix) {
  const tip = document.body.appendChild(Object.assign(document.createElement("div"), { id: "tip", hidden: true }));
  const pairAt = ({ clientX, clientY }) => {
    const { left, top, width, height } = matrix.getBoundingClientRect();
    const count = data.correlated.length;
    return [(clientX - left) / width, (clientY - top) / height].map(
      (share) => data.correlated[Math.max(0, Math.min(count - 1, Math.floor(share * count)))]);
  };
  matrix.addEventListener("mousemove", (event) => {
    const [x, y] = pairAt(event);
    Object.assign(tip, { hidden: false, textContent: `${y}\n${x}\nρ = ${rhoOf(x, y)}` });
    tip.style.left = Math.min(event.clientX + 14, innerWidth - 300) + "px";
    tip.style.top = Math.min(event.clientY + 14, innerHeight - 80) + "px";
  });
  matrix.addEventListener("mouseleave", () => (tip.hidden = true));
  matrix.addEventListener("click", (event) => {
    plotPair(...pairAt(event));
    tip.hidden = true;
    byId("scatter").scrollIntoView();
  });
}

if (byId("scatter")) {
  for (const axis of ["x", "y"]) {
    offerMeasures(byId(axis + "-measure"));
    byId(axis + "-log").addEventListener("change", drawScatter);
    byId(axis + "-measure").addEventListener("change", ({ target }) => {
      chooseMeasure(axis, target.value);
      drawScatter();
    });
  }
  plotPair("n", "m");
}
if (byId("heat-map")) connectHeatMap(document.querySelector("#heat-map .matrix"));
