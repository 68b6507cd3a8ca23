"""Proposing tests: for each feature in each role, the set of values that would most improve the fit."""

from typing import NamedTuple

import numpy as np

from rapier.text.arrays import Flags, Floats, Ints

Test = tuple[int, ...]
"""Columns of one group. A span passes if it has any of them."""

VALUE_COST = 0.015
"""What a value must gain, in nats, to be named in a test."""
RIDGE = 0.3
"""The precision of the prior on a rule's points."""


class Columns(NamedTuple):
    """For each column: its group, in order; the sign of its weight in the reference model; and
    whether it must stand alone in its test."""

    groups: Ints
    signs: Floats
    alone: Flags


def propose(columns: Columns, gradient: Floats, curvature: Floats, total: float, count: int) -> list[Test]:
    """The best `count` tests by the gain G²/2(H+λ), less their cost. `total` is the curvature of all spans.

    A value may only push the way that it does in the reference model. That keeps accidents of the sample out.
    """
    useful = np.flatnonzero(
        (gradient * columns.signs > 0) & (gradient**2 > 2 * VALUE_COST * (curvature + 0.01))
    )
    if not len(useful):
        return []
    kinds = np.where(columns.alone[useful], -1 - useful, columns.groups[useful] * 2 + (gradient[useful] > 0))
    order = np.lexsort((-np.abs(gradient[useful]) / (curvature[useful] + RIDGE), kinds))
    useful, kinds = useful[order], kinds[order]
    opens = np.flatnonzero(np.r_[True, kinds[1:] != kinds[:-1]])
    closes = np.append(opens[1:], len(kinds))

    # Each kind's values are now in order of promise, so its best set is one of its prefixes.
    terms = np.stack((gradient[useful], curvature[useful], np.full(len(useful), VALUE_COST)))
    running = np.cumsum(terms, axis=1, dtype=np.float64)
    slope, bend, cost = running - np.repeat((running - terms)[:, opens], closes - opens, axis=1)
    bend *= np.maximum(1 - bend / total, 0.15)  # The starting points make up for a test that nearly all pass.
    gains = slope**2 / (2 * (bend + RIDGE)) - cost
    best = np.argsort(-np.maximum.reduceat(gains, opens), kind="stable")[:count]
    return [
        tuple(sorted(useful[low : low + gains[low:high].argmax() + 1].tolist()))
        for low, high in zip(opens[best].tolist(), closes[best].tolist(), strict=True)
    ]
