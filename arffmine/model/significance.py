"""P-values over whole columns of counts, and their corrections for many tests."""

import numpy as np

from arffmine.model.arrays import Array

BLOCK = 1 << 13  # tables whose tails are summed together, few enough to stay in the cache
NEGLIGIBLE = 1e-17
STIRLING_FROM = 1000


def chi_square_p(statistic: Array | float, freedom: Array | int) -> Array:
    from scipy.special import chdtrc, erfc

    if np.all(freedom == 1):  # the same function, many times quicker
        return np.asarray(erfc(np.sqrt(statistic / 2)))
    return np.asarray(chdtrc(freedom, statistic))


def bonferroni(p: Array, tests: int) -> Array:
    return np.asarray(np.minimum(p * tests, 1))


def benjamini_hochberg(p: Array, tests: int) -> Array:
    """The tests that `p` lacks count as p-values of 1, which can only raise the others'."""
    worst_first = p.argsort()[::-1]
    scaled, adjusted = p[worst_first], np.arange(len(p), 0, -1.0)  # the ranks lend their memory
    scaled *= tests
    scaled /= adjusted
    adjusted[worst_first] = np.minimum.accumulate(scaled, out=scaled).clip(max=1, out=scaled)
    return adjusted


def fisher_p(a: Array, b: Array, ab: Array, n: Array) -> Array:
    """Fisher's exact test, one-sided: the hypergeometric chance of `ab` or more.

    scipy's `hypergeom.sf` gives the same, but takes minutes over a million rules.
    """
    shape = np.broadcast(a, b, ab, n).shape
    a, b, ab, n = (np.broadcast_to(count, shape).ravel() for count in (a, b, ab, n))
    # Only a tail that leads away from the mean shrinks from its first term. Below the mean, take
    # the chance of the opposite: that more than a - ab baskets hold the premise alone.
    below = ab * n <= a * b
    b, ab = np.where(below, n - b, b), np.where(below, a - ab + 1, ab)
    tail = np.zeros(len(ab))
    possible = (ab <= np.minimum(a, b)).nonzero()[0]
    for start in range(0, len(possible), BLOCK):
        rows = possible[start : start + BLOCK]
        counts = a[rows], b[rows], ab[rows], n[rows]
        tail[rows] = np.exp(_log_chance(*counts) + np.log(_tail_over_first_term(*counts)))
    return np.where(below, 1 - tail, tail).reshape(shape)


def _log_chance(a: Array, b: Array, ab: Array, n: Array) -> Array:
    """The chance of exactly this table, in terms that stay small however large the counts are."""
    from scipy.special import xlog1py

    cells = np.array([ab, a - ab, b - ab, n - a - b + ab])
    expected = np.array([a * b, a * (n - b), (n - a) * b, (n - a) * (n - b)]) / n
    divergence = xlog1py(cells, (cells - expected) / expected).sum(axis=0)
    margins = _factorial_rest(np.array([a, b, n - a, n - b])).sum(axis=0)
    chance: Array = margins - _factorial_rest(n) - _factorial_rest(cells).sum(axis=0) - divergence
    return chance


def _factorial_rest(x: Array) -> Array:
    """What is left of log(x!) without its leading terms, x log(x) - x."""
    from scipy.special import gammaln, xlogy

    small = np.arange(STIRLING_FROM)
    exact = gammaln(small + 1) - xlogy(small, small) + small
    large = np.maximum(x, STIRLING_FROM)
    stirling = np.log(2 * np.pi * large) / 2 + 1 / (12 * large)
    return np.where(x < STIRLING_FROM, exact.take(x.astype(np.int64), mode="clip"), stirling)


def _tail_over_first_term(a: Array, b: Array, ab: Array, n: Array) -> Array:
    """Add up each table's next terms, a run at a time, until they no longer matter."""
    total = np.ones(len(ab))
    rows, term = np.arange(len(ab)), np.ones(len(ab))
    shrinking, growing = np.array([a - ab, b - ab]), np.array([ab, n - a - b + ab]) + 1
    run = 1
    while len(rows):
        run = min(2 * run, 8 * BLOCK // len(rows))
        steps = np.arange(run)[:, None]
        ratios = (shrinking[0] - steps) * (shrinking[1] - steps)
        ratios /= (growing[0] + steps) * (growing[1] + steps)
        ratios[0] *= term
        terms = ratios.cumprod(axis=0)
        total[rows] += terms.sum(axis=0)
        going = (terms[-1] > NEGLIGIBLE).nonzero()[0]
        rows, term = rows[going], terms[-1, going]
        shrinking, growing = shrinking.take(going, 1) - run, growing.take(going, 1) + run
    return total
