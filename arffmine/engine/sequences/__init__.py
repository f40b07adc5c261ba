"""Sequential patterns, grown one item at a time, for many patterns in each numpy call.

`search` is the way in. `baskets` grows patterns in any data. Where each element is one item and
time does not matter, `chains` and `jumps` take short cuts to the same result.
"""
