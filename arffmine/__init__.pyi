# Written by tests/stub.py from the declared options. Change those, and run it again.
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal

from arffmine.classifier.result import Classification
from arffmine.cli.main import run
from arffmine.comparison.result import ComparisonResult, Mark
from arffmine.correlation.correlate import Correlation
from arffmine.data.check import Check
from arffmine.errors import (
    AmbiguityError,
    ArffmineError,
    DataError,
    LimitError,
    OptionError,
    Reading,
)
from arffmine.mining.applying.mined import Mined, read_result
from arffmine.mining.applying.recommendations import Recommendation, Recommendations
from arffmine.mining.steps.record import Steps
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.itemsets import Itemset
from arffmine.model.rules import Rule
from arffmine.model.sequences import SequencePattern, SequenceRule
from arffmine.model.transactions import Events, Transactions
from arffmine.results.patterns import Patterns
from arffmine.results.result import Result
from arffmine.weka.result import WekaResult

__version__: str
__all__ = [
    "AmbiguityError",
    "ArffmineError",
    "Attribute",
    "Check",
    "Classification",
    "ComparisonResult",
    "Correlation",
    "DataError",
    "Dataset",
    "Events",
    "Itemset",
    "LimitError",
    "Mark",
    "Mined",
    "OptionError",
    "Patterns",
    "Reading",
    "Recommendation",
    "Recommendations",
    "Result",
    "Rule",
    "SequencePattern",
    "SequenceRule",
    "Steps",
    "Transactions",
    "WekaResult",
    "apriori",
    "check",
    "classify",
    "compare",
    "convert",
    "correlate",
    "fpgrowth",
    "gsp",
    "hotspot",
    "itemsets",
    "predictive",
    "read",
    "read_report",
    "read_result",
    "recommend",
    "rules",
    "run",
    "sequences",
    "tertius",
    "to_liac",
    "write",
]

