"""How a step of Apriori or GSP is shown: the join, the pruning, the counts, and what is left."""

from collections.abc import Iterator

from arffmine.mining.steps.record import SEE_MORE, Candidate, Step, pattern_text
from arffmine.mining.steps.sections import Section
from arffmine.wording import counted


def step_sections(step: Step, noun: str, part: str) -> Iterator[Section]:
    """`noun` is itemsets or sequences, and `part` is what prunes one: a subset, say."""
    size, least = step.size, step.min_count
    origin = f"Joining L{size - 1} with itself gives" if size > 1 else "Each item is a candidate:"
    made = f"{origin} {counted(step.joined, 'candidates')}."
    if step.pruned:
        made += f" Pruning drops {step.pruned:,} with an infrequent {part}."
    if not step.joined:
        made += " The search ends."
    elif not step.candidates:
        made += f" They are too many to list. {SEE_MORE}"
    rows = [_row(candidate, least) for candidate in step.candidates]
    yield Section(
        f"C{size}: candidate {size}-{noun}", made, ("candidate", "count", "verdict"), rows
    )
    if step.joined:
        kept = [(text, count) for text, count, verdict in rows if verdict == "frequent"]
        reach = f"With a count of at least {least:,}: {counted(step.frequent, noun)}."
        ending = "" if step.frequent else " The search ends."
        header = (noun.removesuffix("s"), "count")
        yield Section(f"L{size}: frequent {size}-{noun}", reach + ending, header, kept)


def _row(candidate: Candidate, min_count: int) -> tuple[str, str, str]:
    text = pattern_text(candidate.items)
    if candidate.count is None:
        return text, "", f"pruned: {pattern_text(candidate.pruned_by or ())} is infrequent"
    return text, str(candidate.count), "frequent" if candidate.count >= min_count else "infrequent"
