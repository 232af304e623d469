"use strict";
document.addEventListener("click", event => {
  const button = event.target.closest("button");
  if (!button) return;
  const play = button.closest(".play");
  if (play) {
    const states = [...play.querySelectorAll(".state")];
    const shown = states.findIndex(state => !state.hidden);
    const next = (shown + Number(button.dataset.step) + states.length) % states.length;
    states.forEach((state, at) => { state.hidden = at !== next; });
    return;
  }
  const head = button.closest("th");
  const body = head.closest("table").tBodies[0];
  const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of head.parentNode.cells) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const key = row => row.cells[head.cellIndex].textContent;
  body.append(...[...body.rows].sort((a, b) => sign * key(a).localeCompare(key(b), "en", {numeric: true})));
});
