"""Items that say what a row lacks, such as `milk=0`: when they spoil a run, and the cure."""

from collections.abc import Iterator, Sequence

from arffmine.engine.parts import Parts
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.items import Item, every_item, present_label
from arffmine.model.rules import Rules
from arffmine.weka.miners.encoding import total_label_counts
from arffmine.weka.miners.options import DescentOptions

FEW_ATTRIBUTES = 10  # their search is short, so the rules themselves can be judged


def warnings(data: Parts[Dataset], options: DescentOptions) -> Iterator[str]:
    """Baskets lack most items, so their absences make a long search for rules of no use."""
    attributes = data.header.attributes
    if len(attributes) > FEW_ATTRIBUTES and are_baskets_with_absences(attributes, options):
        counts = total_label_counts(data)
        absent = _absent(attributes, options.items(attributes))
        lacking = sum(counts[item.attribute][item.label] for item in absent)
        if 3 * lacking > 2 * sum(counts[item.attribute].sum() for item in absent):
            yield cure(attributes, options)


def are_baskets_with_absences(attributes: Sequence[Attribute], options: DescentOptions) -> bool:
    is_mostly_yes_no = 2 * sum(present_label(a) is not None for a in attributes) > len(attributes)
    return is_mostly_yes_no and bool(_absent(attributes, options.items(attributes)))


def spoil(attributes: Sequence[Attribute], options: DescentOptions, rules: Rules) -> bool:
    """In a table, `play=no` is a value like another: only rules of nothing else are a sign."""
    items = options.items(attributes)
    if len(items) < len(every_item(attributes)):  # the wrong labels may have been chosen
        return are_baskets_with_absences(attributes, options)
    absent = {item.name for item in _absent(attributes, items)}
    is_sign = any if all(present_label(a) is not None for a in attributes) else all
    first = list(rules.take(slice(100 if absent else 0)))
    signs = [is_sign(name in absent for name in rule.premise + rule.consequence) for rule in first]
    return 2 * sum(signs) > len(signs)


def _absent(attributes: Sequence[Attribute], items: Sequence[Item]) -> list[Item]:
    """Those that say no, false or 0."""
    present = [present_label(attribute) for attribute in attributes]
    return [item for item in items if present[item.attribute] not in (None, item.label)]


def cure(attributes: Sequence[Attribute], options: DescentOptions) -> str:
    """The nearest options whose items are the present labels, all of them and no absent one."""
    wanted = {
        i for i in every_item(attributes) if present_label(attributes[i.attribute]) == i.label
    }
    is_binary = max(len(attribute.labels) for attribute in attributes) <= 2

    def works(cured: DescentOptions) -> bool:
        items = cured.items(attributes)
        suits = is_binary or not cured.is_binary
        return suits and not _absent(attributes, items) and wanted.issubset(items)

    cures = (words for words, cured in options.other_items().items() if works(cured))
    example = _absent(attributes, options.items(attributes))[0].name
    return (
        f"Items such as {example!r} mean that something is absent. "
        f"{next(cures, 'Use arffmine rules')} to mine what is present."
    )
