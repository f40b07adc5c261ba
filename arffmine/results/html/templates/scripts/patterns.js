// Patterns as elements and as text.
// A pattern is a list of steps: twice the item, plus one unless it opens a new element.

const LONGEST_UNBROKEN = 20; // characters. A longer name may break inside a word
const stepsOf = (side, row) => side.patterns[side.which[row]];
const itemsOf = (steps) => steps.map((step) => step >> 1);
const spelled = (item) => data.spelled[item] ?? data.labels[item];
const braced = (names) => `{${names.join(", ")}}`;

/** The items of each element. An itemset has one. */
function elementsOf(side, row) {
  const elements = [[]];
  stepsOf(side, row).forEach((step, at) => {
    if (at && step % 2 === 0) elements.push([]);
    elements.at(-1).push(step >> 1);
  });
  return elements;
}

/** `{bread, milk}` or `<{30}{40,70}>`, as the command writes them. */
function notation(side, row) {
  const elements = elementsOf(side, row).map((items) => items.map(spelled));
  if (!data.inSequence) return braced(elements[0]);
  return `<${elements.map((names) => `{${names.join(",")}}`).join("")}>`;
}

/** Punctuation that takes no room, but keeps the items apart when they are copied. */
const unseen = (text) => element("span", { className: "unseen" }, text);

function chip(item) {
  const made = element("bdi", { className: "item" }, ...markedName(item));
  made.dataset.item = item;
  made.classList.toggle("long", data.labels[item].length > LONGEST_UNBROKEN);
  return data.spelled[item] ? [unseen('"'), made, unseen('"')] : [made];
}

function chips(side, row) {
  const comma = data.inSequence ? "," : ", ";
  const groups = elementsOf(side, row).map((items) => {
    const inside = items.flatMap((item, at) => [unseen(at ? comma : "{"), ...chip(item)]);
    return element("span", { className: "group" }, ...inside, unseen(items.length ? "}" : "{}"));
  });
  if (!data.inSequence) return element("span", { className: side.name }, ...groups);
  return element(
    "span",
    { className: `${side.name} ordered` },
    unseen("<"),
    ...groups,
    unseen(">"),
  );
}
