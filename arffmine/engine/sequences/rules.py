"""Sequential rules: a frequent pattern, cut between two of its elements."""

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.sequences.trie import Trie
from arffmine.model.arrays import Array
from arffmine.model.itemsets import ROOT
from arffmine.model.sequences import SequenceRules, Sequences

BYTES_PER_RULE = 96


def sequence_rules(
    found: Sequences, rows: Array, min_confidence: float, budget: Budget
) -> SequenceRules:
    """The rules of these rows of a whole `frequent_sequences` result, in no particular order."""
    tree, count = found.tree, np.hstack([found.total, found.count])
    without_first = Trie(tree).without_first
    whole = found.node[rows]
    indptr, prefixes = tree._replace(item=np.arange(len(count))).paths(whole)
    cut, rest = indptr[:-1], whole  # the cut moves right, one item at a time
    parts, rules = [np.zeros((3, 0), np.int32)], 0
    while len(whole):
        cut, rest = cut + 1, without_first[rest]
        whole, cut, rest = (column[rest != ROOT] for column in (whole, cut, rest))
        premise = prefixes[cut - 1]
        between_elements = tree.item[prefixes[cut]] & 1 == 0
        passes = between_elements & (count[whole] / count[premise] >= min_confidence)
        parts.append(np.array([premise[passes], rest[passes], whole[passes]], np.int32))
        rules += parts[-1].shape[1]
        budget.check(rules * BYTES_PER_RULE, rules, "rules")
    premise, consequence, both = np.concatenate(parts, axis=1) - 1
    return SequenceRules(found.take(premise), found.take(consequence), found.count[both])
