"""What `check` found, as text and as JSON."""

import json
from collections.abc import Iterator

from arffmine.data.inspection import Checked, Verdict
from arffmine.data.profile import Profile
from arffmine.io.arff.flaws import Flaw
from arffmine.results.columns import aligned
from arffmine.results.notation import escape_controls
from arffmine.results.rows import SAVED_VERSION
from arffmine.wording import counted

ATTRIBUTES_SHOWN = 30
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
        rows = [
            [a.name, a.type, str(a.missing), str(a.distinct)] for a in attributes[:ATTRIBUTES_SHOWN]
        ]
        lines = aligned([["name", "type", "missing", "distinct"], *rows], right={2, 3})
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


def _faults(checked: Checked) -> list[str]:
    def described(flaw: Flaw) -> str:
        place = f"line {flaw.line}: " if flaw.line else ""
        has_effect = checked.weka and flaw.weka != "reads"
        return place + flaw.problem + (f" (Weka {flaw.weka} this.)" if has_effect else "")

    if not checked.flaws:
        return ["No faults."]
    return [counted(len(checked.flaws), "faults"), *map(described, checked.flaws)]


def _verdicts(checked: Checked) -> list[str]:
    def line(who: str, words: dict[str, str], verdict: Verdict) -> str:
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
    record = {
        "format": "arffmine check",
        "version": SAVED_VERSION,
        "source": checked.source,
        "summary": checked.profile and _plain(checked.profile),
        "faults": [flaw._asdict() for flaw in checked.flaws],
        "weka": checked.weka and checked.weka._asdict(),
        "liac_arff": checked.liac and checked.liac._asdict(),
    }
    return json.dumps(record, indent=1) + "\n"


def _plain(profile: Profile) -> dict[str, object]:
    return profile._asdict() | {
        "attributes": [attribute._asdict() for attribute in profile.attributes],
        "commonest": [{"item": name, "count": count} for name, count in profile.commonest],
        "basket_sizes": profile.basket_sizes and profile.basket_sizes._asdict(),
    }
