"""The classifier."""

from arffmine.classifier.classify import GROUPS, classify
from arffmine.cli.command import Command, OutputOptions

COMMANDS = {
    "classify": Command(
        classify,
        "[FILE]",
        range(2),
        (*GROUPS, OutputOptions),
        (
            "arffmine classify train.arff --class play --folds 10",
            "arffmine classify train.arff --test test.arff --save model.json",
            "arffmine classify new.csv --model model.json --predictions predicted.csv",
        ),
    )
}
