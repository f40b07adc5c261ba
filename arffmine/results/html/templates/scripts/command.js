// The command that gives the filtered rows.

/** As `shell_line` quotes a word that has a space, and does not end in a backslash. */
function shellWord(word) {
  if (!data.command.forWindows) return `'${word.replaceAll("'", `'"'"'`)}'`;
  return /[$`]/.test(word) ? `'${word.replaceAll("'", "''")}'` : `"${word.replaceAll('"', '""')}"`;
}

function orderWords() {
  const { isCut, order } = data.command;
  if (isCut) return `${order} --top ${state.rows.length}`;
  if (!state.sortBy?.isMeasure) return order;
  const isWorstFirst = state.descending === state.sortBy.lowIsGood;
  return `--sort ${state.sortBy.name}${isWorstFirst ? " --reverse" : ""}`;
}

function showCommand(filters) {
  if (!data.command) return;
  const couldFindMore = isPart && filters.every(({ where }) => where);
  byId("again").hidden = !state.rows.length && !couldFindMore;
  // A bound that drops nothing may lie below the run's own, which a saved result would refuse.
  const needed = filters.filter(({ test }) => isPart || !everyRow.every(test));
  const tests = needed.map(({ where }) => where).join(", ");
  const words = [data.command.start, tests && `--where ${shellWord(tests)}`, orderWords()];
  byId("filter-command").textContent = [...words, data.command.end].filter(Boolean).join(" ");
}
