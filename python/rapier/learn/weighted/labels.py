"""What the annotations say of any span, for all slots at once. A span is known by one number, its key."""

import numpy as np

from rapier.learn.examples import Range, Training
from rapier.text.arrays import Flags, Floats, Ints

_STRIDE = 256


def span_keys(starts: Ints, ends: Ints) -> Ints:
    return starts * _STRIDE + (ends - starts)


def key_spans(keys: Ints) -> tuple[Ints, Ints]:
    starts, lengths = np.divmod(keys, _STRIDE)
    return starts, starts + lengths


def _keys_of(spans: list[Range]) -> Ints:
    return span_keys(*np.array(spans, np.intp).reshape(-1, 2).T)


class Labels:
    """`keys`, `slots` and `values` have an entry for each place of each annotated value."""

    def __init__(self, training: Training) -> None:
        everything = list(training.examples.values())
        values = [(slot, places) for slot, examples in enumerate(everything) for places in examples.values]
        self.keys = _keys_of([place for _, places in values for place in places])
        self.values = np.repeat(np.arange(len(values)), [len(places) for _, places in values])
        self.slots = np.array([slot for slot, _ in values])[self.values]
        self.belief: Floats = (1 / np.bincount(self.values)[self.values]).astype(np.float32)
        """How far each place counts as a right example."""
        self.counts = np.bincount(self.slots, self.belief)
        """How many values each slot has."""
        self._settled = [_keys_of(sorted(examples.settled)) for examples in everything]
        self._unsure = np.stack(
            [examples.unsure_tokens(len(training.tokens)) for examples in everything], axis=1
        )

    def of(self, keys: Ints) -> tuple[Flags, Floats]:
        """For spans in order of key, and each slot: whether it is right, and how much it counts."""
        starts, ends = key_spans(keys)
        weight = (~(self._unsure[starts] & self._unsure[ends - 1])).astype(np.float32)
        for slot, settled in enumerate(self._settled):
            if len(settled):
                weight[np.isin(keys, settled), slot] = 0
        right = np.zeros(weight.shape, bool)
        rows = keys.searchsorted(self.keys)
        found = keys.take(rows, mode="clip") == self.keys if len(keys) else np.zeros(len(rows), bool)
        right[rows[found], self.slots[found]] = True
        weight[rows[found], self.slots[found]] = self.belief[found]
        return right, weight

    def prefer(self, scores: Floats) -> None:
        """Of a value's places, believe in those that score about as well as its best."""
        best = np.full(self.values[-1] + 1, -np.inf, np.float32)
        np.maximum.at(best, self.values, scores)
        self.belief = np.exp(scores - best[self.values])
