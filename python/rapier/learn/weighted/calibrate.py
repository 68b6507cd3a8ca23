"""Turning the reference model's scores into chances, from how it did on documents that it had not seen."""

from typing import NamedTuple

import numpy as np

from rapier.engine.program import choose
from rapier.learn.examples import Training
from rapier.learn.weighted.knobs import K
from rapier.learn.weighted.labels import Labels, span_keys
from rapier.learn.weighted.logistic import chance, newton
from rapier.learn.weighted.scan import Scored
from rapier.rules.model import Slot
from rapier.text.arrays import Floats


class Calibration(NamedTuple):
    """A span's log odds are `slope * score + offsets[slot]`, plus `repeats[slot]` if its value was taken."""

    slope: float
    offsets: Floats
    repeats: Floats
    threshold: float


def calibrate(training: Training, slots: list[Slot], labels: Labels, held_out: list[Scored]) -> Calibration:
    tokens, count = training.tokens, len(slots)
    rows = np.concatenate([np.c_[*found[:3], (found.scores * 10).astype(np.intp)] for found in held_out] or [np.zeros((0, 4), np.intp)])
    starts, ends, slot, points = choose(tokens, slots, rows).T
    scores = (points / 10).astype(np.float32)
    keys, places = np.unique(span_keys(starts, ends), return_inverse=True)
    right, weight = (array[places, slot] for array in labels.of(keys))
    weight[right] = 1

    first: dict[tuple[int, int, bytes], int] = {}
    words, documents = tokens.words, tokens.document[starts].tolist()
    spans = zip(documents, slot.tolist(), starts.tolist(), ends.tolist(), strict=True)
    lead = np.array([first.setdefault((d, s, words[a:b].tobytes()), n) for n, (d, s, a, b) in enumerate(spans)], np.intp)
    later = lead != np.arange(len(lead))
    filled = np.array([document.fields is not None for document in tokens.documents])[documents]
    weight[later & filled] = 0

    own = (slot == np.arange(count)[:, None]).astype(np.float32)
    prior = np.r_[K.get("a0", 1), K.get("b0", 1), K.get("r0", 1), np.zeros(2 * count)]
    precision = np.r_[K.get("pa", 20), K.get("pb", 1), 1, np.full(count, K.get("ps", 2)), np.full(count, 2)].astype(float)
    point, repeated, threshold = prior, np.zeros(len(slot), bool), -1.0
    for _ in range(2):
        columns = np.vstack((scores, np.ones_like(scores), repeated, own, own * repeated)).astype(np.float32)
        point = newton(columns, right.astype(np.float32), weight, point, precision, prior, 10)
        odds = point.astype(np.float32) @ columns
        chances = np.sort(chance(odds[weight > 0]))[::-1]
        best = (2 * np.cumsum(chances) / (np.arange(1, len(chances) + 1) + labels.values[-1] + 1)).max(initial=0)
        share = np.clip(best / 2, 0.05, 0.5) if held_out else 0.3
        threshold = float(np.log(share / (1 - share)))
        repeated = later & (odds[lead] >= threshold)
    offsets, repeats = point[1] + point[3 : 3 + count], point[2] + point[3 + count :]
    return Calibration(float(point[0]), offsets.astype(np.float32), repeats.astype(np.float32), threshold)
