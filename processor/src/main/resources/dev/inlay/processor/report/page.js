"use strict";

// With more rows than this, groups stay folded.
const MOST_UNFOLDED = 300;

function search(input) {
  const words = input.value.toLowerCase().split(/\s+/).filter((word) => word);
  const groups = [...input.parentElement.querySelectorAll(".group")];
  let total = 0;
  for (const group of groups) {
    const heading = group.querySelector("summary").textContent;
    let shown = 0;
    for (const row of group.querySelector("tbody").rows) {
      const text = [heading, ...[...row.cells].map((cell) => cell.textContent)].join(" ").toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
      shown += row.hidden ? 0 : 1;
    }
    group.hidden = shown === 0;
    total += shown;
  }
  for (const group of groups) {
    group.open = words.length > 0 && total <= MOST_UNFOLDED;
  }
  input.nextElementSibling.textContent = words.length > 0 ? `${total} found` : "";
}

for (const input of document.querySelectorAll("input")) {
  input.addEventListener("input", () => search(input));
}

for (const link of document.querySelectorAll("[data-find]")) {
  link.addEventListener("click", () => {
    const input = document.querySelector("#patterns input");
    input.value = "";
    search(input);
    const group = [...document.querySelectorAll("#patterns .group")]
      .find((each) => each.querySelector("b").textContent === link.dataset.find);
    if (group) {
      group.open = true;
      requestAnimationFrame(() => group.querySelector("summary").scrollIntoView({ block: "center" }));
    }
  });
}
