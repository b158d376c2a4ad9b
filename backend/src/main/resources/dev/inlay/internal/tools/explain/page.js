"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
let current = null;

// An IR instruction stands for every tile that it has a node in; anything else, for its own tile.
function tilesOf(item) {
  const members = item.closest("#ir") ? all(`[data-ir="${item.dataset.ir}"][data-tile]`) : [item];
  return [...new Set(members.map(member => member.dataset.tile).filter(Boolean))];
}

function mark(item) {
  current = item;
  all(".marked, .related").forEach(old => old.classList.remove("marked", "related"));
  const tiles = tilesOf(item);
  const marked = [item, ...tiles.flatMap(tile => all(`.item[data-tile="${tile}"]`))];
  const instructions = new Set(marked.map(member => member.dataset.ir).filter(Boolean));
  marked.forEach(member => member.classList.add("marked"));
  for (const line of [...instructions].flatMap(id => all(`div[data-ir="${id}"]:not(.marked)`))) {
    line.classList.add(line.closest("#ir") ? "marked" : "related");
  }
  for (const column of all(".column")) {
    const own = column.contains(item);
    const shown = own ? item : column.querySelector(".marked:not(.mention)") ?? column.querySelector(".related");
    shown?.scrollIntoView({ block: own ? "nearest" : "center", inline: "nearest" });
  }
  showChoices(tiles);
}

function showChoices(tiles) {
  const tables = tiles.map(tile => document.getElementById(`tile${tile}`)?.content.cloneNode(true)).filter(Boolean);
  const none = document.createElement("p");
  none.textContent = "No pattern was chosen for this: it needs no code, or generic code made it.";
  document.getElementById("choices").replaceChildren(...(tables.length ? tables : [none]));
}

document.addEventListener("click", event => {
  const item = event.target.closest(".item");
  if (item) mark(item);
});

document.addEventListener("keydown", event => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const column = event.target.closest?.(".column") ?? current?.closest(".column");
  if (!step || !column) return;
  const items = all(".item:not(.mention)", column);
  const next = items[items.indexOf(current) + step];
  if (next) mark(next);
  event.preventDefault();
});
