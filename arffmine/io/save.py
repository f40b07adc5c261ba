"""Any data to a file, whose extension gives the format."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from arffmine.errors import DataError, LimitError, OptionError, note
from arffmine.io.layouts import shapes
from arffmine.io.load import as_dataset
from arffmine.io.options import Layout
from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.io.text.output import PathName, descriptor_of, write_chunks
from arffmine.io.text.source import extension
from arffmine.model.dataset import Dataset, SparseCells
from arffmine.model.items import present_label
from arffmine.model.transactions import Data, Events, Transactions
from arffmine.options import Options, option

SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t", ".dat": "\t"}
EXTENSIONS = (".arff", *SEPARATORS, ".xlsx", ".parquet")
SPACED = (".dat", ".txt")  # baskets as FIMI has them, and sequences as SPMF does
MAX_WRITTEN_CELLS = 2_000_000_000


class WriteOptions(Options):
    """Writing"""

    to: Layout | None = option(None, None, "The layout to write. Default: the nearest that fits.")
    label: str | None = option(
        None, None, "The value that marks an item. Default: t in ARFF, and 1 elsewhere."
    )
    relation: str | None = option(
        None, None, "The relation's name in ARFF. Default: the input's.", metavar="NAME"
    )
    sparse: bool = option(None, False, "Write sparse ARFF. Weka's Apriori then needs -Z.")


def output_extension(path: PathName) -> str:
    """Standard output takes ARFF."""
    kind = extension(path) or (".arff" if path == "-" or descriptor_of(path) else "")
    is_packed_twice = kind in (".xlsx", ".parquet") and str(path).lower().endswith(".gz")
    if kind not in EXTENSIONS or is_packed_twice:
        raise OptionError(
            f"The name must end in one of {', '.join(EXTENSIONS)}; text may add .gz.",
            source=str(path),
        )
    return kind


def save(data: Data, path: PathName, options: WriteOptions) -> None:
    """The data must suit `options.to`: baskets for baskets, pairs and onehot; events for events."""
    kind = output_extension(path)
    if options.sparse and kind != ".arff":
        raise OptionError("--sparse is for ARFF. For a small file of baskets, use --to pairs.")
    if options.label is not None and options.label.strip() in ("", "?"):
        raise OptionError("--label needs a word such as t or 1, and ? means missing.")
    if kind == ".arff":
        _save_arff(data, path, options)
        return
    _refuse_what_only_arff_holds(data)
    if isinstance(data, Events) and kind in SPACED and options.to != "table":
        from arffmine.io.layouts.sheets import spmf_text

        write_chunks(spmf_text(data), path)
        note(f"{path}: SPMF's format keeps the order of elements, but no ids or times.")
    elif isinstance(data, Transactions) and options.to in (None, "baskets"):
        _save_rows(data, path, kind)
    else:
        _save_rows(_as_table(data, options), path, kind)


def _as_table(data: Data, options: WriteOptions) -> Dataset:
    if isinstance(data, Events):
        return shapes.event_table(data)
    if isinstance(data, Dataset):
        return shapes.relabelled(data, options.label) if options.label else data
    if options.to == "pairs":
        return shapes.pair_table(data)
    return shapes.flag_table(data, options.label or "1")


def _save_arff(data: Data, path: PathName, options: WriteOptions) -> None:
    from arffmine.io.arff.writer import arff_chunks

    if isinstance(data, Events) and options.to != "table":
        table = as_dataset(data)
    elif isinstance(data, Transactions) and options.to != "pairs":
        shape = shapes.flag_table if options.sparse else as_dataset
        table = shape(data, options.label or "t")
    else:
        table = _as_table(data, options)
        if options.sparse:
            table = shapes.with_absent_first(table)
        elif isinstance(table.cells, SparseCells) and (table.cells.fill < 0).any():
            table = replace(table, sparse_rows=None)  # Weka takes an omitted `{t}` for present
    if options.sparse:
        table = replace(table, sparse_rows=np.ones(len(table), bool))
    if options.relation is not None:
        table = replace(table, relation=options.relation)
    _check_size(table, is_sparse=table.sparse_rows is not None and bool(table.sparse_rows.all()))
    write_chunks(arff_chunks(table, None, blank_line=False), path)
    if options.sparse and all(present_label(a) == 1 for a in table.attributes):
        note("In Weka, give Apriori -Z, or it finds rules about absent items. FPGrowth needs none.")


def _save_rows(data: Dataset | Transactions, path: PathName, kind: str) -> None:
    from arffmine.io.layouts.sheets import basket_rows, delimited_text, table_rows

    rows: Iterator[DictionaryColumn]
    if isinstance(data, Dataset):
        _check_size(data, is_sparse=False)
        rows, separator = table_rows(data), SEPARATORS.get(kind, ",")
    else:
        rows, separator = (
            basket_rows(data, kind),
            " " if kind in SPACED else SEPARATORS.get(kind, ","),
        )
    if kind == ".parquet":
        from arffmine.io.grids.parquet import write_parquet

        write_parquet(data, path)
    elif kind == ".xlsx":
        from arffmine.io.grids.sheet_writer import write_sheet

        write_sheet(rows, path)
    else:
        write_chunks(delimited_text(rows, separator), path)


def _check_size(table: Dataset, *, is_sparse: bool) -> None:
    if not table.attributes:
        raise DataError("There are no items or attributes to write.", source=table.source)
    if not is_sparse and len(table) * len(table.attributes) > MAX_WRITTEN_CELLS:
        raise LimitError(
            f"{len(table):,} rows of {len(table.attributes):,} values are over "
            f"{MAX_WRITTEN_CELLS:,} cells. Use --sparse for ARFF, or --to baskets.",
            source=table.source,
        )


def _refuse_what_only_arff_holds(data: Data) -> None:
    rows = data.elements if isinstance(data, Events) else data
    if rows.weights is not None and (rows.weights != 1).any():
        raise DataError("Only ARFF can hold row weights. Write .arff.", source=rows.source)
    for attribute in rows.attributes if isinstance(rows, Dataset) else ():
        if attribute.kind == "relational":
            raise DataError(
                f"Only ARFF can hold the relational attribute {attribute.name!r}. "
                "Use --to events if it holds sequences, or --drop it.",
                source=rows.source,
            )
