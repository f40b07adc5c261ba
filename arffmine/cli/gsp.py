"""GeneralizedSequentialPatterns, by Weka's class name and as `gsp`."""

from typing import Any

from arffmine.cli.command import Command, OutputOptions
from arffmine.cli.weka import TrainingOptions
from arffmine.options import Settings
from arffmine.weka.gsp import GROUPS, RESULT_GROUPS, GspResult, gsp, mined
from arffmine.weka.miners.gsp import WEKA_CLASS, GspOptions

CLASS_GROUPS = (TrainingOptions, GspOptions, *RESULT_GROUPS)


def _by_class_name(**keywords: Any) -> GspResult:
    settings = Settings(keywords, *CLASS_GROUPS)
    return mined(settings[TrainingOptions].load(), settings, [WEKA_CLASS, *settings.words()])


COMMANDS = {
    WEKA_CLASS: Command(
        _by_class_name,
        "-t FILE",
        range(1),
        (*CLASS_GROUPS, OutputOptions),
        (
            f"arffmine {WEKA_CLASS} -t data.arff -S 0.6",
            f"arffmine {WEKA_CLASS} -t data.arff -F 0,2",
        ),
    ),
    "gsp": Command(
        gsp,
        "FILE",
        range(1, 2),
        (*GROUPS, OutputOptions),
        (
            "arffmine gsp data.arff --min-support 0.6 --id-index customer",
            "arffmine gsp visits.csv --id customer --time day --min-support 0.4 --format csv",
        ),
    ),
}
