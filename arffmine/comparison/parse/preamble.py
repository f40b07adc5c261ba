"""What the Explorer and FilteredAssociator print before a model."""

import re

from arffmine.comparison.parse.parser import phrase
from arffmine.comparison.parse.pasting import one_line
from arffmine.comparison.parse.printed import Preamble

BEGINNING = re.compile(r"\bScheme:\s*weka\.|=== ?Run information")
EXPLORER = re.compile(
    r"\b(Scheme|Relation|Instances|Attributes):(.*?)"
    r"(?=\b(?:Scheme|Relation|Instances|Attributes):|=== |FilteredAssociator using|\Z)",
    re.S,
)
FILTERED = phrase(
    r"(?s)FilteredAssociator using(.*?)on data filtered through(.*?)Filtered Header(.*?@data)"
)


def parse_preamble(text: str) -> Preamble:
    """`text` has all that stands between the previous report and this one's model."""
    said: dict[str, str] = {}
    for heading, value in EXPLORER.findall(_run_information(text)):
        said.setdefault(heading, value.strip())
    count, _, listed = said.get("Attributes", "").partition("\n")
    names = [] if "attributes omitted]" in listed else map(str.strip, listed.split("\n"))
    filtered = FILTERED.search(text, max(text.rfind("FilteredAssociator using"), 0))
    scheme, relation = (said.get(name, "").partition("\n\n")[0] for name in ("Scheme", "Relation"))
    return Preamble(
        scheme=one_line(scheme) or None,
        relation="".join(map(str.strip, relation.split("\n"))) or None,
        instances=next(iter(said.get("Instances", "").split()), None),
        attribute_count=next(iter(count.split()), None),
        attribute_names=tuple(filter(None, names)) if _is_closed(text) else (),
        miner_scheme=one_line(filtered[1]).strip() if filtered else None,
        filter_scheme=one_line(filtered[2]).strip() if filtered else None,
        filtered_header=filtered[3].strip() if filtered else None,
    )


def _run_information(text: str) -> str:
    """Prose has words such as `Instances:` too, so the Explorer's own marks must be there."""
    start = max((found.start() for found in BEGINNING.finditer(text)), default=-1)
    if start < 0 and _is_closed(text):
        start = text.rfind("Relation:")
    return text[start:] if start >= 0 else ""


def _is_closed(text: str) -> bool:
    """Whether a line ends the list of attributes, so that it cannot run on into prose."""
    return "=== Associator model" in text
