"""Compression: a few rules whose points add up to the reference model's scores."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rapier.learn.weighted.knobs import K
from rapier.learn.weighted.logistic import Doubles, chance, gram, newton
from rapier.learn.weighted.table import Matrix
from rapier.text.arrays import Floats, Ints, ranges

Test = tuple[int, ...]
"""Columns of one group: a span passes if it has any of them."""
Draft = tuple[Test, ...]
"""The tests of one rule."""


class Compressor:
    """`groups` has each column's group, in order, and `signs` the sign of its weight in the reference model."""

    def __init__(self, groups: Ints, signs: Floats, single: np.ndarray) -> None:
        self.groups, self.signs, self.single = groups, signs, single
        self.drafts: list[Draft] = [()]
        self.points: Doubles = np.zeros(1)
        self.ridge = K.get("ridge", 0.1)

    def show(self, rows: Matrix, target: Floats, weight: Floats) -> None:
        self.rows, self.target, self.weight = rows.tocsc(), target, weight
        self.transposed = self.rows.T
        self.fires = np.array([self._fires(draft) for draft in self.drafts], np.float32)
        self._refit(3)

    def _passes(self, test: Test) -> np.ndarray:
        pointers, passes = self.rows.indptr, np.zeros(len(self.target), bool)
        if len(test) < 6:
            for column in test:
                passes[self.rows.indices[pointers[column] : pointers[column + 1]]] = True
        else:
            columns = np.array(test)
            passes[self.rows.indices[ranges(pointers[columns], pointers[columns + 1] - pointers[columns])]] = True
        return passes

    def _fires(self, draft: Draft) -> np.ndarray:
        fires = np.ones(len(self.target), bool)
        for test in draft:
            fires &= self._passes(test)
        return fires

    def _precision(self, count: int) -> Doubles:
        return np.r_[1e-3, np.full(count - 1, self.ridge)]

    def _refit(self, steps: int) -> None:
        count = len(self.drafts)
        self.points = newton(self.fires, self.target, self.weight, self.points, self._precision(count), np.zeros(count), steps)

    def _residuals(self) -> tuple[Floats, Floats]:
        chances = chance(self.points.astype(np.float32) @ self.fires)
        return (self.target - chances) * self.weight, chances * (1 - chances) * self.weight

    def proposals(self, gradient: Floats, curvature: Floats, total: float, count: int, ridge: float) -> list[tuple[float, Test]]:
        """The best set of values of each group, for points and against."""
        cost = K.get("vcost", 0.05)
        useful = gradient**2 > 2 * cost * (curvature + 0.01)
        if K.get("sign", 1):
            useful &= gradient * self.signs > 0
        columns = np.flatnonzero(useful)
        if not len(columns):
            return []
        kinds = np.where(self.single[columns], 10_000 + columns, self.groups[columns]) * 2 + (gradient[columns] > 0)
        order = np.lexsort((-np.abs(gradient[columns]) / (curvature[columns] + K.get("vridge", 0.3)), kinds))
        columns, kinds = columns[order], kinds[order]
        opens = np.flatnonzero(np.diff(kinds, prepend=-1))
        first = np.repeat(opens, np.diff(opens, append=len(kinds)))
        sums = np.cumsum(np.stack((gradient[columns], curvature[columns])), axis=1, dtype=np.float64)
        g, h = sums - np.c_[np.zeros(2), sums][:, first]
        h = h * np.maximum(1 - h / total, 0.15)
        gains = g**2 / (2 * (h + ridge)) - cost * (np.arange(len(kinds)) - first)
        best = np.maximum.reduceat(gains, opens)
        limits = np.append(opens[1:], len(kinds))
        found = []
        for at in np.argsort(-best)[:count].tolist():
            low = opens[at]
            high = low + gains[low : limits[at]].argmax() + 1
            found.append((best[at], tuple(sorted(columns[low:high].tolist()))))
        return found

    def grow(self, budget: int) -> int:
        """Add the proposals that pay, and drop the rules that no longer do."""
        errors, spread = self._residuals()
        gradient, curvature = self.transposed @ errors, self.transposed @ spread
        new = [(test,) for _, test in self.proposals(gradient, curvature, spread.sum(), K.get("props", 30), self.ridge)]
        if K.get("conj", 0) and len(self.drafts) > 1:
            merit = (self.fires @ np.abs(errors)) * np.abs(self.points) * [0 < len(d) < 3 for d in self.drafts]
            parents = np.argsort(-merit)[: K["conj"]]
            both = self.transposed @ np.concatenate((self.fires[parents] * errors, self.fires[parents] * spread)).T
            for at, parent in enumerate(parents):
                total = self.fires[parent] @ spread + 1e-6
                new += [(*self.drafts[parent], test) for _, test in self.proposals(both[:, at], both[:, len(parents) + at], total, 3, self.ridge)]
        new = [draft for draft in dict.fromkeys(new) if draft not in self.drafts]
        if not new:
            return 0
        old = len(self.drafts)
        drafts, fires = self.drafts + new, np.concatenate((self.fires, np.array([self._fires(d) for d in new], np.float32)))
        points = np.r_[self.points, np.zeros(len(new))]
        precision = self._precision(len(drafts))
        hessian = gram(fires, spread) + np.diag(precision)
        costs = np.array([K.get("rcost", 0.3) * (1 + K.get("tcost", 0.5) * (len(d) - 1)) + K.get("vcost", 0.05) * (sum(map(len, d)) - 1) for d in drafts])
        kept = _stepwise(hessian, fires @ errors - precision * points + hessian @ points, costs, old, budget + 1, K.get("add", 12))
        changed = int((kept >= old).sum())
        self.drafts, self.fires, self.points = [drafts[at] for at in kept], fires[kept], points[kept]
        self._refit(K.get("newton", 2))
        return changed

    def revise(self) -> None:
        """Let each rule's set take in the values that pay at its points, and give up those that do not."""
        scores = self.points.astype(np.float32) @ self.fires
        cost = K.get("vcost", 0.05)
        starts = self.groups.searchsorted(np.arange(self.groups[-1] + 2))
        pointers, indices = self.rows.indptr, self.rows.indices
        for at, draft in enumerate(self.drafts):
            if not draft or self.single[draft[-1][0]]:
                continue
            group, points = self.groups[draft[-1][0]], np.float32(self.points[at])
            low, high = starts[group], starts[group + 1]
            rows = indices[pointers[low] : pointers[high]]
            owners = np.repeat(np.arange(high - low), np.diff(pointers[low : high + 1]))
            member = np.zeros(high - low, bool)
            member[np.array(draft[-1]) - low] = True
            without = scores - points * self.fires[at]
            gain = (self.target * points - np.log1p(chance(without) * np.expm1(points))) * self.weight
            if len(draft) > 1:
                gain *= self._fires(draft[:-1])
            holders = np.bincount(rows[member[owners]], minlength=len(scores))
            worth = np.bincount(owners, gain[rows] * (holders[rows] == member[owners]), high - low)
            wanted = worth > cost
            if K.get("sign", 1):
                wanted &= member | (self.signs[low:high] * points > 0)
            if wanted.any() and (wanted != member).any():
                revised = (*draft[:-1], tuple((low + np.flatnonzero(wanted)).tolist()))
                fires = self._fires(revised)
                if gain @ (fires - self.fires[at]) > cost * (wanted.sum() - member.sum()):
                    self.drafts[at], self.fires[at], scores = revised, fires, without + points * fires
        self._refit(1)

    def importance(self) -> Doubles:
        _, spread = self._residuals()
        shares = self.fires @ spread
        return self.points**2 * shares * (1 - shares / spread.sum())


