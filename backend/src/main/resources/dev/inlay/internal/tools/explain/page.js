"use strict";

// Blocks are drawn at once up to this many boxes, and the rest when they come into view.
const EAGER_BOXES = 500;
const BOX_HEIGHT = 18;
const BEND = 8;
const ABSENT = -1;

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [blocks, tileList, pool] = JSON.parse(document.getElementById("data").textContent);
const tiles = new Map(tileList.map(([root, colour, notes, decisions]) => [root, { colour, notes, decisions }]));
const dag = document.getElementById("dag");
const drawings = all(".drawing");
const blockOf = new Map(drawings.map((drawing, block) => [drawing, block]));

// What is marked: the item that was chosen, and the tiles and IR instructions that it stands for.
let current = null;
let marks = { tiles: new Set(), instructions: new Set() };

function add(parent, tag, attributes = {}, text = "") {
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = parent.appendChild(document.createElementNS(namespace, tag));
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.textContent = text;
  return element;
}

const colourOf = tile => tiles.has(tile) ? ` c${tiles.get(tile).colour}` : "";
const tilesOf = item => item.dataset.tiles?.split(" ").map(Number) ?? [];
const instructionOf = item => Number(item.dataset.ir ?? ABSENT);

// A node that no pattern covers, such as a phi, goes with its IR instruction.
const isMarked = (instruction, tile) => tile === ABSENT ? marks.instructions.has(instruction) : marks.tiles.has(tile);

function draw(drawing) {
  if (drawing.firstChild) return drawing;
  const [boxes, edges] = blocks[blockOf.get(drawing)];
  const svg = add(drawing, "svg", { width: "100%", height: "100%" });
  for (const [kind, tile, x, y, toX, toY] of edges) {
    const d = `M${x} ${y}C${x} ${y + BEND} ${toX} ${toY - BEND} ${toX} ${toY}`;
    add(svg, "path", { class: ["inside" + colourOf(tile), "edge", "shared"][kind], d });
  }
  for (const [instruction, tile, x, y, width, label, title, isNode] of boxes) {
    const marked = isMarked(instruction, tile) ? " marked" : "";
    const box = add(svg, "g", { class: (isNode ? "item" : "item mention") + colourOf(tile) + marked });
    if (instruction !== ABSENT) box.dataset.ir = instruction;
    if (tile !== ABSENT) box.dataset.tiles = tile;
    add(box, "title", {}, title || label);
    add(box, "rect", { x: x - width / 2, y, width, height: BOX_HEIGHT });
    add(box, "text", { x, y: y + BOX_HEIGHT / 2 }, label);
  }
  return drawing;
}

const watcher = new IntersectionObserver(
  entries => entries.filter(entry => entry.isIntersecting).forEach(entry => draw(entry.target)),
  { root: dag, rootMargin: "600px" });
let drawnBoxes = 0;
drawings.forEach((drawing, block) => {
  drawnBoxes += blocks[block][0].length;
  if (drawnBoxes <= EAGER_BOXES) draw(drawing);
  else watcher.observe(drawing);
});

function mark(item) {
  current = item;
  all(".marked, .related").forEach(old => old.classList.remove("marked", "related"));
  const own = instructionOf(item);
  marks = { tiles: new Set(tilesOf(item)), instructions: new Set(own === ABSENT ? [] : [own]) };
  const lines = [...marks.tiles].flatMap(tile => all(`div[data-tiles~="${tile}"]`));
  [item, ...lines].forEach(line => line.classList.add("marked"));

  // Spills, copies and the other tiles of the same IR are related.
  const instructions = new Set([own, ...lines.filter(line => line.closest("#ir")).map(instructionOf)]);
  for (const line of [...instructions].flatMap(id => all(`div[data-ir="${id}"]:not(.marked)`))) {
    line.classList.add(line.closest("#ir") ? "marked" : "related");
  }
  const block = blocks.findIndex(([boxes]) => boxes.some(box => box[7] && isMarked(box[0], box[1])));
  if (block >= 0) draw(drawings[block]);
  all("g", dag).filter(box => isMarked(instructionOf(box), tilesOf(box)[0] ?? ABSENT))
    .forEach(box => box.classList.add("marked"));

  for (const column of all(".column")) {
    const inside = column.contains(item);
    const shown = inside ? item : column.querySelector(".marked:not(.mention)") ?? column.querySelector(".related");
    shown?.scrollIntoView({ block: inside ? "nearest" : "center", inline: "nearest" });
  }
  explain(item, lines.filter(line => !line.closest("#ir")));
}

// Fills the panel: the notes on the item, on its tiles and on their instructions, then each tile's choices.
function explain(item, instructions) {
  const panel = document.getElementById("choices");
  const chosen = tilesOf(item).map(root => tiles.get(root)).filter(Boolean);
  const notes = new Set([item.dataset.notes, ...chosen.map(tile => tile.notes), ...instructions.map(line => line.dataset.notes)]
    .flatMap(place => pool[place] ?? []));
  if (notes.size === 0 && chosen.length === 0) {
    notes.add("No pattern is needed for this: it only passes a value on.");
  }
  panel.replaceChildren();
  for (const note of notes) {
    const paragraph = add(panel, "p");
    note.split("`").forEach((part, index) => add(paragraph, index % 2 ? "code" : "span", {}, part));
  }
  for (const tile of chosen) {
    const table = add(panel, "table");
    for (const [subject, candidates] of tile.decisions) {
      const body = add(table, "tbody");
      add(add(body, "tr"), "th", { colspan: 4 }, subject);
      for (const cells of pool[candidates]) {
        const row = add(body, "tr");
        cells.forEach(place => add(row, "td", {}, pool[place]));
      }
    }
  }
  panel.scrollTo(0, 0);
}

// The item that an arrow key leads to. It passes over rounded boxes, but may start from one.
function neighbour(column, step) {
  const from = column.contains(current) ? current : column.querySelector(".marked");
  if (column === dag) {
    const next = drawings[from ? blockOf.get(from.closest(".drawing")) + step : 0];
    if (next) draw(next);
  }
  const items = all(".item", column).filter(item => item === from || !item.matches(".mention"));
  return items[items.indexOf(from) + step];
}

document.addEventListener("click", event => {
  const item = event.target.closest(".item");
  if (item) mark(item);
});

document.addEventListener("keydown", event => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const column = event.target.closest?.(".column") ?? current?.closest(".column");
  if (!step || !column) return;
  const next = neighbour(column, step);
  if (next) mark(next);
  event.preventDefault();
});
