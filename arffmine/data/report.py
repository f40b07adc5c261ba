"""What `check` found, as text and as JSON."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from arffmine.data.inspection import Checked, ReaderVerdict
from arffmine.data.profile import AttributeProfile, Profile
from arffmine.io.arff.flaws import Flaw
from arffmine.io.grids.typed import number_texts
from arffmine.java import rounded
from arffmine.results.columns import aligned
from arffmine.results.notation import escape_controls
from arffmine.results.rows import SAVED_VERSION
from arffmine.wording import LONGEST_NAME, counted

ATTRIBUTES_SHOWN, LABELS_SHOWN = 30, 12
WEKA = {"reads": "reads it", "misreads": "would misread it", "refuses": "would refuse it"}
LIAC = {"reads": "loads it", "misreads": "loads it, but misreads it", "refuses": "refuses it"}


def check_text(checked: Checked) -> str:
    sections = [*_summary(checked.source, checked.profile), _faults(checked), _verdicts(checked)]
    return "\n\n".join("\n  ".join(map(escape_controls, lines)) for lines in sections) + "\n"


def _summary(source: str, profile: Profile | None) -> Iterator[list[str]]:
    if profile is None:
        yield [f"{source}: cannot be read"]
        return
    attributes = profile.attributes
    sizes = [counted(profile.rows, "rows" if attributes else "baskets")]
    if profile.sequences is not None:
        sizes.insert(0, counted(profile.sequences, "sequences"))
    if attributes:
        missing = sum(attribute.missing for attribute in attributes)
        sizes += [counted(len(attributes), "attributes"), counted(missing, "missing values")]
    yield [f"{source}: {', '.join(sizes)}, {counted(profile.items, 'items')}"]
    if attributes:
        rows = [[*map(str, a[:5]), _values(a)] for a in attributes[:ATTRIBUTES_SHOWN]]
        heading = ["name", "type", "missing", "distinct", "unique", "values"]
        lines = aligned([heading, *rows], right={2, 3, 4})
        if more := len(attributes) - len(rows):
            lines.append(f"and {more:,} more, which --format json lists")
        yield ["Attributes", *lines]
    if basket := profile.basket_sizes:
        rows = [[name, str(n), f"{n / profile.rows:.1%}"] for name, n in profile.commonest]
        yield ["Commonest items", *aligned(rows)]
        yield [
            "Basket sizes",
            f"smallest {basket.smallest}, median {basket.median:g}, mean {basket.mean:.2f}, "
            f"largest {basket.largest}" + (f"; {basket.empty:,} empty" if basket.empty else ""),
        ]


def _values(attribute: AttributeProfile) -> str:
    """What the Preprocess tab of Weka's Explorer shows for it."""
    if attribute.spread is None:
        counts = (f"{label[:LONGEST_NAME]} ({n})" for label, n in attribute.labels.items())
        more = len(attribute.labels) - LABELS_SHOWN
        return ", ".join(islice(counts, LABELS_SHOWN)) + f" and {more:,} more" * (more > 0)
    if attribute.type == "date":
        codes, texts, _ = number_texts(np.array(attribute.spread[:2]), dated=True)
        return f"minimum {texts[codes[0]]}, maximum {texts[codes[1]]}"
    figures = attribute.spread._asdict().items()
    return ", ".join(f"{name} {_figure(value)}" for name, value in figures if value == value)


def _figure(value: float) -> str:
    """Three decimals, as in the Explorer, unless they would hide it."""
    return rounded(value, 3) if 0.01 <= abs(value) < 1e15 else f"{value:.3g}"


def _faults(checked: Checked) -> list[str]:
    def described(flaw: Flaw) -> str:
        place = f"line {flaw.line}: " if flaw.line else ""
        has_effect = checked.weka and flaw.weka != "reads"
        return place + flaw.problem + (f" (Weka {flaw.weka} this.)" if has_effect else "")

    if not checked.flaws:
        return ["No faults."]
    return [counted(len(checked.flaws), "faults"), *map(described, checked.flaws)]


def _verdicts(checked: Checked) -> list[str]:
    def line(who: str, words: dict[str, str], verdict: ReaderVerdict) -> str:
        return f"{who} {words[verdict.effect]}{': ' * bool(verdict.reason)}{verdict.reason}."

    if checked.weka is None or checked.liac is None:
        return [
            "This is not ARFF.",
            "liac-arff does not load it, and Weka takes CSV only as a table of attributes.",
            "arffmine convert writes ARFF for both.",
        ]
    lines = ["Readers", line("Weka", WEKA, checked.weka), line("liac-arff", LIAC, checked.liac)]
    if any(flaw.fatal for flaw in checked.flaws):
        return [*lines, "arffmine refuses it, so a summary has only the rows without a fault."]
    if checked.flaws or checked.liac.effect != "reads":
        return [*lines, "arffmine reads it, and arffmine convert writes it out in plain ARFF."]
    return [*lines, "arffmine reads it."]


def check_json(checked: Checked) -> str:
    import orjson  # it writes null for a figure that is not finite, where json writes no JSON

    record = {
        "format": "arffmine check",
        "version": SAVED_VERSION,
        "source": checked.source.encode(errors="replace").decode(),
        "summary": checked.profile and _plain(checked.profile),
        "faults": [flaw._asdict() for flaw in checked.flaws],
        "weka": checked.weka and checked.weka._asdict(),
        "liac_arff": checked.liac and checked.liac._asdict(),
    }
    return orjson.dumps(record, option=orjson.OPT_INDENT_2).decode() + "\n"


def _plain(profile: Profile) -> dict[str, object]:
    return profile._asdict() | {
        "attributes": [
            a._asdict() | {"spread": a.spread and a.spread._asdict()} for a in profile.attributes
        ],
        "commonest": [{"item": name, "count": count} for name, count in profile.commonest],
        "basket_sizes": profile.basket_sizes and profile.basket_sizes._asdict(),
    }
