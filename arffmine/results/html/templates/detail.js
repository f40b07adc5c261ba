// The chosen rule: its table of two by two, and how each measure is worked out.

const percent = (share) => `${Number((100 * share).toPrecision(3))}%`;

function tableRow(title, counts) {
  const cells = counts.map((count) => element("td", {}, grouped(count)));
  return element("tr", {}, element("th", { scope: "row" }, title), ...cells);
}

function showContingency({ a, b, ab, n }) {
  const titles = inSequence ? ["Followed", "Not followed"] : ["Consequence", "Not"];
  const heads = [...titles, "Total"].map((title) => element("th", { scope: "col" }, title));
  const rows = [tableRow("Premise", [ab, a - ab, a])];
  if (!inSequence) {
    rows.push(tableRow("Not", [b - ab, n - a - b + ab, n - a]), tableRow("Total", [b, n - b, n]));
  }
  const table = byId("contingency");
  table.tHead.replaceChildren(element("tr", {}, element("td", {}), ...heads));
  table.tBodies[0].replaceChildren(...rows);
}

function working(column, row, counts) {
  const formula = column.definition.replaceAll("*", "×").replaceAll("^2", "²");
  const filled = formula.replace(/\b(ab|a|b|n)\b/g, (name) => counts[name]);
  const lines = formula.startsWith("the ") ? [formula] : [formula, `= ${filled}`];
  return element(
    "div",
    { id: `working-${column.name}` },
    element("dt", {}, caption(column.name)),
    element("dd", { className: "value" }, figure(column, row)),
    ...lines.map((line) => element("dd", {}, line)),
  );
}

function showDetail(row) {
  const [a, b, ab] = ["premise_count", "consequence_count", "count"].map(
    (name) => columnNamed(name).values[row],
  );
  const counts = { a, b, ab, n: data.total };
  const [premise, consequence] = data.sides.map((side) => chips(side, row));
  byId("detail-title").textContent = `Rule ${grouped(row + 1)}`;
  byId("detail-rule").replaceChildren(premise, element("b", {}, " ⇒ "), consequence);
  byId("reading").textContent =
    `The consequence ${inSequence ? "follows" : "comes with"} the premise ${percent(ab / a)} ` +
    `of the time. Overall, its share is ${percent(b / data.total)}.`;
  byId("counts").textContent =
    `a = ${a} hold the premise, b = ${b} the consequence and ` +
    `ab = ${ab} both${inSequence ? ", in that order" : ""}, of n = ${data.total}.`;
  showContingency(counts);
  const defined = data.columns.filter((column) => column.definition);
  byId("working").replaceChildren(...defined.map((column) => working(column, row, counts)));
}
