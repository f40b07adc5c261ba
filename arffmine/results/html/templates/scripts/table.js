// The table: sorting it, and showing it a page at a time.

const PAGE_ROWS = 20;
const LONGEST_TEXT = 40; // characters in a cell, before it folds
const table = byId("patterns");
const pageCount = () => Math.max(Math.ceil(state.rows.length / PAGE_ROWS), 1);
const isText = (column) => Boolean(column?.patterns ?? column?.texts);
const cellClass = (column) => (column?.patterns ? "side" : isText(column) ? "text" : "");

function shownColumns() {
  const shown = data.columns.filter((column) => column.shown || column === anotherMeasure());
  return [...shown.filter((c) => c.leads), ...data.sides, ...shown.filter((c) => !c.leads)];
}

/** For each row, a number to sort by. Numbers that differ only by rounding tie. */
function sortKeys(column) {
  if (!isText(column)) return column.values.map((value) => Number(value.toPrecision(14)));
  const named = (steps) =>
    itemsOf(steps)
      .map((item) => data.labels[item])
      .join(", ");
  const texts = column.texts ?? column.patterns.map(named);
  const rank = [];
  [...texts.keys()].sort((x, y) => byName(texts[x], texts[y])).forEach((at, to) => (rank[at] = to));
  return (column.which ?? column.values).map((at) => rank[at]);
}

function sorted(rows) {
  const keys = state.sortBy ? (state.sortBy.keys ??= sortKeys(state.sortBy)) : everyRow;
  const sign = state.descending ? -1 : 1;
  return rows.sort((x, y) => isNaN(keys[x]) - isNaN(keys[y]) || sign * (keys[x] - keys[y]) || 0);
}

function heading(column, position) {
  const isSorted = column === state.sortBy;
  const onclick = () => {
    const bestFirst = Boolean(column) && !isText(column) && !column.lowIsGood && !column.leads;
    Object.assign(state, { sortBy: column, descending: isSorted ? !state.descending : bestFirst });
    refresh();
    table.tHead.querySelectorAll("button")[position].focus();
  };
  const ariaSort = isSorted ? (state.descending ? "descending" : "ascending") : null;
  const title = column?.isFormula ? "" : (column?.meaning ?? "");
  const button = element("button", { onclick, title }, column ? caption(column.name) : "No.");
  return element("th", { scope: "col", className: cellClass(column), ariaSort }, button);
}

function cell(column, row) {
  if (column.patterns) return element("td", { className: "side" }, chips(column, row));
  let content = figure(column, row);
  if (column.texts && !column.leads && content.length > LONGEST_TEXT) {
    const start = element("summary", {}, `${content.slice(0, LONGEST_TEXT / 2)}…`);
    content = element("details", {}, start, content);
  }
  const made = element("td", { className: cellClass(column) }, content);
  made.classList.toggle("leads", column.leads);
  made.dataset.title = caption(column.name);
  return made;
}

function patternRow(row) {
  const place = grouped(data.places[row] + 1);
  const number = element("button", { ariaLabel: `Choose number ${place}` }, place);
  const onclick = ({ target }) => {
    if (!getSelection().isCollapsed || target.closest("details")) return; // it is being copied
    const item = target.closest(".item")?.dataset.item;
    item ? filterByItem(item) : choose(row);
  };
  const cells = shownColumns().map((column) => cell(column, row));
  return element(
    "tr",
    { id: `row-${row}`, onclick },
    element("th", { scope: "row" }, number),
    ...cells,
  );
}

function showPage(page) {
  state.page = Math.min(Math.max(page, 0), pageCount() - 1);
  const rows = state.rows.slice(state.page * PAGE_ROWS, (state.page + 1) * PAGE_ROWS);
  table.tBodies[0].replaceChildren(...rows.map(patternRow));
  byId("empty").hidden = rows.length > 0;
  byId("pages").hidden = pageCount() === 1;
  Object.assign(byId("page"), { value: state.page + 1, max: pageCount() });
  byId("page-count").textContent = grouped(pageCount());
  byId("previous").ariaDisabled = state.page === 0;
  byId("next").ariaDisabled = state.page === pageCount() - 1;
  showChosen();
}

function showTable() {
  table.tHead.rows[0].replaceChildren(...[null, ...shownColumns()].map(heading));
  showPage(0);
}

function showTableTop() {
  const { top } = byId("list").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("list").scrollIntoView();
}

function connectTable() {
  const turnTo = (page) => {
    showPage(page);
    showTableTop();
  };
  byId("previous").onclick = () => turnTo(state.page - 1);
  byId("next").onclick = () => turnTo(state.page + 1);
  byId("page").onchange = ({ target }) => turnTo(Math.round(target.value) - 1);
  table.tBodies[0].onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const place = state.page * PAGE_ROWS + event.target.closest("tr").sectionRowIndex;
    if (state.rows[place + step] === undefined) return;
    event.preventDefault();
    reveal(state.rows[place + step]);
  };
}
