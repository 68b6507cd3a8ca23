"""Validation: applying rules to the training documents, and comparing their extractions with a person's."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from rapier.engine.corpus import Corpus
from rapier.engine.cover import Target
from rapier.engine.sample import Sample, samples
from rapier.learn.examples import Examples
from rapier.learn.gropus.draft import Draft, pattern, size
from rapier.learn.gropus.initial import Instance
from rapier.learn.gropus.knobs import K
from rapier.rules.model import Slot
from rapier.rules.terms import Term
from rapier.text.arrays import Ints

MISTAKES_SEEN = 400


class Outcome(NamedTuple):
    """How a rule did: the values that it extracts, as the bits of a number, and its wrong extractions."""

    values: int
    wrong: int
    size: float

    @property
    def right(self) -> int:
        return self.values.bit_count()

    @property
    def precision(self) -> float:
        return self.right / (self.right + self.wrong) if self.values else 0.0


class Mistakes(NamedTuple):
    """One slot's `right` matches with the `worth` of each, and a sample of the `total` that are `wrong`."""

    slot: str
    right: Ints
    worth: np.ndarray
    wrong: Ints
    total: int
    longest: int


class Validator:
    """Numbers the values of some slots one after another, and tries no rule twice."""

    def __init__(self, corpus: Corpus, examples: Sequence[Examples], slots: Sequence[Slot]) -> None:
        self._target = Target(corpus, examples, tuple(Term("slot", own.name, own.settings) for own in slots))
        self._longest = {own.name: int(str(own.setting("longest"))) for own in slots}
        self.count = sum(len(own.values) for own in examples)
        self._numbers: dict[tuple[str, int, int], int] = {}
        for number, (slot, places) in enumerate(
            (own.slot, places) for own in examples for places in own.values
        ):
            self._numbers.update({(slot, *place): number for place in places})
        self._known: dict[Draft, Outcome] = {}

    def values(self, instance: Instance) -> int:
        """The values that an instance holds, as bits."""
        return sum(1 << self._numbers[place] for place in instance)

    def outcome(self, draft: Draft) -> Outcome:
        return self.outcomes([draft])[draft]

    def outcomes(self, drafts: Iterable[Draft]) -> dict[Draft, Outcome]:
        wanted = list(dict.fromkeys(drafts))
        new = [draft for draft in wanted if draft not in self._known]
        for draft, found in zip(new, samples(self._target, map(pattern, new), 0) if new else [], strict=True):
            values = 0
            for slot, sample in found.items():
                for start, end in sample.right:
                    values |= 1 << self._numbers[slot, start, end]
            self._known[draft] = Outcome(
                values, sum(sample.mistakes for sample in found.values()), size(draft)
            )
        return {draft: self._known[draft] for draft in wanted}

    def samples(self, draft: Draft, most: int) -> dict[str, Sample]:
        return samples(self._target, [pattern(draft)], most)[0]

    def mistakes(self, draft: Draft, covered: int, covered_worth: float) -> Mistakes:
        """Those of the slot that the rule gets wrong most often. Values that are `covered` are worth less."""
        found = self.samples(draft, K.get("seen", MISTAKES_SEEN))
        slot, (right, count, wrong) = max(found.items(), key=lambda item: item[1].mistakes)
        numbers = np.array([self._numbers[slot, start, end] for start, end in right], np.intp)
        worth = np.array([covered_worth if covered >> number & 1 else 1.0 for number in numbers.tolist()])
        worth /= np.bincount(numbers)[numbers]
        return Mistakes(slot, _spans(right), worth, _spans(wrong), count, self._longest[slot])


def _spans(listed: list[list[int]]) -> Ints:
    return np.array(listed, np.intp).reshape(-1, 2)
