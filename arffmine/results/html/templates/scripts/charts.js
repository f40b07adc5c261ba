// The charts follow the table, and choose from it.

const marks = [...document.querySelectorAll("[data-part=marks] :is(use, path):not(defs *)")];
const rowAt = new Map(data.places.map((place, row) => [place, row]));

/** The parts that are named `rule-3` or `item-3`, each with its number. */
const partsOf = (kind) =>
  [...document.querySelectorAll(`[data-part^="${kind}-"]`)].map((part) => ({
    part,
    number: Number(part.dataset.part.slice(kind.length + 1)),
  }));
const ruleParts = partsOf("rule").map(({ part, number }) => ({ part, row: rowAt.get(number) }));
const drawn = (row) => ruleParts.filter((one) => one.row === row).map(({ part }) => part);

/** What is filtered out fades, and takes no clicks. */
function fadeCharts() {
  const rows = new Set(state.rows);
  const lit = new Set(state.rows.map((row) => data.marks?.[row]));
  marks.forEach((mark, at) => mark.classList.toggle("faded", !lit.has(at)));
  for (const { part, row } of ruleParts) {
    part.classList.toggle("faded", rows.size < everyRow.length && !rows.has(row));
  }
}

function showChosenInCharts(row) {
  for (const old of document.querySelectorAll("svg .chosen")) old.classList.remove("chosen");
  for (const part of [marks[data.marks?.[row]], ...drawn(row)].filter(Boolean)) {
    part.classList.add("chosen");
    part.parentNode.append(part); // in front of the others
  }
}

function connectCharts() {
  marks.forEach((mark, at) => {
    mark.onclick = () => reveal(state.rows.find((row) => data.marks[row] === at));
  });
  for (const { part, row } of ruleParts) {
    const point = (on) => drawn(row).forEach((one) => one.classList.toggle("pointed", on));
    part.onclick = () => reveal(row);
    part.onpointerenter = () => point(true);
    part.onpointerleave = () => point(false);
  }
  for (const { part, number } of partsOf("item")) {
    if (!(number in data.labels)) continue; // it is in no pattern
    const tip = document.createElementNS(part.namespaceURI, "title");
    part.prepend(Object.assign(tip, { textContent: data.labels[number] }));
    part.classList.add("link");
    part.onclick = () => filterByItem(number);
  }
}
