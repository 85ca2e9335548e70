// What every page needs. The scripts of this folder are joined into one, in the order that CMakeLists.txt gives.
"use strict";
document.documentElement.classList.add("runs-scripts");

const byId = (id) => document.getElementById(id);
// Only the overview has it.
const data = byId("data") && JSON.parse(byId("data").textContent);
const measureNamed = (name) => data.measures.find((measure) => measure.name === name);

const superscript = (power) => [...String(power)].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[sign] ?? "⁻").join("");

// As `figure` in html.cpp writes it.
function figure(number) {
  if (number === null) return "–";
  if (number < 0) return "−" + figure(-number);
  if (number >= 999.95 || Number.isInteger(number)) return Math.round(number).toLocaleString("en-US");
  if (number >= 1e-3) return number.toPrecision(4);
  const [digits, power] = number.toExponential(2).split("e");
  return `${digits}×10${superscript(power)}`;
}

// In a long report, a dataset's markup waits as text until somebody wants to see it.
function unfoldTarget() {
  const article = byId(location.hash.slice(1));
  const folded = article?.matches("article") && article.querySelector(":scope > noscript");
  if (!folded) return;
  article.innerHTML = folded.textContent;
  article.scrollIntoView();
}
addEventListener("hashchange", unfoldTarget);
addEventListener("DOMContentLoaded", unfoldTarget);

// Paper cannot be clicked.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  for (const details of closed) details.open = true;
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
});

