"""The one line that says how a file was understood."""

from collections.abc import Sequence
from unicodedata import normalize

from arffmine.io.grids.grid import Grid
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.titles import word_for
from arffmine.model.dataset import Dataset
from arffmine.model.transactions import Data, Events, Transactions
from arffmine.wording import counted, shell_line, some_of

ARE_CODES = "The items are codes. If another file has their names, give it with --names."
NO_BREAK = "Some cells hold a no-break space (U+00A0), which separates nothing here."


def summary(grid: Grid, plan: Plan, data: Data) -> str:
    def named(role: str, columns: Sequence[int]) -> list[str]:
        if not columns or not plan.has_header:
            return [f"{role} in column {index + 1}" for index in columns[:2]]
        return [f"{role} {some_of([plan.names[index] for index in columns])}"]

    how = [] if not grid.separator else ["header" if plan.has_header else "no header"]
    how += named("id", plan.id) + named("time", plan.times)
    if plan.layout in ("pairs", "events") and not plan.by_line:
        how += named("item", plan.items)
    if plan.item_separator and len(plan.item_separator) == 1:
        how.append(f"items split at {plan.item_separator!r}")
    if plan.present or plan.counts:
        how.append(f"{plan.present!r} is present" if plan.present else "above 0 is present")
    if plan.layout == "events" and not plan.times:
        how.append("a sequence a line" if plan.by_line else "in row order")
    used = {*plan.id, *plan.times, *plan.items}
    grid.skip_columns([name for index, name in enumerate(plan.names) if index not in used])
    grid.skip(grid.blank_rows, "blank rows")
    layout = plan.layout + f" ({', '.join(how)})" * bool(how)
    sentences = [
        f"{grid.source}: Read as {layout}: {counted(grid.row_count, 'rows')}, {_contents(data)}.",
        *([f"Skipped {'; '.join(grid.skipped)}."] if grid.skipped else []),
        *grid.remarks[:4],
        *_hints(plan, data)[:1],
        *_near_twins(data),
        *[NO_BREAK] * (grid.separator == " " and any("\xa0" in c for c in plan.sample.counts)),
    ]
    return " ".join(sentences)


def _hints(plan: Plan, data: Data) -> list[str]:
    fields = [plan.sample.fields[index] for index in plan.items]
    if plan.layout == "pairs" and fields[0].named("coded") and isinstance(data, Transactions):
        return [ARE_CODES] * all(map(str.isdigit, data.labels[:9]))
    ids = (word_for(plan, f.index) for f in fields if f.is_unique and f.named("key"))
    return [
        f"To leave out the id, use {shell_line(['--id', name])}."
        for name in ids
        if plan.layout == "table"
    ]


def _contents(data: Data) -> str:
    if isinstance(data, Dataset):
        numeric = sum(attribute.is_number for attribute in data.attributes)
        return f"{counted(len(data.attributes), 'attributes')} ({numeric:,} numeric)"
    if isinstance(data, Events):
        sizes = counted(len(data), "sequences"), counted(len(data.elements), "elements")
        return ", ".join([*sizes, counted(len(data.elements.labels), "items")])
    empty = int((data.baskets.lengths == 0).sum())
    baskets = counted(len(data), "baskets") + f" ({empty:,} with no items)" * bool(empty)
    return f"{baskets}, {counted(len(data.labels), 'items')}"


def _near_twins(data: Data) -> list[str]:
    """`milk.` and `milk` stay two items, as merging them could lose a label; so say so."""
    groups: list[Sequence[str]]
    if isinstance(data, Dataset):
        groups = [a.labels for a in data.attributes if len(a.labels) < 10_000]
    else:
        groups = [(data if isinstance(data, Transactions) else data.elements).labels]
    for labels in (labels for labels in groups if not "".join(labels).isdigit()):
        seen: dict[str, str] = {}
        for label in labels:
            twin = seen.setdefault(normalize("NFKC", label).casefold().rstrip("."), label)
            if twin != label:
                return [f"{twin!r:.40} and {label!r:.40} differ in spelling, so are kept apart."]
    return []
