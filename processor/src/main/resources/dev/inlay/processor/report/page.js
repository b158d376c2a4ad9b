"use strict";

// With more rows than this, groups stay folded.
const MOST_UNFOLDED = 300;

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// The headings above a row or a match, and its own cells.
function textOf(item) {
  const parts = item.cells ? [...item.cells] : [item];
  for (let fold = item.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    parts.push(fold.firstElementChild);
  }
  return parts.map((part) => part.textContent).join(" ").toLowerCase();
}

// A word such as op:ult or record:Lea must be one of an item's keys. Any other may stand anywhere in its text.
function matches(item, words) {
  const keys = item.dataset.keys?.toLowerCase().split(" ") ?? [];
  item.searchText ??= textOf(item);
  return words.every((word) => /^(op|record):/.test(word) ? keys.includes(word) : item.searchText.includes(word));
}

function search(section, query) {
  const input = section.querySelector("input");
  const words = query.toLowerCase().split(/\s+/).filter((word) => word);
  const needed = new Set();
  let total = 0;
  for (const item of all("tbody tr, .state > div", section)) {
    item.hidden = !matches(item, words);
    total += item.hidden ? 0 : 1;
    for (let fold = item.closest("details"); fold && !item.hidden; fold = fold.parentElement.closest("details")) {
      needed.add(fold);
    }
  }
  for (const fold of all("details", section)) {
    fold.hidden = words.length > 0 && !needed.has(fold);
    fold.open = words.length > 0 && total <= MOST_UNFOLDED && !fold.hidden;
  }
  input.value = query;
  input.nextElementSibling.textContent = words.length > 0 ? `${total} found` : "";
}

// Unfolds the way to what a link names, and gives up a search that hides it.
function reveal(id) {
  const target = document.getElementById(decodeURIComponent(id));
  if (!target || target.matches("section")) return;
  if (target.closest("[hidden]") || target.querySelector("[hidden]")) search(target.closest("section"), "");
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  target.scrollIntoView();
}

for (const input of all("input")) {
  input.addEventListener("input", () => search(input.closest("section"), input.value));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.dataset.find) {
    search(document.querySelector(link.hash), link.dataset.find);
  } else if (link) {
    reveal(link.hash.slice(1));
  }
});

addEventListener("hashchange", () => reveal(location.hash.slice(1)));
reveal(location.hash.slice(1));
