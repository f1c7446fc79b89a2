"""How mixed a set of rows is. Each formula takes class weights along the last axis."""

import numpy as np
from numpy.typing import ArrayLike

from dtcore.arrays import TINY, Floats, shares_of


def gini(counts: ArrayLike) -> Floats:
    """1 − Σ pₖ², computed as Σ pₖ(1 − pₖ) so that a nearly pure node keeps its digits."""
    shares = shares_of(counts)
    return np.asarray((shares * (1 - shares)).sum(axis=-1))


def entropy(counts: ArrayLike) -> Floats:
    """−Σ pₖ log₂ pₖ, in bits."""
    return np.asarray(0.0 - p_log_p(shares_of(counts)).sum(axis=-1))


def error_rate(counts: ArrayLike) -> Floats:
    """1 − max pₖ: the share that the commonest class gets wrong."""
    shares = shares_of(counts)
    return np.asarray(shares.sum(axis=-1) - shares.max(axis=-1))


def p_log_p(shares: Floats) -> Floats:
    """p log₂ p, with its limit 0 at p = 0."""
    terms = shares + TINY
    np.log2(terms, out=terms)
    terms *= shares
    return terms
