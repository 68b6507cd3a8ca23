"""Turning the reference model's scores into chances, by how it did on documents that it had not seen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rapier.engine.program import choose
from rapier.learn.weighted.labels import Labels, span_keys
from rapier.learn.weighted.logistic import chance, newton
from rapier.learn.weighted.scan import Scored
from rapier.rules.model import Slot
from rapier.text.arrays import Floats, Ints
from rapier.text.tokens import Tokens

SCALE = 10
"""The points that multiply the odds by e."""
_USUAL_THRESHOLD = -1.0


class Calibration(NamedTuple):
    """A span's log odds are `slope * score + offsets[slot]`, plus `repeats[slot]` if it repeats a value."""

    slope: float
    offsets: Floats
    repeats: Floats
    threshold: float
    hits: Floats
    """For each slot, the share of its values that were their document's best span."""


class Chosen(NamedTuple):
    """Spans that do not get in each other's way. `lead` is the best of them with the same value."""

    keys: Ints
    slots: Ints
    scores: Floats
    documents: Ints
    lead: Ints

    def repeated(self, odds: Floats, threshold: float) -> np.ndarray:
        """Which spans repeat a value that is extracted."""
        repeated: np.ndarray = (self.lead != np.arange(len(odds))) & (odds[self.lead] >= threshold)
        return repeated


def chosen(tokens: Tokens, slots: Sequence[Slot], found: Sequence[Scored]) -> Chosen:
    rows = [np.c_[part.starts, part.ends, part.slots, np.rint(part.scores * SCALE)] for part in found]
    taken = choose(tokens, slots, np.concatenate([np.zeros((0, 4)), *rows]).astype(np.intp))
    starts, ends, numbers, points = taken.T
    documents = tokens.document[starts]
    leads: dict[tuple[int, int, bytes], int] = {}
    lead = [
        leads.setdefault((document, slot, tokens.words[start:end].tobytes()), at)
        for at, (start, end, slot, _, document) in enumerate(np.c_[taken, documents].tolist())
    ]
    scores = (points / SCALE).astype(np.float32)
    return Chosen(span_keys(starts, ends), numbers, scores, documents, np.array(lead, np.intp))


def calibrate(
    tokens: Tokens, slots: Sequence[Slot], labels: Labels, held_out: Sequence[Scored]
) -> Calibration:
    """A logistic regression on the spans that extraction would choose. Each slot leans on the others."""
    spans, count = chosen(tokens, slots, held_out), len(slots)
    keys, places = np.unique(spans.keys, return_inverse=True)
    right, weight = (array[places, spans.slots] for array in labels.of(keys))
    weight[right] = 1
    from_template = np.array([document.fields is not None for document in tokens.documents])[spans.documents]
    weight[from_template & (spans.lead != np.arange(len(weight)))] = 0

    # The slope, the offset and the repeats' bonus, and then each slot's departures from the last two.
    usual = np.r_[1.0, 1.0, 1.0, np.zeros(2 * count)]
    precision = np.r_[20.0, 1.0, 1.0, np.full(2 * count, 2.0)]
    own = spans.slots == np.arange(count)[:, None]
    point, repeated, threshold = usual, np.zeros(len(weight), bool), _USUAL_THRESHOLD
    for _ in range(2 if len(weight) else 0):
        columns = np.vstack(
            (spans.scores, np.ones(len(weight)), repeated, own, own * repeated), dtype=np.float32
        )
        point = newton(columns, right.astype(np.float32), weight, point, precision, usual, 10)
        odds = point.astype(np.float32) @ columns
        threshold = _threshold(chance(odds[weight > 0]), labels.counts.sum())
        repeated = spans.repeated(odds, threshold)
    offsets, repeats = (point[1:3, None] + point[3:].reshape(2, count)).astype(np.float32)
    _, best = np.unique(spans.documents * count + spans.slots, return_index=True)
    hits = np.bincount(spans.slots[best], right[best], count) / labels.counts
    return Calibration(max(float(point[0]), 0.3), offsets, repeats.clip(0), threshold, hits.astype(np.float32))


def _threshold(chances: Floats, wanted: float) -> float:
    """F1 is highest if spans are taken from half the F1 that can be had. The result is in log odds."""
    ranked = np.sort(chances)[::-1]
    best = (2 * np.cumsum(ranked) / (np.arange(1, len(ranked) + 1) + wanted)).max(initial=0)
    least = np.clip(best / 2, 0.05, 0.5)
    return float(np.log(least / (1 - least)))
