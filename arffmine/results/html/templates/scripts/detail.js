// The chosen rule: in a sentence, as a table of two by two, and how each measure is worked out.

const detail = byId("detail");
const closeDetail = () => detail?.classList.remove("open");

/** `tea and jam, then oats`, with each name in bold. */
function inWords(side, row) {
  return elementsOf(side, row).flatMap((items, place) =>
    items.flatMap((item, at) => [
      at ? (at === items.length - 1 ? " and " : ", ") : place ? ", then " : "",
      element("b", {}, element("bdi", {}, data.labels[item])),
    ]),
  );
}

function reading(row, { a, b, ab, n }) {
  const [premise, consequence] = data.sides.map((side) => inWords(side, row));
  const verb = data.inSequence ? "later" : "also";
  return [
    `Of the ${counted(a, data.unit)}${premise.length ? " with " : ""}`,
    ...premise,
    `, ${a ? percent(ab / a) : "none"} ${verb} have `,
    ...consequence,
    `. Of all ${counted(n, data.unit)}, ${percent(b / n)} do.`,
    recount(row),
  ];
}

/** A sentence on the rule in the test data or in its segment, if it was counted there. */
function recount(row) {
  const confidence = columnNamed("test_confidence")?.values[row];
  if (confidence === undefined) return "";
  const segment = columnNamed("segment");
  const place = segment ? `the segment ${figure(segment, row)}` : "the test data";
  if (Number.isNaN(confidence)) return ` The premise is not in ${place}.`;
  return ` In ${place}, the rule holds ${percent(confidence)} of the time.`;
}

function tableRow(title, counts) {
  const cells = counts.map((count) => element("td", {}, grouped(count)));
  return element("tr", {}, element("th", { scope: "row" }, title), ...cells);
}

function showContingency({ a, b, ab, n }) {
  const titles = data.inSequence ? ["Followed", "Not followed"] : ["Consequence", "Not"];
  const heads = [...titles, "Total"].map((title) => element("th", { scope: "col" }, title));
  const rows = [tableRow("Premise", [ab, a - ab, a])];
  if (!data.inSequence) {
    rows.push(tableRow("Not", [b - ab, n - a - b + ab, n - a]), tableRow("Total", [b, n - b, n]));
  }
  const table = byId("contingency");
  table.tHead.replaceChildren(element("tr", {}, element("td", {}), ...heads));
  table.tBodies[0].replaceChildren(...rows);
}

function explanation(column, row, counts) {
  if (!column.isFormula) return column.meaning ? [element("dd", {}, column.meaning)] : [];
  const formula = column.meaning.replaceAll("*", "×").replaceAll("^2", "²");
  const filled = formula.replace(/\b(ab|a|b|n)\b/g, (name) => counts[name]);
  const lines = [formula, `= ${filled}`].map((line) =>
    element("dd", { className: "formula" }, line),
  );
  if (column.name !== "weka_conviction") return lines;
  const why =
    `Weka adds 1 to the ${counted(counts.a - counts.ab, data.unit)} where the rule fails, so it ` +
    `never divides by 0. The textbook does not, and gets ${figure(columnNamed("conviction"), row)}.`;
  return [...lines, element("dd", {}, why)];
}

function working(column, row, counts) {
  return element(
    "div",
    { id: `working-${column.name}` },
    element("dt", {}, caption(column.name)),
    element("dd", { className: "value" }, figure(column, row)),
    ...explanation(column, row, counts),
  );
}

function showDetail(row) {
  const [a, b, ab] = ["premise_count", "consequence_count", "count"].map(
    (name) => columnNamed(name).values[row],
  );
  const counts = { a, b, ab, n: data.total };
  byId("detail-title").textContent =
    `${caption(data.noun.slice(0, -1))} ${grouped(data.places[row] + 1)}`;
  byId("reading").replaceChildren(...reading(row, counts));
  byId("counts").textContent =
    `a = ${a} hold the premise, b = ${b} the consequence and ` +
    `ab = ${ab} both${data.inSequence ? ", in that order" : ""}, of n = ${data.total}.`;
  showContingency(counts);
  const measures = data.columns.filter((c) => c.meaning || (c.conversion !== "d" && !c.texts));
  byId("working").replaceChildren(...measures.map((column) => working(column, row, counts)));
}

/** The panel stands beside the table only while every column stays in view. */
function placeDetail() {
  const scroller = table.parentNode;
  detail.classList.remove("floating");
  detail.classList.toggle(
    "floating",
    innerWidth <= 1000 || scroller.scrollWidth > scroller.clientWidth,
  );
}

function connectDetail() {
  byId("close").onclick = closeDetail;
  addEventListener("keydown", (event) => event.key === "Escape" && closeDetail());
  addEventListener("resize", placeDetail);
}
