// Finding items by the words of their names, whatever their case and accents.

// In a script that is written without spaces, each character counts as a word.
const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}]";
const WORD = new RegExp(`(?:(?!${UNSPACED})[\\p{L}\\p{N}]\\p{M}*)+|\\S\\p{M}*`, "gu");
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
const wordsOf = (text) =>
  [...text.matchAll(WORD)].map((word) => ({
    text: folded(word[0]),
    start: word.index,
    end: word.index + word[0].length,
  }));

let nameWords; // each item with its words, from the first search on
let matches = []; // for each thing searched for, a Map from item to [start, end] in its name

/** Where names have these words in a row. If `isBegun`, the last may be the start of a word. */
function phraseMatches(phrase, isBegun) {
  const last = phrase.length - 1;
  const fits = (word, at) =>
    isBegun && at === last
      ? word?.text.startsWith(phrase[at].text)
      : word?.text === phrase[at].text;
  const found = new Map();
  nameWords ??= Object.entries(data.labels).map(([item, name]) => [Number(item), wordsOf(name)]);
  for (const [item, words] of nameWords) {
    const first = words.findIndex((_, from) => phrase.every((_, at) => fits(words[from + at], at)));
    if (first >= 0) found.set(item, [words[first].start, words[first + last].end]);
  }
  return found;
}

/** Whole words win, so "ice" finds neither juice nor iceberg where there is ice cream. */
function termMatches(term) {
  const phrase = wordsOf(term);
  if (!phrase.length) return [];
  const found = [false, true].map((isBegun) => phraseMatches(phrase, isBegun)).find((m) => m.size);
  const parts = term.trim().split(/\s+/);
  return found || parts.length === 1 ? [found ?? new Map()] : parts.flatMap(termMatches);
}

/** For each thing that is searched for, the items that match it. */
function search(query) {
  matches = query.split(",").flatMap(termMatches);
  return matches.map((found) => [...found.keys()]);
}

/** The name, in pieces of text and marks. */
function markedName(item) {
  const name = data.labels[item];
  const spans = matches.map((found) => found.get(item)).filter(Boolean);
  const pieces = [];
  let done = 0;
  for (const [start, end] of spans.sort(([x], [y]) => x - y)) {
    if (start < done) continue;
    pieces.push(name.slice(done, start), element("mark", {}, name.slice(start, end)));
    done = end;
  }
  return [...pieces, name.slice(done)];
}
