// Sorting of any table, and searching and widening that of the datasets.
const collator = new Intl.Collator("en", { numeric: true });

// Numbers come largest first at the first click. Rows without a value are last either way.
function sortBy(heading) {
  const isNumber = heading.classList.contains("n");
  const before = heading.getAttribute("aria-sort");
  const descends = before ? before === "ascending" : isNumber;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descends ? "descending" : "ascending");

  const body = heading.closest("table").tBodies[0];
  const keyed = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: isNumber ? cell.dataset.value : cell.textContent };
  });
  const compare = isNumber ? (a, b) => a - b : collator.compare;
  keyed.sort((a, b) => (a.key === "") - (b.key === "") || (descends ? -1 : 1) * compare(a.key, b.key));
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

function makeSortable(heading) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  heading.addEventListener("click", () => sortBy(heading));
}

// A row stays if it has every word.
function search(table, query) {
  const words = query.toLowerCase().split(/\s+/);
  const rows = [...table.tBodies[0].rows];
  for (const row of rows) {
    const domain = row.cells[1].textContent;
    const text = [row.cells[0].textContent, row.title, domain, domain.replaceAll(" ", "_")].join(" ").toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  byId("matches").value = shown === rows.length ? "" : `${figure(shown)} of ${figure(rows.length)}`;
}

function addColumn(table, measure) {
  const heading = Object.assign(document.createElement("th"), { className: "n", title: measure.meaning });
  heading.append(measure.name);
  makeSortable(heading);
  table.tHead.rows[0].append(heading);
  for (const row of table.tBodies[0].rows) {
    const value = measure.values[row.dataset.index];
    Object.assign(row.insertCell(), { className: "n", textContent: figure(value) }).dataset.value = value ?? "";
  }
  table.parentNode.scrollLeft = table.offsetWidth;
}

function offerMeasures(select) {
  for (const measure of data.measures) select.add(new Option(measure.name));
}

document.querySelectorAll(".sortable th").forEach(makeSortable);
if (data) {
  const table = document.querySelector("#datasets table");
  byId("search").addEventListener("input", (event) => search(table, event.target.value));
  offerMeasures(byId("add-column"));
  byId("add-column").addEventListener("change", ({ target }) => {
    addColumn(table, measureNamed(target.value));
    target.remove(target.selectedIndex);
    target.selectedIndex = 0;
  });
}

