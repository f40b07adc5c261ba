// The page's data, and how its patterns and figures are written. Names only ever become text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { inSequence } = data;

/** A new element. Its children are elements or text. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function unpacked({ values, bytes }) {
  const text = atob(values);
  const raw = new Uint8Array(text.length);
  for (let at = 0; at < raw.length; at++) raw[at] = text.charCodeAt(at);
  return new (bytes === 4 ? Float32Array : Float64Array)(raw.buffer);
}

for (const column of data.columns) column.values = unpacked(column);
const columnNamed = (name) => data.columns.find((column) => column.name === name);
const caption = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const grouped = (count) => count.toLocaleString("en");

function figure(column, row) {
  const value = column.values[row];
  if (column.texts) return column.texts[value];
  if (Number.isNaN(value)) return "undefined";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  if (column.conversion === "d") return grouped(value);
  const digits = Number(column.conversion.slice(1, -1));
  if (column.conversion.endsWith("f")) return value.toFixed(digits);
  return value && value < 1e-4 ? value.toExponential(digits - 1) : value.toPrecision(digits);
}

// A pattern is a list of steps: twice the item, plus one unless it opens a new element.
const stepsOf = (side, row) => side.patterns[side.which[row]];
const nameOf = (step) => data.labels[step >> 1];

function chips(side, row) {
  const groups = [];
  for (const step of stepsOf(side, row)) {
    if (step % 2 === 0 || !groups.length) groups.push(element("span", { className: "group" }));
    groups.at(-1).append(element("bdi", { className: "item" }, nameOf(step)), " ");
  }
  return element("span", { className: `${side.name}${inSequence ? " ordered" : ""}` }, ...groups);
}
