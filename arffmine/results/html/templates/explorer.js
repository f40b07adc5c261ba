// Filtering, sorting and choosing, in the table and in the charts.

const PAGE_ROWS = 20;
const state = { rows: [], start: 0, sortBy: null, descending: false, chosen: null };
const everyRow = Array.from({ length: data.rows }, (_, row) => row);
const table = byId("patterns");
const detail = byId("detail");
const marks = [...document.querySelectorAll("[data-part=marks] :is(use, path):not(defs *)")];
const parts = (name) => document.querySelectorAll(`[data-part="${name}"]`);
const byName = new Intl.Collator("en", { numeric: true }).compare;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** A test for rows whose pattern on this side has one of the items. */
function holding(side, items) {
  const holds = side.patterns.map((steps) => steps.some((step) => items.has(step >> 1)));
  return (row) => holds[side.which[row]];
}

function mentioning(word) {
  const named = Object.keys(data.labels).filter((item) => folded(data.labels[item]).includes(word));
  const tests = data.sides.map((side) => holding(side, new Set(named.map(Number))));
  return (row) => tests.some((test) => test(row));
}

function reaching({ values, bytes, lowIsGood }, typed) {
  const bound = bytes === 4 ? Math.fround(typed) : Number(typed); // rounded as the values were
  return (row) => (lowIsGood ? values[row] <= bound : values[row] >= bound);
}

function filters() {
  const tests = folded(byId("search").value).split(/[\s,]+/).filter(Boolean).map(mentioning);
  for (const side of data.sides) {
    const item = byId(`has-${side.name}`).value;
    if (item) tests.push(holding(side, new Set([Number(item)])));
  }
  for (const input of document.querySelectorAll("[data-least]")) {
    if (input.value) tests.push(reaching(columnNamed(input.dataset.least), input.value));
  }
  const another = columnNamed(byId("measure").value);
  if (another && byId("bound").value) tests.push(reaching(another, byId("bound").value));
  return tests;
}

/** For each row, a number to sort by. */
function sortKeys(column) {
  if (!column.patterns && !column.texts) return column.values;
  const texts = column.texts ?? column.patterns.map((steps) => steps.map(nameOf).join(", "));
  const rank = [];
  [...texts.keys()].sort((x, y) => byName(texts[x], texts[y])).forEach((at, to) => (rank[at] = to));
  return (column.which ?? column.values).map((at) => rank[at]);
}

function sorted(rows) {
  const keys = state.sortBy ? (state.sortBy.keys ??= sortKeys(state.sortBy)) : everyRow;
  const sign = state.descending ? -1 : 1;
  return rows.sort((x, y) => isNaN(keys[x]) - isNaN(keys[y]) || sign * (keys[x] - keys[y]) || 0);
}

function refresh() {
  const tests = filters();
  const another = columnNamed(byId("measure").value);
  state.rows = sorted(everyRow.filter((row) => tests.every((test) => test(row))));
  state.start = 0;
  byId("bound").disabled = !another;
  byId("bound-name").textContent = another?.lowIsGood ? "At most" : "At least";
  byId("clear").hidden = !tests.length;
  const noun = data.rows === 1 ? data.noun.slice(0, -1) : data.noun;
  const some = tests.length ? `${grouped(state.rows.length)} of ` : "";
  byId("matches").textContent = `${some}${grouped(data.rows)} ${noun}`;
  const lit = new Set(state.rows.map((row) => data.marks?.[row]));
  marks.forEach((mark, at) => mark.classList.toggle("faded", !lit.has(at)));
  showHeadings();
  showPage();
}

const shownColumns = () =>
  data.columns.filter((column) => column.shown || column.name === byId("measure").value);
const isText = (column) => Boolean(column?.patterns ?? column?.texts);
const cellClass = (column) => (column?.patterns ? "side" : isText(column) ? "text" : "");

function showHeadings() {
  const headings = [null, ...data.sides, ...shownColumns()].map((column, position) => {
    const isSorted = column === state.sortBy;
    const onclick = () => {
      const bestFirst = Boolean(column) && !isText(column) && !column.lowIsGood;
      Object.assign(state, { sortBy: column, descending: isSorted ? !state.descending : bestFirst });
      refresh();
      table.tHead.querySelectorAll("button")[position].focus();
    };
    const ariaSort = isSorted ? (state.descending ? "descending" : "ascending") : null;
    const button = element("button", { onclick }, column ? caption(column.name) : "No.");
    return element("th", { scope: "col", className: cellClass(column), ariaSort }, button);
  });
  table.tHead.rows[0].replaceChildren(...headings);
}

