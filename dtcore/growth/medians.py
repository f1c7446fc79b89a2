"""Weighted medians of many ranges of one array at once, for the absolute error."""

import numpy as np

from dtcore.arrays import Ints


def range_medians(
    ranks: Ints, weights: Ints, moments: Ints, ranges: tuple[Ints, Ints], half: Ints
) -> tuple[Ints, Ints, Ints]:
    """In each range [start, stop), find the lowest rank at which the running weight reaches `half`.

    Returns the position of an entry with that rank, and the weight and moment of the entries below it.

    The rank is found one binary digit at a time (a wavelet matrix). Each round moves the entries whose
    digit is 0 in front of the others, which keeps every range's 0s together and its 1s together. A
    range follows its 0s if they weigh enough, and otherwise counts them as below and follows its 1s.
    """
    start, stop = ranges
    position = np.arange(len(ranks))
    weight_below, moment_below = np.zeros((2, len(start)), dtype=np.intp)
    for digit in reversed(range(int(ranks.max()).bit_length())):
        is_zero = (ranks[position] >> digit) & 1 == 0
        zeros, ones = position.compress(is_zero), position.compress(~is_zero)
        zeros_before = running_total(is_zero.astype(np.intp))
        first, last = zeros_before[start], zeros_before[stop]
        weight, moment = running_total(weights[zeros]), running_total(moments[zeros])
        zero_weight = weight[last] - weight[first]
        too_light = weight_below + zero_weight < half
        weight_below += too_light * zero_weight
        moment_below += too_light * (moment[last] - moment[first])
        start = np.where(too_light, len(zeros) + start - first, first)
        stop = np.where(too_light, len(zeros) + stop - last, last)
        position = np.concatenate([zeros, ones])
    return position.take(start, mode="clip"), weight_below, moment_below


def running_total(amounts: Ints) -> Ints:
    """Entry i is the sum of the first i amounts. It may wrap around: differences are exact all the same."""
    totals = np.zeros(len(amounts) + 1, dtype=np.intp)
    np.cumsum(amounts, out=totals[1:])
    return totals
