"""PrefixSpan (Pei et al. 2004), for many patterns in each numpy call.

`search` is the way in. `prefixspan` grows patterns in any data. Where each element is one item and
time does not matter, `pseudo_projection` and `next_occurrence` take short cuts to the same result.
"""
