"""Learning from text that has no annotations.

The reference model's own extractions there are taken as weak annotations. They teach it the words that
it first found by their context, and the contexts of the words that it knew.
"""

from collections.abc import Sequence

import numpy as np

from rapier.learn.weighted.calibrate import Calibration, chosen
from rapier.learn.weighted.labels import key_spans
from rapier.learn.weighted.logistic import chance
from rapier.learn.weighted.reference import WATCHED_SCORE, Reference
from rapier.learn.weighted.regression import fit
from rapier.learn.weighted.scan import Scanner
from rapier.rules.model import Slot

STEPS = 20
ROUNDS = 1
WEIGHT = 0.3
SHARPNESS = 2
KEPT_OFFSET = 0.0


def self_train(reference: Reference, slots: Sequence[Slot], calibration: Calibration) -> Calibration:
    """Refit the reference model on all its text, and return the calibration that then holds."""
    tokens, sample = reference.table.tokens, reference.sample
    scanner = Scanner(reference.table, reference.candidates, slice(reference.size, len(tokens)))
    most = reference.quota(len(tokens) / reference.size - 1)
    for _ in range(ROUNDS):
        found = scanner.scan(reference.model, WATCHED_SCORE, most)
        sample.add(found.keys)
        odds = found.scores * calibration.slope + calibration.offsets[found.slots]
        spans = chosen(tokens, slots, [found._replace(scores=odds)])
        odds = (
            spans.scores
            + spans.repeated(spans.scores, calibration.threshold) * calibration.repeats[spans.slots]
        )
        target, weight = reference.targets()
        target[sample.keys.searchsorted(spans.keys), spans.slots] = chance(
            (odds - calibration.threshold) * SHARPNESS
        )
        weight[key_spans(sample.keys)[0] >= reference.size] *= WEIGHT
        reference.model = fit(sample.rows, target, weight, reference.prior, reference.model, STEPS)
        # The model has now met the words and contexts that made it too shy on new text.
        calibration = calibration._replace(
            slope=1.0, offsets=calibration.offsets * KEPT_OFFSET + np.float32(0.5)
        )
    return calibration