def apriori(
    data: Any,
    *,
    num_rules: int | None = 10,
    metric: str | int | None = "confidence",
    min_metric: float | None = None,
    delta: float | None = 0.05,
    max_support: float | None = 1.0,
    min_support: float | None = 0.1,
    car: bool | None = False,
    class_index: str | int | None = "last",
    significance: float | None = -1.0,
    show_itemsets: bool | None = False,
    remove_missing: bool | None = False,
    verbose: bool | None = False,
    zero_as_missing: bool | None = False,
    delimiters: str | int | None = "",
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    scheduler: str | int | None = None,
    explorer: bool | None = False,
    measures: str | int | Iterable[str | int] | None = (),
    max_memory: str | float | None = None,
) -> WekaResult[Rule]:
    """Weka's Apriori.

    Keywords:
        num_rules: How many rules to report. Default: 10.
        metric: Rank by 0 confidence, 1 lift, 2 leverage or 3 conviction; the number or the
            name. Default: confidence.
        min_metric: Minimum value of the metric. Default: 0.9; but in Apriori 1.1 for lift and
            conviction, and 0.1 for leverage.
        delta: How far the support falls in each cycle. Default: 0.05.
        max_support: Leave out rules with more support. Default: 1.0.
        min_support: The lowest support to try. Default: 0.1.
        car: Mine only rules that predict the class.
        class_index: The class for -A: a position from 1, first, last or a name. Default: last.
        significance: Keep rules whose chi-square test has a p-value up to this; -1 for no test.
            Default: -1.0.
        show_itemsets: List the frequent itemsets too.
        remove_missing: Drop attributes that are missing in every row.
        verbose: Print the report of every cycle.
        zero_as_missing: Make no item of each attribute's first label.
        delimiters: Print rules as rows: x between fields, y between items.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        scheduler: Count on the Dask cluster at this address. `local` starts one on this
            machine.
        explorer: Add the 'Run information' header of Weka's Explorer.
        measures: More measures to report, with commas, or all. For rules: support, coverage,
            confidence, confidence_low, lift, leverage, conviction, weka_conviction, chi_square,
            chi_square_p, fisher_p, all_confidence, max_confidence, cosine, kulczynski,
            imbalance_ratio, jaccard, phi, odds_ratio, odds_ratio_low, odds_ratio_high,
            relative_risk, relative_risk_low, relative_risk_high, certainty, zhang, improvement,
            fisher_p_bonferroni, fisher_p_bh, productive_p.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def check(
    data: Any,
    *,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
) -> Check:
    """Summarise a file, list every fault in it, and say whether Weka and liac-arff read it.

    Keywords:
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
    """

def classify(
    data: Any = None,
    *,
    test: Any = None,
    class_: str | int | None = None,
    drop: str | int | Iterable[str | int] | None = (),
    folds: int | None = None,
    seed: int | None = 1,
    model: str | PathLike[str] | None = None,
    save: str | PathLike[str] | None = None,
    predictions: str | PathLike[str] | None = None,
    min_support: str | float | None = None,
    min_count: int | None = None,
    method: Literal["pruned", "cba", "vote"] | None = "pruned",
    per_class: bool | None = False,
    min_confidence: str | float | None = 0.5,
    max_length: int | None = None,
    steps: bool | None = False,
    step_limit: int | None = 200,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    max_memory: str | float | None = None,
) -> Classification:
    """Train on `data`, or with `model=`, apply a saved model to it. `test` is data too.

    Keywords:
        class_: The attribute to predict, by name or position. Default: the last.
        drop: Leave out these attributes.
        test: Evaluate on this file.
        folds: Evaluate by stratified cross-validation.
        seed: Decides which rows go in which fold. Default: 1.
        model: Use this saved model, and train none.
        save: Save the model as JSON.
        predictions: Write each row's prediction, with the rule that fired, as CSV.
        min_support: Minimum support, as a fraction or a percentage: 0.05 or 5%.
        min_count: Minimum support count: a number of baskets.
        method: CBA without the rules that may be chance, plain CBA, or a vote of rules.
            Default: pruned.
        per_class: Take --min-support as a share of each class, so that a rare class gets rules.
        min_confidence: The least confidence of a rule. Default: 0.5.
        max_length: Most conditions in a rule. Default: what gives at most 200,000 candidates.
        steps: Show each step: the candidates, their counts, what is kept.
        step_limit: A step with more lines than this shows only its totals. Default: 200.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def compare(
    saved: Any,
    against: Any = None,
    flags: str | Sequence[str] = (),
    *,
    miner: str | int | None = None,
    filter: str | int | Iterable[str | int] | None = (),
    live: bool | None = False,
    weka_jar: str | PathLike[str] | None = None,
    time_limit: float | None = 600.0,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    max_memory: str | float | None = None,
    **options: Any,
) -> ComparisonResult:
    """Compare a report, a list of them or a folder, with data or with another report.

    A report is a path, an open file, its text, or any result, saved or not. The options that
            the
    run should have had are Weka's `flags`, or keywords. With `live=True`, `saved` is a Weka
    command, which both programs run.

    Keywords:
        miner: The miner that the exercise asked for, such as apriori. Default: any.
        filter: A filter that the exercise asked for: "Discretize -B 3 -F". May be repeated.
        live: Run the Weka command after -- in Weka and in arffmine.
        weka_jar: Weka's jar, folder or class path. Default: WEKA_JAR, CLASSPATH or the usual
            folders.
        time_limit: Stop either live run after this long. Default: 600.0.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def convert(
    source: Any,
    path: str | PathLike[str] = "-",
    *,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    to: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    label: str | int | None = None,
    relation: str | int | None = None,
    sparse: bool | None = False,
) -> None:
    """Read and then write. `layout` is the input's, unless that is ARFF and the output is not.

    A report that Weka printed gives its rules, as a result in the format of the extension.

    Keywords:
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        to: The layout to write. Default: the nearest that fits.
        label: The value that marks an item. Default: t in ARFF, and 1 elsewhere.
        relation: The relation's name in ARFF. Default: the input's.
        sparse: Write sparse ARFF. Weka's Apriori then needs -Z.
    """

def correlate(
    data: Any = None,
    *names: Any,
    counts: Any = None,
    alpha: float | None = 0.05,
    all_pairs: bool | None = False,
    min_support: str | float | None = None,
    min_count: int | None = None,
    where: str | int | Iterable[str | int] | None = (),
    min_lift: float | None = None,
    sort: str | int | Iterable[str | int] | None = (),
    reverse: bool | None = False,
    top: int | None = None,
    measures: str | int | Iterable[str | int] | None = (),
    absent_items: bool | None = False,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    max_memory: str | float | None = None,
) -> Any:
    """Test two items, itemsets or attributes of `data`, or a table of `counts`, for independence.

    With `all_pairs=True`, rank every pair instead.

    Keywords:
        counts: Counts in place of a file: four in row order, or rows with / between them.
        alpha: The significance level. Default: 0.05.
        all_pairs: Rank every pair of items, or of a table's attributes.
        min_support: Minimum support, as a fraction or a percentage: 0.05 or 5%.
        min_count: Minimum support count: a number of baskets.
        where: Keep what passes, such as "lift > 1.2, premise_length <= 2, consequence has
            {milk}".
        min_lift: Short for --where "lift >= X".
        sort: Sort by these measures, best first. Default: count, or confidence for rules.
        reverse: Sort worst first.
        top: Keep the best N. If you give no support, the highest that gives N patterns is used
            (then 20 by default).
        measures: More measures to report, with commas, or all. For rules: support, coverage,
            confidence, confidence_low, lift, leverage, conviction, weka_conviction, chi_square,
            chi_square_p, fisher_p, all_confidence, max_confidence, cosine, kulczynski,
            imbalance_ratio, jaccard, phi, odds_ratio, odds_ratio_low, odds_ratio_high,
            relative_risk, relative_risk_low, relative_risk_high, certainty, zhang, improvement,
            fisher_p_bonferroni, fisher_p_bh, productive_p.
        absent_items: In basket data, make an item of each absence too, such as milk=no.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins a numeric column gets. Default: 3, of equal frequency; but 10 for
            the columns that --discretize names.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def fpgrowth(
    data: Any,
    *,
    num_rules: int | None = 10,
    metric: str | int | None = "confidence",
    min_metric: float | None = None,
    delta: float | None = 0.05,
    max_support: float | None = 1.0,
    min_support: float | None = 0.1,
    positive_index: int | None = 2,
    max_items: int | None = -1,
    find_all: bool | None = False,
    transactions_with: str | int | Iterable[str | int] | None = "",
    rules_with: str | int | Iterable[str | int] | None = "",
    use_or: bool | None = False,
    disk: bool | None = False,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    scheduler: str | int | None = None,
    explorer: bool | None = False,
    measures: str | int | Iterable[str | int] | None = (),
    max_memory: str | float | None = None,
) -> WekaResult[Rule]:
    """Weka's FPGrowth.

    Keywords:
        num_rules: How many rules to report. Default: 10.
        metric: Rank by 0 confidence, 1 lift, 2 leverage or 3 conviction; the number or the
            name. Default: confidence.
        min_metric: Minimum value of the metric. Default: 0.9; but in Apriori 1.1 for lift and
            conviction, and 0.1 for leverage.
        delta: How far the support falls in each cycle. Default: 0.05.
        max_support: Leave out rules with more support. Default: 1.0.
        min_support: The lowest support to try. Default: 0.1.
        positive_index: Which of an attribute's two labels is the item. Default: 2.
        max_items: Maximum number of items in a rule; -1 for any number. Default: -1.
        find_all: Report every rule at the support -M, not the top N.
        transactions_with: Mine only the rows with these items.
        rules_with: Keep only the rules with these items.
        use_or: In -transactions and -rules, one item is enough.
        disk: Leave out the Evaluation frame, as Weka's -disk does.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        scheduler: Count on the Dask cluster at this address. `local` starts one on this
            machine.
        explorer: Add the 'Run information' header of Weka's Explorer.
        measures: More measures to report, with commas, or all. For rules: support, coverage,
            confidence, confidence_low, lift, leverage, conviction, weka_conviction, chi_square,
            chi_square_p, fisher_p, all_confidence, max_confidence, cosine, kulczynski,
            imbalance_ratio, jaccard, phi, odds_ratio, odds_ratio_low, odds_ratio_high,
            relative_risk, relative_risk_low, relative_risk_high, certainty, zhang, improvement,
            fisher_p_bonferroni, fisher_p_bh, productive_p.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def gsp(
    data: Any,
    *,
    min_support: float | None = 0.9,
    id_index: str | int | None = "first",
    filter_attributes: str | int | Iterable[str | int] | None = "-1",
    debug: bool | None = False,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    explorer: bool | None = False,
    max_memory: str | float | None = None,
) -> WekaResult[SequencePattern]:
    """Weka's GSP.

    Keywords:
        min_support: Minimum support, as a fraction of the sequences. Default: 0.9.
        id_index: The sequence id: a position from 0, or a name. Default: first.
        filter_attributes: Show only patterns with these attributes in every element: names, or
            positions from 0 that skip the id. Default: -1.
        debug: Print a line for each cycle.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        explorer: Add the 'Run information' header of Weka's Explorer.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def hotspot(
    data: Any,
    *,
    target: str | int | None = "last",
    target_value: str | int | None = "first",
    minimize: bool | None = False,
    min_support: float | None = 0.33,
    max_branching: int | None = 2,
    max_length: int | None = 3,
    min_improvement: float | None = 0.01,
    as_rules: bool | None = False,
    zero_as_missing: bool | None = False,
    sum: bool | None = False,
    direct: bool | None = False,
    heuristic: bool | None = False,
    force: bool | None = False,
    debug: bool | None = False,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    explorer: bool | None = False,
    measures: str | int | Iterable[str | int] | None = (),
    max_memory: str | float | None = None,
) -> WekaResult[Any]:
    """Weka's HotSpot.

    Keywords:
        target: The target: first, last, a position from 1, or a part of its name. Default:
            last.
        target_value: The label of a nominal target: first, last, a position from 1, or the
            label. Default: first.
        minimize: Look for a low target, not a high one.
        min_support: Minimum segment size: a fraction of the rows, or a count if 1 or more. For
            a nominal target, only rows with the label count. Default: 0.33.
        max_branching: The most tests under each test. Default: 2.
        max_length: The most tests in a rule; -1 for any number. Default: 3.
        min_improvement: By what share a test must improve on the one above it. Default: 0.01.
        as_rules: Print rules, not a tree.
        zero_as_missing: Make no test of each attribute's first label.
        sum: Judge a numeric target by its sum over the expected sum.
        direct: Judge a numeric target by its sum itself.
        heuristic: With sums, work out -S from the square root of the rows.
        force: Where no test is found, apply -S to that segment alone.
        debug: Also print how many repeated rules were skipped.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        explorer: Add the 'Run information' header of Weka's Explorer.
        measures: More measures to report, with commas, or all. For rules: support, coverage,
            confidence, confidence_low, lift, leverage, conviction, weka_conviction, chi_square,
            chi_square_p, fisher_p, all_confidence, max_confidence, cosine, kulczynski,
            imbalance_ratio, jaccard, phi, odds_ratio, odds_ratio_low, odds_ratio_high,
            relative_risk, relative_risk_low, relative_risk_high, certainty, zhang, improvement,
            fisher_p_bonferroni, fisher_p_bh, productive_p.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def itemsets(
    data: Any,
    *,
    min_support: str | float | None = None,
    min_count: int | None = None,
    min_length: int | None = 1,
    max_length: int | None = None,
    closed: bool | None = False,
    maximal: bool | None = False,
    include: str | int | Iterable[str | int] | None = (),
    exclude: str | int | Iterable[str | int] | None = (),
    where: str | int | Iterable[str | int] | None = (),
    min_lift: float | None = None,
    sort: str | int | Iterable[str | int] | None = (),
    reverse: bool | None = False,
    top: int | None = None,
    measures: str | int | Iterable[str | int] | None = (),
    steps: bool | None = False,
    step_limit: int | None = 200,
    fp_tree: bool | None = False,
    test: Any = None,
    supporting: bool | None = False,
    hierarchy: Any = None,
    level_support: str | float | Iterable[str | float] | None = (),
    cross_level: bool | None = False,
    absent_items: bool | None = False,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    scheduler: str | int | None = None,
    max_memory: str | float | None = None,
) -> Mined[Itemset]:
    """The itemsets that reach `min_support` or `min_count`; with neither, the most frequent.

    `data` is a path or several, a table, baskets, or an earlier result to filter.

    Keywords:
        min_support: Minimum support, as a fraction or a percentage: 0.05 or 5%.
        min_count: Minimum support count: a number of baskets.
        min_length: Minimum number of items, over both sides of a rule. Default: 1.
        max_length: Maximum number of items.
        closed: Only closed patterns: no larger pattern has the same count.
        maximal: Only maximal patterns: no larger pattern is frequent.
        include: Only patterns that have all these items.
        exclude: Mine without these items.
        where: Keep what passes, such as "lift > 1.2, premise_length <= 2, consequence has
            {milk}".
        min_lift: Short for --where "lift >= X".
        sort: Sort by these measures, best first. Default: count, or confidence for rules.
        reverse: Sort worst first.
        top: Keep the best N. If you give no support, the highest that gives N patterns is used
            (then 20 by default).
        measures: More measures to report, with commas, or all. For rules: support, coverage,
            confidence, confidence_low, lift, leverage, conviction, weka_conviction, chi_square,
            chi_square_p, fisher_p, all_confidence, max_confidence, cosine, kulczynski,
            imbalance_ratio, jaccard, phi, odds_ratio, odds_ratio_low, odds_ratio_high,
            relative_risk, relative_risk_low, relative_risk_high, certainty, zhang, improvement,
            fisher_p_bonferroni, fisher_p_bh, productive_p.
        steps: Show each step: the candidates, their counts, what is kept.
        step_limit: A step with more lines than this shows only its totals. Default: 200.
        fp_tree: Show the FP-tree, and how FP-growth mines it.
        test: Count every pattern again in this other data.
        supporting: List the ids, or else the row numbers, that hold each pattern.
        hierarchy: The items' categories: child,parent rows, or a path a row.
        level_support: A support for each level from the top, such as 0.05,0.03. The last value
            is used for all lower levels.
        cross_level: Also mix items of different levels in one pattern.
        absent_items: In basket data, make an item of each absence too, such as milk=no.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins a numeric column gets. Default: 3, of equal frequency; but 10 for
            the columns that --discretize names.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        scheduler: Count on the Dask cluster at this address. `local` starts one on this
            machine.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def predictive(
    data: Any,
    *,
    car: bool | None = False,
    class_index: str | int | None = "last",
    num_rules: int | None = 2147483642,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    explorer: bool | None = False,
    measures: str | int | Iterable[str | int] | None = (),
    max_memory: str | float | None = None,
) -> WekaResult[Rule]:
    """Weka's PredictiveApriori.

    Keywords:
        car: Mine only rules that predict the class.
        class_index: The class for -A: a position from 1, first, last or a name. Default: last.
        num_rules: How many rules to report. Weka's Explorer asks for 100, and its command for
            all. Default: all.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        explorer: Add the 'Run information' header of Weka's Explorer.
        measures: More measures to report, with commas, or all. For rules: support, coverage,
            confidence, confidence_low, lift, leverage, conviction, weka_conviction, chi_square,
            chi_square_p, fisher_p, all_confidence, max_confidence, cosine, kulczynski,
            imbalance_ratio, jaccard, phi, odds_ratio, odds_ratio_low, odds_ratio_high,
            relative_risk, relative_risk_low, relative_risk_high, certainty, zhang, improvement,
            fisher_p_bonferroni, fisher_p_bh, productive_p.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def read(
    source: Any,
    *,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
) -> Any:
    """Read a file, a DataFrame, lists of baskets, a sparse matrix or liac-arff's dictionary.

    A table gives a `Dataset`, baskets in any layout give `Transactions`, and events give
    sequences.

    Keywords:
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
    """

def read_report(
    source: Any,
    data: Any = None,
    *,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
) -> Mined:
    """The patterns in a report that Weka printed, as a result like any other.

    `data` settles where one item ends and the next begins, and makes every measure exact.

    Keywords:
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
    """

def recommend(
    data: Any,
    *,
    basket: str | int | Iterable[str | int] | None = (),
    baskets: Any = None,
    top: int | None = 5,
    sort: str | int | Iterable[str | int] | None = (),
    min_confidence: str | float | None = None,
    max_length: int | None = None,
    min_support: str | float | None = None,
    min_count: int | None = None,
    hierarchy: Any = None,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    max_memory: str | float | None = None,
) -> Recommendations:
    """The best items that a basket lacks, each with the rule behind it.

    `data` is a result with rules, saved or not, or data from which to mine them.

    Keywords:
        basket: The items in one basket.
        baskets: Recommend for each basket in this file.
        top: How many items to offer each basket. Default: 5.
        sort: Rank the rules by these measures. Default: confidence_low.
        min_confidence: Minimum confidence. Default from data: 0.01.
        max_length: Maximum number of items in a rule. Default from data: 3.
        min_support: Minimum support, as a fraction or a percentage: 0.05 or 5%.
        min_count: Minimum support count: a number of baskets.
        hierarchy: The items' categories: child,parent rows, or a path a row.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def rules(
    data: Any,
    *,
    total: int | None = None,
    min_support: str | float | None = None,
    min_count: int | None = None,
    min_confidence: str | float | None = None,
    max_consequent: int | None = None,
    lhs: str | int | Iterable[str | int] | None = (),
    rhs: str | int | Iterable[str | int] | None = (),
    non_redundant: bool | None = False,
    productive: bool | None = False,
    min_length: int | None = 1,
    max_length: int | None = None,
    closed: bool | None = False,
    maximal: bool | None = False,
    include: str | int | Iterable[str | int] | None = (),
    exclude: str | int | Iterable[str | int] | None = (),
    where: str | int | Iterable[str | int] | None = (),
    min_lift: float | None = None,
    sort: str | int | Iterable[str | int] | None = (),
    reverse: bool | None = False,
    top: int | None = None,
    measures: str | int | Iterable[str | int] | None = (),
    steps: bool | None = False,
    step_limit: int | None = 200,
    fp_tree: bool | None = False,
    test: Any = None,
    supporting: bool | None = False,
    hierarchy: Any = None,
    level_support: str | float | Iterable[str | float] | None = (),
    cross_level: bool | None = False,
    absent_items: bool | None = False,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    scheduler: str | int | None = None,
    max_memory: str | float | None = None,
    by: str | int | None = None,
) -> Mined[Rule]:
    """The rules that reach `min_confidence`, and `min_support` or `min_count`.

    `data` is a path or several, a table, baskets, frequent itemsets, or the rules to filter: an
    earlier result, or a report that Weka printed. With mlxtend's frame of itemsets, `total` is
            the
    number of baskets behind it.

    Keywords:
        min_support: Minimum support, as a fraction or a percentage: 0.05 or 5%.
        min_count: Minimum support count: a number of baskets.
        min_confidence: Minimum confidence. Default: 0.5.
        max_consequent: Maximum number of items on the right.
        lhs: Only these items, or attributes, may be on the left.
        rhs: Only these items, or attributes, may be on the right.
        non_redundant: Drop a rule if one with fewer items on the left is at least as confident.
        productive: Keep a rule only if each item on the left raises the confidence
            significantly.
        min_length: Minimum number of items, over both sides of a rule. Default: 1.
        max_length: Maximum number of items.
        closed: Only closed patterns: no larger pattern has the same count.
        maximal: Only maximal patterns: no larger pattern is frequent.
        include: Only patterns that have all these items.
        exclude: Mine without these items.
        where: Keep what passes, such as "lift > 1.2, premise_length <= 2, consequence has
            {milk}".
        min_lift: Short for --where "lift >= X".
        sort: Sort by these measures, best first. Default: count, or confidence for rules.
        reverse: Sort worst first.
        top: Keep the best N. If you give no support, the highest that gives N patterns is used
            (then 20 by default).
        measures: More measures to report, with commas, or all. For rules: support, coverage,
            confidence, confidence_low, lift, leverage, conviction, weka_conviction, chi_square,
            chi_square_p, fisher_p, all_confidence, max_confidence, cosine, kulczynski,
            imbalance_ratio, jaccard, phi, odds_ratio, odds_ratio_low, odds_ratio_high,
            relative_risk, relative_risk_low, relative_risk_high, certainty, zhang, improvement,
            fisher_p_bonferroni, fisher_p_bh, productive_p.
        steps: Show each step: the candidates, their counts, what is kept.
        step_limit: A step with more lines than this shows only its totals. Default: 200.
        fp_tree: Show the FP-tree, and how FP-growth mines it.
        test: Count every pattern again in this other data.
        supporting: List the ids, or else the row numbers, that hold each pattern.
        hierarchy: The items' categories: child,parent rows, or a path a row.
        level_support: A support for each level from the top, such as 0.05,0.03. The last value
            is used for all lower levels.
        cross_level: Also mix items of different levels in one pattern.
        absent_items: In basket data, make an item of each absence too, such as milk=no.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins a numeric column gets. Default: 3, of equal frequency; but 10 for
            the columns that --discretize names.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        scheduler: Count on the Dask cluster at this address. `local` starts one on this
            machine.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
        by: Give each rule's figures for each value of this column, and test whether they
            differ.
    """

