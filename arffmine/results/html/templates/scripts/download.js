// The filtered rows as the command's own CSV, which reads back as a result.

const quotedCell = (text) => `"${text.replaceAll('"', '""')}"`;

function csvCell(column, row) {
  if (column.patterns) return quotedCell(notation(column, row));
  const value = column.values[row];
  if (column.cells) return column.cells[value];
  if (Number.isNaN(value)) return "";
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  return column.conversion !== "d" && Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function csvText() {
  const { header, constants, rowEnds } = data.csv;
  const names = [...new Set([...header, byId("measure").value])].filter((n) => n && n !== "length");
  const columns = names.map((name) => data.sides.find((s) => s.name === name) ?? columnNamed(name));
  const line = (row, at) => columns.map((column) => csvCell(column, row)) + rowEnds[at ? 1 : 0];
  return `${[...names, ...constants]}\n${state.rows.map(line).join("")}`;
}

function download() {
  // Without the byte order mark, Excel garbles accents.
  const href = URL.createObjectURL(new Blob(["\ufeff", csvText()], { type: "text/csv" }));
  element("a", { href, download: data.csv.file }).click();
}
