"""Srikant and Agrawal's definitions, spelled out. A data sequence is a list of (time, items)."""

from itertools import combinations


def holds(sequence, pattern, min_gap=0, max_gap=None, window=0, before=None):
    """Whether each element fits in some run of rows, with the runs rightly spaced."""
    if not pattern:
        return True
    for first, (start, _) in enumerate(sequence):
        bought = set()
        for last, (end, items) in enumerate(sequence[first:], first):
            bought |= set(items)
            if end - start > window or (
                before and max_gap is not None and end - before[0] > max_gap
            ):
                break
            if (before and start - before[1] <= min_gap) or not set(pattern[0]) <= bought:
                continue
            if holds(sequence[last + 1 :], pattern[1:], min_gap, max_gap, window, (start, end)):
                return True
    return False


def ancestors(item, parents):
    above = set(parents.get(item, ()))
    return above.union(*(ancestors(parent, parents) for parent in above))


def extended(items, parents):
    return set(items).union(*(ancestors(item, parents) for item in items))


def frequent(data, min_count, parents=None, max_length=None, **timing):
    """{pattern: count}, a pattern being a tuple of frozensets. Each grows from its prefix."""
    parents = parents or {}
    data = [[(time, extended(items, parents)) for time, items in rows] for rows in data]
    items = {item for rows in data for _, basket in rows for item in basket}
    found, level, length = {}, {()}, 0
    while level and length != max_length:
        longer = {(*pattern, frozenset([item])) for pattern in level for item in items}
        longer |= {(*p[:-1], p[-1] | {item}) for p in level if p for item in items - p[-1]}
        counts = {
            pattern: sum(holds(rows, pattern, **timing) for rows in data)
            for pattern in longer
            if not any(ancestors(item, parents) & pattern[-1] for item in pattern[-1])
        }
        level = {pattern for pattern, count in counts.items() if count >= min_count}
        found |= {pattern: counts[pattern] for pattern in level}
        length += 1
    return found


def is_within(small, large, parents):
    return any(
        all(part <= extended(whole, parents) for part, whole in zip(small, chosen, strict=True))
        for chosen in combinations(large, len(small))
    )


def condensed(found, *, closed, parents=None):
    return {
        pattern: count
        for pattern, count in found.items()
        if not any(
            other != pattern
            and (found[other] == count or not closed)
            and is_within(pattern, other, parents or {})
            for other in found
        )
    }
