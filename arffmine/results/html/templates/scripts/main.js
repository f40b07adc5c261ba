// What is filtered, sorted and chosen, and the start.

const state = { rows: [], page: 0, sortBy: null, descending: false, chosen: null };

function showMatches(active) {
  const some = active.length ? `${grouped(state.rows.length)} of ` : "";
  const held = counted(everyRow.length, data.noun);
  byId("matches").textContent = `${some}${held}${isPart ? " on this page" : ""}`;
  byId("active").textContent = active
    .slice(matches.length)
    .map(({ where }) => where)
    .join(", ");
  byId("clear").hidden = !active.length;
  byId("download").disabled = !state.rows.length;
}

function refresh() {
  tidyForm();
  const active = filters();
  state.rows = sorted(everyRow.filter((row) => active.every(({ test }) => test(row))));
  if (detail && !state.rows.includes(state.chosen)) state.chosen = state.rows[0] ?? state.chosen;
  showMatches(active);
  showTable();
  showCommand(active);
  fadeCharts();
  if (detail) placeDetail();
}

function showChosen() {
  table.querySelector(".chosen")?.classList.remove("chosen");
  byId(`row-${state.chosen}`)?.classList.add("chosen");
  showChosenInCharts(state.chosen);
  if (detail) showDetail(state.chosen);
}

function choose(row) {
  state.chosen = row;
  detail?.classList.add("open");
  showChosen();
}

/** Choose a row that may be on another page. */
function reveal(row) {
  if (!state.rows.includes(row)) return;
  showPage(Math.floor(state.rows.indexOf(row) / PAGE_ROWS));
  choose(row);
  byId(`row-${row}`).querySelector("button").focus();
}

byId("explorer").hidden = false;
byId("download").onclick = download;
connectForm();
connectTable();
connectCharts();
if (detail) connectDetail();
refresh();
