"""Chi-square tests. P-values are kept as logarithms, so that two tiny ones can still be compared."""

from math import erfc, exp, expm1, fsum, inf, lgamma, log, log1p, pi, sqrt

import numpy as np

from dtcore.arrays import TINY, Floats, Ints
from dtcore.notes import Note


def not_significant(alpha: float) -> Note:
    return Note("not_significant", "No feature is linked to the answer at the {alpha} level.", alpha=alpha)


def pearson(tables: Floats) -> tuple[Floats, Ints]:
    """χ² = Σ (observed − expected)² / expected over the last two axes, and its degrees of freedom.

    Empty rows and columns are no part of a table.
    """
    # NumPy sums a short axis far more quickly if it is an outer one.
    cells = np.ascontiguousarray(np.moveaxis(tables, (-2, -1), (0, 1)))
    rows, columns = cells.sum(axis=1, keepdims=True), cells.sum(axis=0, keepdims=True)
    expected = rows * (columns / np.maximum(rows.sum(axis=0), TINY))
    statistic = ((cells - expected) ** 2 / np.where(expected > 0, expected, 1)).sum(axis=(0, 1))
    freedom = ((rows > 0).sum(axis=(0, 1)) - 1) * ((columns > 0).sum(axis=(0, 1)) - 1)
    return np.asarray(statistic), np.asarray(freedom)


def log_p_value(statistic: float, freedom: int) -> float:
    """ln P(χ² >= statistic). With h = statistic / 2, a whole number of degrees of freedom gives a finite sum:

    P = Σ e^−h hᵃ / Γ(a + 1) over a = freedom/2 − 1, freedom/2 − 2, … >= 0, plus erfc(√h) if freedom is odd.
    """
    half = statistic / 2
    if half <= 0 or freedom == 0:
        return 0.0
    if freedom == 1:
        return _log_erfc_of_root(half)
    powers = [freedom / 2 - step for step in range(1, freedom // 2 + 1)]
    terms = [power * log(half) - half - lgamma(power + 1) for power in powers]
    if freedom % 2:
        terms.append(_log_erfc_of_root(half))
    largest = max(terms)
    return min(0.0, largest + log(fsum(exp(term - largest) for term in terms)))


def any_of(log_p: float, n_tests: int) -> float:
    """1 − (1 − p)ᵐ: the chance that the best of m independent tests looks this good by chance."""
    p = exp(log_p)
    return -expm1(n_tests * (log1p(-p) if p < 1 else -inf))


def _log_erfc_of_root(half: float) -> float:
    if half < 600:
        return log(erfc(sqrt(half)))
    # Further out erfc underflows, and its asymptotic series is exact to ten digits.
    step = 1 / (2 * half)
    return -half - log(pi * half) / 2 + log1p(-step + 3 * step**2 - 15 * step**3)
