"""Item names that break careless output, and results made of them."""

import random
from dataclasses import replace
from itertools import pairwise

import arffmine
from arffmine.results.patterns import Patterns

HOSTILE = [
    "</script><img src=x onerror=alert(1)>",
    "{{7*7}}",
    "$x$ \\frac{",
    '<g id="marks"> <!--',
    "'\"&amp;",
]
AWKWARD = [
    *HOSTILE,
    *["a, b", "{c}", '"quoted"', '12" pizza', " padded ", "", "back\\slash", "100%s", "NaN", "007"],
    *["=1+1", "+x", "-5", "-x", "@sum", "'=kept", "a;=1+1", "\tlead"],
    *["two\nlines", "cr\rlf", "\x1b[2J", "\x00", "\x85", "\u202egnp", "\u2028", "\udcff"],
    *["牛乳", "jalapeño", "e\u0301", "🍺", "\xa0"],
]
KINDS = ["itemsets", "rules", "sequences", "sequence rules"]


def mined(kind, names, seed=0):
    """Every pattern of some random data, with the names set afterwards so that none is trimmed."""
    rng, items = random.Random(seed), [str(item) for item in range(len(names))]
    baskets = [[item, items[at - 1]] for at, item in enumerate(items)]
    baskets += [rng.sample(items, rng.randint(1, min(3, len(items)))) for _ in range(20)]
    options = {"min_count": 1} | ({"min_confidence": 0.1} if "rules" in kind else {})
    if kind.startswith("sequence"):
        result = arffmine.sequences(list(map(list, pairwise(baskets))), **options)
    else:
        result = getattr(arffmine, kind)(baskets, measures="all", **options)
    listing = result.listing
    found, origin, measures, extra = listing.found, listing.origin, listing.measures, listing.extra
    labels = [names[int(label)] for label in origin.labels]
    if "rules" in kind:
        premise, consequence = (
            replace(s, labels=labels) for s in (found.premise, found.consequence)
        )
        found = replace(found, premise=premise, consequence=consequence)
    else:
        found = replace(found, labels=labels)
    return Patterns(found, origin._replace(labels=labels), measures=measures, extra=extra)
