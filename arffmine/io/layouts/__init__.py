"""The five layouts that people keep baskets in: baskets, pairs, onehot, table and events."""
