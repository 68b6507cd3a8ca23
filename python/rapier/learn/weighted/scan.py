"""Scoring every candidate span by weights on the table's columns, without making their rows."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from rapier.learn.weighted.candidates import Candidates
from rapier.learn.weighted.table import LENGTHS, Matrix, Table
from rapier.text.arrays import Floats, Ints


class Scored(NamedTuple):
    starts: Ints
    ends: Ints
    slots: Ints
    scores: Floats


class Scanner:
    """Scans the documents from position `low` up to `high`.

    A span's score is a sum over its start, its end and its inside. A test inside counts once, so a
    token adds a value only to the spans that do not reach back to the value's previous token.
    """

    def __init__(self, table: Table, candidates: Candidates, low: int, high: int) -> None:
        self._table, self._candidates, self._low, self._high = table, candidates, low, high
        self._roles = [(role, _rows(matrix, low, high), columns) for role, matrix, columns in table.roles]
        self._repeats: list[Matrix] = []
        for role, matrix, _ in self._roles:
            if role.anchor == "inside":
                self._repeats = _repeats(matrix, int(candidates.longest.max()))

    def best(self, weights: Floats, biases: Floats, least: float, most: int) -> Scored:
        """The candidates that score `least` or more: for each slot no more than the `most` best."""
        size, table, candidates = self._high - self._low, self._table, self._candidates
        part = slice(self._low, self._high)
        order = np.argsort(-candidates.longest, kind="stable")
        weights, longest = weights[:, order], candidates.longest[order]
        opening = np.where(candidates.first[part][:, order], biases[order], np.float32(-1e4))
        closing = np.where(candidates.last[part][:, order], np.float32(0), np.float32(-1e4))
        inside, inside_weights = np.zeros_like(opening), weights[:0]
        positions = np.arange(self._low, self._high)
        for role, matrix, columns in self._roles:
            scores = matrix @ weights[columns]
            if role.anchor == "inside":
                inside, inside_weights = scores, weights[columns]
                continue
            low, high = (edge - self._low for edge in table.window(role, positions, positions + 1))
            if len(role.offsets) > 1:
                totals = np.concatenate((np.zeros((1, len(order))), np.cumsum(scores, 0, dtype=np.float64)))
                scores = (totals[high] - totals[low]).astype(np.float32)
            elif role.offsets.start:
                scores = scores[np.where(high > low, low, size - 1)]  # The last position is a hole.
            (opening if role.anchor == "first" else closing).__iadd__(scores)

        by_length, crossing = weights[-len(LENGTHS) - 1 : -1], weights[-1]
        room, line_room = candidates.room[part], _line_room(table.line[part])
        floors = np.full(len(order), least, np.float32)
        found = []
        for length in range(1, min(longest[0], size) + 1):
            active, count = int((longest >= length).sum()), size - length + 1
            if active < opening.shape[1]:
                opening, closing, inside, inside_weights = (
                    np.ascontiguousarray(scores[:, :active]) for scores in (opening, closing, inside, inside_weights)
                )
            if length > 1 and self._repeats:
                inside -= self._repeats[length - 2] @ inside_weights
            opening[:count] += inside[length - 1 :]
            opening[line_room == length - 1] += crossing[:active]
            stopped = np.flatnonzero((room == length - 1).any(axis=1))
            opening[stopped] -= (room[stopped][:, candidates.unit[order[:active]]] == length - 1) * np.float32(1e4)
            bonus = by_length[np.array(LENGTHS) <= length].sum(axis=0)[:active]
            scores = opening[:count] + closing[length - 1 :]
            hits = np.flatnonzero(scores >= floors[:active] - bonus)
            starts, slots = np.divmod(hits, active)
            scores = scores.ravel()[hits] + bonus[slots]
            for slot in np.flatnonzero(np.bincount(slots) > most):
                floors[slot] = np.partition(scores[slots == slot], -most)[-most]
            found.append((starts + self._low, starts + self._low + length, slots, scores))
        starts, ends, slots, scores = map(np.concatenate, zip(*found, strict=True))
        kept = np.flatnonzero(scores >= floors[slots])
        kept = kept[np.lexsort((-scores[kept], slots[kept]))]
        kept = kept[np.arange(len(kept)) - slots[kept].searchsorted(slots[kept]) < most]
        return Scored(starts[kept], ends[kept], order[slots[kept]], scores[kept])


def _rows(matrix: Matrix, low: int, high: int) -> Matrix:
    """Slicing would copy."""
    pointers = matrix.indptr[low : high + 1]
    own = slice(pointers[0], pointers[-1])
    return Matrix((matrix.data[own], matrix.indices[own], pointers - pointers[0]), shape=(high - low, matrix.shape[1]))


def _repeats(matrix: Matrix, longest: int) -> list[Matrix]:
    """For each distance from 1, the entries whose column's previous entry is that many rows up."""
    by_column = matrix.tocsc()
    distances = np.diff(by_column.indices, prepend=0)
    distances[by_column.indptr[:-1][np.diff(by_column.indptr) > 0]] = longest
    near = np.flatnonzero(distances < longest)
    near = near[np.argsort(distances[near].astype(np.uint8), kind="stable")]
    columns = np.repeat(np.arange(matrix.shape[1], dtype=np.int32), np.diff(by_column.indptr))
    return [
        sparse.coo_array((np.ones(len(own), np.float32), (by_column.indices[own], columns[own])), shape=matrix.shape).tocsr()
        for own in np.split(near, distances[near].searchsorted(np.arange(2, longest)))
    ]


def _line_room(line: Ints) -> Ints:
    """How many tokens from each position are in its line."""
    return line.searchsorted(line, "right") - np.arange(len(line))
