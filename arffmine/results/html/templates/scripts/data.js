// The page's data, and how its figures are written. Names only ever become text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const everyRow = [...data.places.keys()];
const isPart = everyRow.length < data.found;

/** A new element. Its children are elements or text. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function unpacked(base64) {
  const text = atob(base64);
  const raw = new Uint8Array(text.length);
  for (let at = 0; at < raw.length; at++) raw[at] = text.charCodeAt(at);
  return new Float64Array(raw.buffer);
}

for (const column of data.columns) column.values = unpacked(column.values);
const columnNamed = (name) => data.columns.find((column) => column.name === name);
const grouped = (count) => count.toLocaleString("en");
const counted = (count, plural) =>
  `${grouped(count)} ${count === 1 ? plural.slice(0, -1) : plural}`;
const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Beside a segment, the test figures are that segment's. */
function caption(name) {
  const words = columnNamed("segment") ? name.replace(/^test_/, "segment_") : name;
  return words[0].toUpperCase() + words.slice(1).replaceAll("_", " ");
}

/** A hair further from zero, so that a half rounds up, as it does in the text. */
const halfUp = (value) => value * (1 + 2 ** -48);
const percent = (share) => `${Number(halfUp(100 * share).toPrecision(3))}%`;

function figure(column, row) {
  const value = column.values[row];
  if (column.texts) return column.texts[value];
  if (Number.isNaN(value)) return "undefined";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  if (column.conversion === "d") return column.leads ? String(value) : grouped(value);
  const digits = Number(column.conversion.slice(1, -1));
  if (column.conversion.endsWith("f")) return halfUp(value).toFixed(digits);
  const rounded = Number(halfUp(value).toPrecision(digits));
  return rounded && rounded < 1e-4 ? rounded.toExponential() : String(rounded);
}
