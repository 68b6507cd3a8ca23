"""The reference model: a weight on every test. The rules imitate it, and then it is thrown away.

There are too many wrong spans to give each a row. So the model is fitted, the wrong spans that it scores
highest are added, and it is fitted again.
"""

from itertools import pairwise

import numpy as np

from rapier.learn.examples import Training
from rapier.learn.weighted.candidates import Candidates
from rapier.learn.weighted.labels import Labels, key_spans
from rapier.learn.weighted.prior import find_prior
from rapier.learn.weighted.regression import Model, fit
from rapier.learn.weighted.sample import Sample, first_guesses
from rapier.learn.weighted.scan import Scanner, Scored
from rapier.learn.weighted.table import Table
from rapier.text.arrays import Floats, Ints

FOLDS = 3
MINING_STEPS = (10, 12)
FOLD_STEPS = (10, 12)
FINAL_STEPS = 15
MINED_SCORE, WATCHED_SCORE = -4, -6


class Reference:
    """`size` is the number of annotated positions, which come first."""

    def __init__(self, training: Training, table: Table, random: np.random.Generator) -> None:
        self.table, self.candidates, self.labels = table, Candidates(training), Labels(training)
        folds = min(FOLDS, training.labelled)
        lasts = np.arange(1, folds + 1) * training.labelled // folds - 1
        self._edges = [0, *(training.tokens.holes[lasts] + 1).tolist()]
        self.size: int = self._edges[-1]
        self.sample = Sample(table)
        self.sample.add(
            np.r_[self.labels.keys, first_guesses(self.labels.keys, self.candidates, self.size, random)]
        )
        self.prior = find_prior(training, table, self.labels, self.sample)
        self.model = Model.blank(table.width, len(training.examples))

    def learn(self) -> list[Scored]:
        """Fit `model`, and return what models that had not seen them found in each fold's documents."""
        labels, sample, blank = self.labels, self.sample, self.model
        scanners = [Scanner(self.table, self.candidates, slice(*part)) for part in pairwise(self._edges)]
        most = self.quota(1 / len(scanners))
        for steps in MINING_STEPS:
            self.model = self.fitted(self.model, (steps,))
            labels.prefer(self.model.scores(sample.rows)[sample.keys.searchsorted(labels.keys), labels.slots])
            sample.add(np.concatenate([s.scan(self.model, MINED_SCORE, most).keys for s in scanners]))
        held_out = []
        if len(scanners) > 1:
            models = [self.fitted(blank, FOLD_STEPS, scanner.part) for scanner in scanners]
            held_out = [s.scan(model, WATCHED_SCORE, most) for s, model in zip(scanners, models, strict=True)]
            sample.add(np.concatenate([found.keys[found.scores > MINED_SCORE] for found in held_out]))
            self.model = Model(*(np.mean(parts, axis=0) for parts in zip(*models, strict=True)))
        self.model = self.fitted(self.model, (FINAL_STEPS,))
        return held_out

    def quota(self, share: float) -> Ints:
        """How many spans of each slot to look at, in this many times the annotated text."""
        most: Ints = np.ceil((2 * self.labels.counts + 300) * share).astype(np.intp)
        return most

    def targets(self) -> tuple[Floats, Floats]:
        """For each span of the sample and each slot: whether it is right, and how much that counts."""
        right, weight = self.labels.of(self.sample.keys)
        weight *= self.candidates.considered(*key_spans(self.sample.keys)) | right
        return right.astype(np.float32), weight

    def fitted(self, model: Model, rounds: tuple[int, ...], without: slice | None = None) -> Model:
        rows, (target, weight) = self.sample.rows, self.targets()
        if without:
            starts, _ = key_spans(self.sample.keys)
            kept = np.flatnonzero((starts < without.start) | (starts >= without.stop))
            rows, target, weight = rows[kept], target[kept], weight[kept]
        for steps in rounds:
            model = fit(rows, target, weight, self.prior, model, steps)
        return model
