"""How often `recommend` finds an item that was hidden, by each way of ranking the rules.

    python -m benchmarks.hit_rate Groceries.dat.gz retail.dat.gz

A fifth of the baskets is held out. One item is hidden in each of those that has two or more, and
a hit is that item among the five that are offered.
"""

import gzip
import logging
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import arffmine

TOP, HELD_OUT, SEED = 5, 0.2, 1
RANKINGS = ("confidence_low", "confidence", "lift", "support", "leverage", "conviction", "cosine")


def split(path):
    """The baskets to mine; and for the others, the items shown and the item hidden."""
    random = Random(SEED)
    with gzip.open(path, "rt") as file:
        baskets = [sorted(set(line.split())) for line in file]
    random.shuffle(baskets)
    cut = int(len(baskets) * HELD_OUT)
    shown = [basket for basket in baskets[:cut] if len(basket) > 1]
    return baskets[cut:], shown, [basket.pop(random.randrange(len(basket))) for basket in shown]


def hit_rates(path):
    mined, shown, hidden = split(path)
    commonest = [item for item, _ in Counter(i for basket in mined for i in basket).most_common()]
    lacked = (islice((i for i in commonest if i not in basket), TOP) for basket in shown)
    hits = {
        "the commonest items": sum(item in top for item, top in zip(hidden, lacked, strict=True))
    }
    for ranking in RANKINGS:
        offers = arffmine.recommend(mined, baskets=shown, top=TOP, sort=ranking)
        hits[ranking] = sum(offer.item == hidden[offer.basket - 1] for offer in offers)
    return {name: f"{count / len(hidden):.1%}" for name, count in hits.items()}


def main(paths):
    logging.getLogger("arffmine").setLevel(logging.ERROR)
    columns = {Path(path).name.partition(".")[0]: hit_rates(path) for path in paths}
    print("| ranked by |", " | ".join(columns), "|\n| --- |" + " ---: |" * len(columns))
    for name in next(iter(columns.values())):
        print(f"| {name} |", " | ".join(rates[name] for rates in columns.values()), "|")


if __name__ == "__main__":
    main(sys.argv[1:])