def sequences(
    data: Any,
    *,
    min_support: str | float | None = None,
    min_count: int | None = None,
    min_length: int | None = 1,
    max_length: int | None = None,
    closed: bool | None = False,
    maximal: bool | None = False,
    rules: bool | None = False,
    min_confidence: str | float | None = None,
    where: str | int | Iterable[str | int] | None = (),
    min_lift: float | None = None,
    sort: str | int | Iterable[str | int] | None = (),
    reverse: bool | None = False,
    top: int | None = None,
    min_gap: str | int | None = None,
    max_gap: str | int | None = None,
    window: str | int | None = None,
    hierarchy: Any = None,
    pattern: object | None = None,
    steps: bool | None = False,
    step_limit: int | None = 200,
    test: Any = None,
    supporting: bool | None = False,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    max_memory: str | float | None = None,
) -> Any:
    """The sequential patterns that reach `min_support` or `min_count`; or rules made of them.

    `data` is a path, a table of (id, time, items), or a list of sequences whose elements are
            items
    or lists of items.

    Keywords:
        min_support: Minimum support, as a fraction or a percentage: 0.05 or 5%.
        min_count: Minimum support count: a number of baskets.
        min_length: Minimum number of items, over both sides of a rule. Default: 1.
        max_length: Maximum number of items.
        closed: Only closed patterns: no larger pattern has the same count.
        maximal: Only maximal patterns: no larger pattern is frequent.
        rules: Rules, made by cutting patterns between two elements.
        min_confidence: Minimum confidence. It implies --rules. Default: 0.5.
        where: Keep what passes, such as "lift > 1.2, premise_length <= 2, consequence has
            {milk}".
        min_lift: Short for --where "lift >= X".
        sort: Sort by these measures, best first. Default: count, or confidence for rules.
        reverse: Sort worst first.
        top: Keep the best N. If you give no support, the highest that gives N patterns is used
            (then 20 by default).
        min_gap: Minimum gap: the time between two elements must be more than this.
        max_gap: Maximum gap: the longest time from the start of one element to the end of the
            next.
        window: Window size: items within this time may count as one element.
        hierarchy: The items' categories: child,parent rows, or a path a row.
        pattern: Do not mine: give the support of a pattern such as '<{30}{40,70}>', and the ids
            with it.
        steps: Show each step: the candidates, their counts, what is kept.
        step_limit: A step with more lines than this shows only its totals. Default: 200.
        test: Count every pattern again in this other data.
        supporting: List the ids, or else the row numbers, that hold each pattern.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def tertius(
    data: Any,
    *,
    num_values: int | None = None,
    min_confirmation: float | None = 0.0,
    min_frequency: float | None = 0.0,
    max_noise: float | None = 1.0,
    max_literals: int | None = None,
    negation: int | None = 0,
    repeat_attributes: bool | None = False,
    classification: bool | None = False,
    class_index: str | int | None = "0",
    horn: bool | None = False,
    keep_equivalent: bool | None = False,
    keep_same_clauses: bool | None = False,
    keep_subsumed: bool | None = False,
    missing: int | None = 0,
    roc: bool | None = False,
    show_values: int | None = 0,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    explorer: bool | None = False,
    measures: str | int | Iterable[str | int] | None = (),
    max_memory: str | float | None = None,
) -> WekaResult[Rule]:
    """Weka's Tertius.

    Keywords:
        num_values: Report the rules with this many best confirmations. Default: 10.
        min_confirmation: Report every rule with this confirmation, in place of -K. Default:
            0.0.
        min_frequency: Minimum fraction of rows in which the body is true, and in which the head
            is false. Default: 0.0.
        max_noise: The largest share of rows that may break a rule. Default: 1.0.
        max_literals: The most literals in a rule. Default: 4, but a long search stops with
            advice.
        negation: Allow `not`: 0 nowhere, 1 in the body, 2 in the head, 3 in both. Default: 0.
        repeat_attributes: Allow an attribute twice in a rule.
        classification: Mine only rules that predict the class.
        class_index: The class: a position from 0, -1 for the last, or a name. Default: 0.
        horn: Allow only one literal in the head.
        keep_equivalent: Keep a rule that mirrors another.
        keep_same_clauses: Keep a rule that rearranges a better one.
        keep_subsumed: Keep a rule that a shorter one implies.
        missing: A missing value makes `x = label`: 0 neither true nor false, 1 false, 2 false
            and `x = ?` true. Default: 0.
        roc: Print each rule's true and false positive rates.
        show_values: Weka's live output. Only 0 is available. Default: 0.
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        explorer: Add the 'Run information' header of Weka's Explorer.
        measures: More measures to report, with commas, or all. For rules: support, coverage,
            confidence, confidence_low, lift, leverage, conviction, weka_conviction, chi_square,
            chi_square_p, fisher_p, all_confidence, max_confidence, cosine, kulczynski,
            imbalance_ratio, jaccard, phi, odds_ratio, odds_ratio_low, odds_ratio_high,
            relative_risk, relative_risk_low, relative_risk_high, certainty, zhang, improvement,
            fisher_p_bonferroni, fisher_p_bh, productive_p.
        max_memory: Stop a search that needs more than this, such as 2G. Default: a quarter of
            what is free.
    """

def to_liac(
    data: Any,
    *,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
) -> dict[str, Any]:
    """What `read` returns or takes, as a dictionary for liac-arff's `dump`.

    As in `write`, a DataFrame stays the table that it is.

    Keywords:
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
    """

def write(
    data: Any,
    path: str | PathLike[str],
    *,
    layout: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    id: str | int | Iterable[str | int] | None = (),
    item: str | int | Iterable[str | int] | None = (),
    time: str | int | None = None,
    quantity: str | int | None = None,
    keep: str | int | Iterable[str | int] | None = (),
    names: str | PathLike[str] | Mapping[Any, str] | None = None,
    case_sensitive: bool | None = False,
    ids: Literal["shared", "separate"] | None = None,
    present: str | int | None = None,
    header: bool | str | None = None,
    separator: str | int | None = None,
    item_separator: str | int | None = None,
    date_order: Literal["dmy", "mdy", "ymd", "my"] | None = None,
    sheet: str | int | None = None,
    encoding: str | int | None = None,
    discretize: str | int | Iterable[str | int] | None = (),
    bins: int | None = None,
    cut: str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]] | None = (),
    drop: str | int | Iterable[str | int] | None = (),
    to: Literal["baskets", "pairs", "onehot", "table", "events"] | None = None,
    label: str | int | None = None,
    relation: str | int | None = None,
    sparse: bool | None = False,
) -> None:
    """Write what `read` returns or takes. The extension gives the format; `-` is ARFF, printed.

    A DataFrame is written as the table that it is, unless another layout or a column is named.

    Keywords:
        layout: How the data is laid out. Default: as it shows.
        id: The id column, by name or position, or none. May be repeated.
        item: The item column. May be repeated.
        time: The time column of events.
        quantity: The column in which zero or less means no purchase, or none. Default: as its
            name shows.
        keep: Read only the rows with, say, "Country = France, Price > 0".
        names: A table of the items' codes and names.
        case_sensitive: Keep items such as Milk and milk apart.
        ids: Whether an id that is in several files means one basket.
        present: The word that marks an item in a one-hot table.
        header: Whether the first row names the columns. Default: as it shows.
        separator: The separator between cells: a character, tab or space.
        item_separator: The separator between the items in a cell: a character, space or none.
        date_order: How to read a date such as 3/4/2024; my is a month and year, as in Nov-23.
        sheet: The sheet of a workbook.
        encoding: The file's encoding. Default: detected.
        discretize: Cut these numeric attributes, or all, into bins of equal width.
        bins: How many bins of equal width. Without --discretize, it bins all numbers. Default:
            10.
        cut: Choose an attribute's bins: age=34,51 or age=young,34,middle,51,old. A number on a
            cut goes below it.
        drop: Leave out these attributes or items.
        to: The layout to write. Default: the nearest that fits.
        label: The value that marks an item. Default: t in ARFF, and 1 elsewhere.
        relation: The relation's name in ARFF. Default: the input's.
        sparse: Write sparse ARFF. Weka's Apriori then needs -Z.
    """
