"use strict";

// A play shows one of its states. Its slider says which.
function show(play, wanted) {
  const slider = play.querySelector("input");
  if (!slider) return;
  const [first, last, now] = [slider.min, slider.max, slider.value].map(Number);
  const target = {first, back: now - 1, next: now + 1, last}[wanted] ?? Number(wanted);
  const at = Math.max(first, Math.min(last, target));
  slider.value = at;
  for (const state of play.querySelectorAll(".state")) state.hidden = Number(state.dataset.at) !== at;
  for (const button of play.querySelectorAll("[data-go]")) {
    const ends = at === (["first", "back"].includes(button.dataset.go) ? first : last);
    // A disabled button gets no keys, so the play takes them.
    if (ends && button === document.activeElement) play.focus({preventScroll: true});
    button.disabled = ends;
  }
  play.querySelector("[aria-current]")?.removeAttribute("aria-current");
  play.querySelector(`tr[data-at="${at}"]`)?.setAttribute("aria-current", "step");
  centreMove(play);
}

function centreMove(play) {
  const list = play.querySelector(".moves");
  if (list) list.scrollTop = (play.querySelector("[aria-current]")?.offsetTop ?? 0) - list.clientHeight / 2;
}

function selectRelation(graph, number) {
  const chosen = graph.dataset.chosen === number ? "" : number;
  graph.dataset.chosen = chosen;
  const near = new Set([chosen]);
  for (const edge of graph.querySelectorAll(".edge")) {
    const ends = [edge.dataset.from, edge.dataset.to];
    if (edge.classList.toggle("near", ends.includes(chosen))) ends.forEach(end => near.add(end));
  }
  for (const node of graph.querySelectorAll(".node")) {
    node.classList.toggle("near", near.has(node.dataset.relation));
    node.setAttribute("aria-pressed", node.dataset.relation === chosen);
  }
  for (const panel of graph.querySelectorAll(".panel")) panel.hidden = panel.dataset.panel !== chosen;
}

function sortBy(head) {
  const body = head.closest("table").tBodies[0];
  const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of head.parentNode.cells) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const key = row => row.cells[head.cellIndex].dataset.key ?? row.cells[head.cellIndex].textContent;
  body.append(...[...body.rows].sort((a, b) => sign * key(a).localeCompare(key(b), "en", {numeric: true})));
}

function filter(index) {
  const words = index.querySelector("input").value.toLowerCase();
  const status = index.querySelector("select").value;
  const rows = [...index.querySelectorAll("tbody tr")];
  for (const row of rows) {
    row.hidden = !row.cells[0].textContent.toLowerCase().includes(words) || (status !== "" && row.dataset.status !== status);
  }
  index.querySelector("output").value = `${rows.filter(row => !row.hidden).length} of ${rows.length} shown`;
}

document.addEventListener("click", ({target}) => {
  const step = target.closest("[data-go], tr[data-at]");
  const relation = target.closest("[data-relation]");
  if (step) show(step.closest(".play"), step.dataset.go ?? step.dataset.at);
  else if (relation) selectRelation(relation.closest(".graph"), relation.dataset.relation);
  else if (target.closest(".sortable th button")) sortBy(target.closest("th"));
});

for (const type of ["input", "change"]) {
  document.addEventListener(type, ({target}) => {
    if (target.closest(".play")) show(target.closest(".play"), target.value);
    else if (target.closest("#index")) filter(target.closest("#index"));
  });
}

document.addEventListener("keydown", event => {
  const step = {Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last"}[event.key];
  const play = event.target.closest(".play");
  const node = event.target.closest(".node");
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (play && step) show(play, step);
  else if (node && ["Enter", " "].includes(event.key)) selectRelation(node.closest(".graph"), node.dataset.relation);
  else return;
  event.preventDefault();
});

// A list that was hidden has no height, so it is scrolled when it comes into view.
const appearing = new IntersectionObserver(seen => seen.forEach(one => one.isIntersecting && centreMove(one.target)));
document.querySelectorAll(".play").forEach(play => appearing.observe(play));