function patternRow(row) {
  const number = element("button", { ariaLabel: `Choose number ${row + 1}` }, grouped(row + 1));
  const figures = shownColumns().map((column) => {
    const cell = element("td", { className: cellClass(column) }, figure(column, row));
    cell.dataset.title = caption(column.name);
    return cell;
  });
  return element(
    "tr",
    { id: `row-${row}`, onclick: () => choose(row) },
    element("th", { scope: "row" }, number),
    ...data.sides.map((side) => element("td", { className: "side" }, chips(side, row))),
    ...figures,
  );
}

function showPage() {
  const { rows, start } = state;
  const page = rows.slice(start, start + PAGE_ROWS);
  table.tBodies[0].replaceChildren(...page.map(patternRow));
  byId("range").textContent = page.length
    ? `${grouped(start + 1)} to ${grouped(start + page.length)}`
    : "Nothing matches these filters.";
  byId("previous").ariaDisabled = start === 0;
  byId("next").ariaDisabled = start + PAGE_ROWS >= rows.length;
  showChosen();
}

function turnTo(position) {
  if (position < 0 || position >= state.rows.length) return;
  state.start = position - (position % PAGE_ROWS);
  showPage();
}

function showChosen() {
  const row = state.chosen;
  for (const old of document.querySelectorAll(":is(#patterns, svg) .chosen")) {
    old.classList.remove("chosen");
  }
  byId(`row-${row}`)?.classList.add("chosen");
  for (const part of [marks[data.marks?.[row]], ...parts(`rule-${row}`)].filter(Boolean)) {
    part.classList.add("chosen");
    part.parentNode.append(part); // in front of the others
  }
}

function choose(row) {
  state.chosen = row;
  if (detail) showDetail(row);
  detail?.classList.add("open");
  showChosen();
}

/** Choose a row that may be on another page, or filtered out. */
function reveal(row) {
  if (!state.rows.includes(row)) clearFilters();
  turnTo(state.rows.indexOf(row));
  choose(row);
  byId(`row-${row}`).querySelector("button").focus();
}

function clearFilters() {
  for (const control of byId("filters").elements) control.value = "";
  refresh();
}

function connectTable() {
  const names = (a, b) => byName(data.labels[a], data.labels[b]);
  for (const side of data.sides) {
    const items = [...new Set(side.patterns.flat().map((step) => step >> 1))].sort(names);
    for (const item of items) byId(`has-${side.name}`).append(new Option(data.labels[item], item));
  }
  for (const { name, conversion, texts } of data.columns) {
    const isOffered = conversion && !texts && !byId(`min-${name}`);
    if (isOffered) byId("measure").append(new Option(caption(name), name));
  }
  byId("filters").oninput = refresh;
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("clear").onclick = () => {
    clearFilters();
    table.tHead.querySelector("button").focus(); // this button has just gone
  };
  byId("previous").onclick = () => turnTo(state.start - PAGE_ROWS);
  byId("next").onclick = () => turnTo(state.start + PAGE_ROWS);
  table.tBodies[0].onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const row = state.rows[state.start + event.target.closest("tr").sectionRowIndex + step];
    if (row === undefined) return;
    event.preventDefault();
    reveal(row);
  };
}

function connectCharts() {
  marks.forEach((mark, at) => {
    const isHere = (row) => data.marks[row] === at;
    mark.onclick = () => reveal(state.rows.find(isHere) ?? everyRow.find(isHere));
  });
  for (const part of document.querySelectorAll("[data-part^=rule-]")) {
    const point = (on) => parts(part.dataset.part).forEach((p) => p.classList.toggle("pointed", on));
    part.onclick = () => reveal(Number(part.dataset.part.slice("rule-".length)));
    part.onpointerenter = () => point(true);
    part.onpointerleave = () => point(false);
  }
  for (const part of document.querySelectorAll("[data-part^=item-]")) {
    const name = data.labels[part.dataset.part.slice("item-".length)];
    if (name === undefined) continue; // it is in no pattern
    const tip = document.createElementNS(part.namespaceURI, "title");
    part.prepend(Object.assign(tip, { textContent: name }));
  }
}

connectTable();
connectCharts();
if (detail) {
  state.chosen = 0;
  showDetail(0);
  byId("close").onclick = () => detail.classList.remove("open");
  addEventListener("keydown", (event) => event.key === "Escape" && byId("close").click());
}
byId("explorer").hidden = false;
refresh();