def _stepwise(hessian: Doubles, linear: Doubles, costs: Doubles, old: int, budget: int, most: int) -> Ints:
    """Forward and backward selection on a quadratic, by the sweep operator."""
    size = len(linear)
    table = np.block([[hessian, linear[:, None]], [linear, 0]])
    inverse = np.linalg.inv(hessian[:old, :old])
    solved = inverse @ table[:old, old:]
    table[old:, old:] -= table[old:, :old] @ solved
    table[:old, :old], table[:old, old:], table[old:, :old] = -inverse, solved, solved.T
    inside = np.arange(size) < old

    def sweep(at: int) -> None:
        pivot, column = table[at, at], table[:, at].copy()
        table[:] -= np.outer(column, column / pivot)
        table[at], table[:, at] = column / abs(pivot), column / abs(pivot)
        table[at, at] = -1 / pivot
        inside[at] = not inside[at]

    def worth() -> Doubles:
        values = table[:size, size] ** 2 / (2 * np.abs(table.diagonal()[:size]) + 1e-12) - costs
        values[0] = np.inf
        return values

    for _ in range(most):
        values = np.where(inside, -np.inf, worth())
        if values.max() <= 0:
            break
        sweep(int(values.argmax()))
    while True:
        values = np.where(inside, worth(), np.inf)
        if values.min() > 0 and inside.sum() <= budget:
            return np.flatnonzero(inside)
        sweep(int(values.argmin()))
