// The form of filters. Each filter is a test of a row, and the same test as `--where` spells it.

const form = byId("filters");
const sideGroups = [...form.querySelectorAll("fieldset[name]")];
const itemLists = (group) => [...group.querySelectorAll("select.items")];
const sidesNamed = (name) => data.sides.filter((side) => name === "items" || name === side.name);
const lengthOf = (sides, row) => sides.reduce((sum, side) => sum + stepsOf(side, row).length, 0);
const anotherMeasure = () => columnNamed(byId("measure").value);

/** Numbers that differ only by rounding are equal. */
function compared(value, sign, bound) {
  if (value === bound || Math.abs(value - bound) < 4 * Number.EPSILON * Math.abs(bound))
    return true;
  return sign === ">=" ? value > bound : sign === "<=" && value < bound;
}

function numberFilter(name, valueOf, sign, bound) {
  return { where: `${name} ${sign} ${bound}`, test: (row) => compared(valueOf(row), sign, bound) };
}

function holdingAny(sides, items) {
  const wanted = new Set(items);
  const holds = sides.map((side) =>
    side.patterns.map((steps) => steps.some((s) => wanted.has(s >> 1))),
  );
  return (row) => sides.some((side, at) => holds[at][side.which[row]]);
}

function itemFilter(name, sign, items) {
  const sides = sidesNamed(name);
  const choices = sign === "has any" ? [items] : items.map((item) => [item]);
  const tests = choices.map((oneOf) => holdingAny(sides, oneOf));
  if (sign === "=") tests.push((row) => lengthOf(sides, row) === items.length);
  const where = `${name} ${sign} ${braced(items.map(spelled))}`;
  return { where, test: (row) => tests.every((test) => test(row)) };
}

function* sideFilters(group) {
  const chosen = itemLists(group).filter((list) => list.value);
  const items = [...new Set(chosen.map((list) => Number(list.value)))];
  if (items.length) yield itemFilter(group.name, byId(`sign-${group.name}`)?.value ?? "has", items);
  const [sign, size] = byId(`size-${group.name}`).value.split(" ");
  const sides = sidesNamed(group.name);
  const name = group.name === "items" ? "length" : `${group.name}_length`;
  if (size) yield numberFilter(name, (row) => lengthOf(sides, row), sign, Number(size));
}

function* columnFilters() {
  const bounded = ({ name, values }, sign, input) =>
    input.value ? [numberFilter(name, (row) => values[row], sign, Number(input.value))] : [];
  for (const input of form.querySelectorAll("[data-least]")) {
    yield* bounded(columnNamed(input.dataset.least), ">=", input);
  }
  if (anotherMeasure()) yield* bounded(anotherMeasure(), byId("bound-sign").value, byId("bound"));
  for (const { name, values, texts, spelled } of data.columns.filter((column) => column.leads)) {
    const chosen = byId(`is-${name}`).value;
    const where = `${name} = {${texts ? spelled[chosen] : chosen}}`;
    if (chosen) yield { where, test: (row) => values[row] === Number(chosen) };
  }
}

function filters() {
  const searched = search(byId("search").value).map((items) => ({
    ...itemFilter("items", items.length === 1 ? "has" : "has any", items),
    ...(items.length ? {} : { where: null }), // no command can ask for an item that is not there
  }));
  return [
    ...searched,
    ...sideGroups.flatMap((group) => [...sideFilters(group)]),
    ...columnFilters(),
  ];
}
