"""The entry points that `comparison` still uses in place of the registry."""

from arffmine.results.result import Chunks
from arffmine.weka.associator import Run
from arffmine.weka.registry import associator


def model_text(run: Run) -> Chunks:
    return associator(run.options.weka_class).report(run)


def progress_text(run: Run) -> Chunks:
    return associator(run.options.weka_class).log(run)
