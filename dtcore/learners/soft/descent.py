"""The loss of a soft tree, its gradient, and the descent.

The tree is complete, and gate g has the children 2g + 1 and 2g + 2. It sends the share σ(wg · x) of a row
right, where x ends in a 1 for the bias. A row reaches leaf l with μl, the product of the shares on the way.
A leaf answers with the class shares Q of what reaches it, so the loss is the one that CART lowers greedily:

    loss = Σ leaf's share of the weight × leaf's entropy + ½ penalty Σ w²
         = Σ over rows and leaves of row's share × μl × −log₂ Ql(row's class) + ½ penalty Σ w²
"""

from typing import NamedTuple

import numpy as np

from dtcore.arrays import Floats, sigmoid


class Problem(NamedTuple):
    """`inputs` is (features + 1) × rows. `marks` is classes × rows: each row's share, under its class."""

    inputs: Floats
    marks: Floats
    penalty: float


def loss_and_gradient(gates: Floats, problem: Problem) -> tuple[float, Floats]:
    """With cost(node) = what a row pays if it gets there,

        ∂loss/∂wg = Σ over rows of μg × σ(1 − σ) × (cost(right child) − cost(left child)) × x + penalty × wg

    Q adds no term: class shares are already the answers that make the loss least.
    """
    n_gates, right = len(gates), sigmoid(gates @ problem.inputs)
    reach, cost = np.ones((2, 2 * n_gates + 1, right.shape[1]))
    levels = [np.arange(2**depth - 1, 2 ** (depth + 1) - 1) for depth in range(n_gates.bit_length())]
    for level in levels:
        reach[2 * level + 1] = reach[level] * (1 - right[level])
        reach[2 * level + 2] = reach[level] * right[level]
    counts = reach[n_gates:] @ problem.marks.T + 1e-300
    cost[n_gates:] = -np.log2(counts / counts.sum(axis=1, keepdims=True)) @ problem.marks
    for level in reversed(levels):
        cost[level] = (1 - right[level]) * cost[2 * level + 1] + right[level] * cost[2 * level + 2]
    pull = reach[:n_gates] * right * (1 - right) * (cost[2::2] - cost[1::2])
    penalised = gates.copy()
    penalised[:, -1] = 0
    loss = cost[0].sum() + problem.penalty / 2 * (penalised**2).sum()
    return float(loss), pull @ problem.inputs.T + problem.penalty * penalised


def descend_gradient(gates: Floats, problem: Problem, n_steps: int, rate: float) -> tuple[Floats, Floats]:
    """The trained gates, and the loss before each step and after the last.

    Steps are Adam's: the running mean of the gradient over its running root mean square.
    """
    mean, square, losses = np.zeros_like(gates), np.zeros_like(gates), []
    for step in range(1, n_steps + 1):
        loss, gradient = loss_and_gradient(gates, problem)
        losses.append(loss)
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        gates = gates - rate * (mean / (1 - 0.9**step)) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return gates, np.array([*losses, loss_and_gradient(gates, problem)[0]])
