"""Weka's filters, under their class names."""

from contextlib import ExitStack
from functools import partial
from itertools import zip_longest
from typing import Any

from arffmine.cli.command import Command
from arffmine.cli.streams import StreamOptions
from arffmine.data.converted import Converted
from arffmine.errors import DataError, OptionError
from arffmine.filters.registry import FILTERS
from arffmine.io.arff.writer import arff_chunks
from arffmine.io.load import load_weka
from arffmine.io.text.guard import guarded, protect, reserve
from arffmine.io.text.output import PathName, open_output
from arffmine.keywords import takes
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.positions import attribute_index
from arffmine.options import Options, Settings, option
from arffmine.wording import some_of


class FilterClassOptions(Options):
    """Class"""

    lacks = ("-z", "-output-debug-info", "-do-not-check-capabilities")

    class_: str | None = option(
        "-c", None, "The class attribute: first, last, a position or a name.", metavar="ATTRIBUTE"
    )


class BatchOptions(Options):
    """Batch mode"""

    batch: bool = option("-b", False, "Also filter a second file, by what was learned from -i.")
    second_input: str | None = option(
        "-r", None, "The second file, such as a test set.", metavar="FILE"
    )
    second_output: str | None = option(
        "-s", None, "Write the second file here, not to standard output.", metavar="FILE"
    )

    def check(self) -> None:
        if self.batch and not self.second_input:
            raise OptionError("Batch mode (-b) needs a second file. Add -r FILE -s OUTPUT.")
        if not self.batch and (self.second_input or self.second_output):
            raise OptionError("-r and -s are for batch mode. Add -b.")


class Batch(Converted):
    """`data` and `second` are the two filtered tables. `save` writes both, or neither."""

    def __init__(self, data: Dataset, second: Dataset, decimals: int, path: str | None) -> None:
        super().__init__(data, partial(arff_chunks, data, decimals))
        self.second, self._decimals, self._second_path = second, decimals, path

    def save(self, path: PathName | None, format: str | None = None) -> None:
        jobs = [(path, self.data), (self._second_path, self.second)]
        with guarded(), ExitStack() as drafts:
            for name, role in self.files.items():
                protect(name, role)
            reserve(path, self._second_path)
            for target, table in sorted(jobs, key=lambda job: job[0] in (None, "-")):  # files first
                file = drafts.enter_context(open_output(target))
                file.writelines(arff_chunks(table, self._decimals))
                file.flush()  # a full disk must show before either file is in place


names = FILTERS.keys


def command(name: str) -> Command:
    kind = FILTERS[name]
    groups = (kind, StreamOptions, FilterClassOptions, BatchOptions)

    @takes(*groups)
    def run(*plain: str, **options: Any) -> Converted:
        settings = Settings(options, *groups)
        settings[kind].check_plain(plain)
        stream, batch = settings[StreamOptions], settings[BatchOptions]
        reserve(batch.second_output)
        data, named = stream.load(), settings[FilterClassOptions].class_
        class_index = None if named is None else attribute_index(named, data.names, weka=True)
        filtered, later, _ = settings[kind].train(data, class_index)
        if not batch.second_input:
            return Converted(filtered, partial(arff_chunks, filtered, stream.decimal))
        second = load_weka(batch.second_input, stream.encoding)
        _refuse_other_attributes(data, second)
        return Batch(filtered, later(second), stream.decimal, batch.second_output)

    example = f"{kind.example} -i data.arff -o filtered.arff".lstrip()
    both = f"{kind.example} -b -i train.arff -o train2.arff -r test.arff -s test2.arff".lstrip()
    return Command(run, kind.summary(), "", range(2), (example, both))


def _refuse_other_attributes(first: Dataset, second: Dataset) -> None:
    headers = (map(_declared, table.attributes) for table in (first, second))
    for number, (wanted, found) in enumerate(zip_longest(*headers), 1):
        if wanted != found:
            raise DataError(
                f"Attribute {number} is {_described(found)} here, but {_described(wanted)} in "
                f"{first.source}. Batch mode needs the same @attribute lines in both files.",
                source=second.source,
            )


def _declared(attribute: Attribute) -> Attribute:
    """What two files must agree on. Their strings and bags belong to their rows."""
    labels = attribute.labels if attribute.kind == "nominal" else ()
    nested = tuple(map(_declared, attribute.nested))
    return Attribute(attribute.name, attribute.kind, labels, nested=nested)


def _described(attribute: Attribute | None) -> str:
    if attribute is None:
        return "absent"
    return f"{attribute.name!r} ({some_of(attribute.labels) or attribute.kind})"
