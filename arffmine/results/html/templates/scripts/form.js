// The choices that the form of filters offers.

/** Each choice is a text and a value. Added one by one, thousands would take seconds. */
function offer(list, choices) {
  const options = new DocumentFragment();
  for (const [text, value] of choices) options.append(new Option(text, value));
  list.append(options);
}

const inOrder = (choices) => choices.sort(([x], [y]) => byName(x, y));

function fillSide(group) {
  const sides = sidesNamed(group.name);
  const held = sides.flatMap((side) => itemsOf(side.patterns.flat()));
  const items = [...new Set(isPart ? Object.keys(data.labels) : held)];
  offer(itemLists(group)[0], inOrder(items.map((item) => [data.labels[item], item])));
  const sizes = [...new Set(everyRow.map((row) => lengthOf(sides, row)))].sort((x, y) => x - y);
  const between = sizes.slice(1, -1);
  offer(byId(`size-${group.name}`), [
    ...sizes.map((size) => [counted(size, "items"), `= ${size}`]),
    ...between.map((size) => [`${size} or fewer`, `<= ${size}`]),
    ...between.map((size) => [`${size} or more`, `>= ${size}`]),
  ]);
}

function fillColumns() {
  for (const column of data.columns) {
    if (column.leads) {
      const choices = [...new Set(column.values)].map((at) => [column.texts?.[at] ?? `${at}`, at]);
      offer(byId(`is-${column.name}`), inOrder(choices));
    } else if (column.isTestable && !column.texts && !byId(`min-${column.name}`)) {
      byId("measure").append(new Option(caption(column.name), column.name));
    }
  }
}

/** A side has a list for each item that is chosen, and then an empty one for a further item. */
function keepOneEmptyList(group) {
  const lists = itemLists(group);
  const chosen = lists.map((list) => list.value).filter(Boolean);
  lists.forEach((list, at) =>
    at > chosen.length ? list.remove() : (list.value = chosen[at] ?? ""),
  );
  if (lists.length > chosen.length) return;
  const further = lists[0].cloneNode(true);
  further.removeAttribute("id");
  further.options[0].text = "and…";
  lists.at(-1).after(further);
}

function tidyForm() {
  sideGroups.forEach(keepOneEmptyList);
  byId("bound").disabled = byId("bound-sign").disabled = !anotherMeasure();
}

/** The other filters stay. */
function filterByItem(item) {
  const lists = itemLists(sideGroups.find((group) => group.name === "items"));
  lists.forEach((list, at) => (list.value = at ? "" : item));
  if (byId("sign-items")) byId("sign-items").value = "has";
  refresh();
  closeDetail();
  showTableTop();
}

function connectForm() {
  sideGroups.forEach(fillSide);
  fillColumns();
  byId("more").open = !matchMedia("(max-width: 640px)").matches;
  byId("measure").oninput = () => {
    byId("bound-sign").value = anotherMeasure()?.lowIsGood ? "<=" : ">=";
  };
  form.oninput = refresh;
  form.onsubmit = (event) => event.preventDefault();
  byId("clear").onclick = () => {
    form.reset();
    refresh();
    table.tHead.querySelector("button").focus(); // this button has just gone
  };
}
