"""What a rule is worth beside the others: the values that it adds, less its mistakes and its length."""

from typing import NamedTuple

from rapier.learn.gropus.knobs import K
from rapier.learn.gropus.validation import Outcome

COVERED_WORTH = 0.1
"""A value that another rule extracts already still says a little for this one."""


class Merit(NamedTuple):
    """The other rules extract the values `covered`, and a rule must reach the precision `threshold`."""

    threshold: float
    covered: int

    def worth(self, outcome: Outcome) -> float:
        new = (outcome.values & ~self.covered).bit_count()
        return new + K.get("cw", COVERED_WORTH) * (outcome.right - new)

    def gain(self, outcome: Outcome) -> float:
        """Zero for a rule of no length whose precision is just the threshold. Each test must pay its way."""
        worth = self.worth(outcome)
        price = (K.get("cost", 0.1) + K.get("rel", 0.03) * worth) * (1 - self.threshold) + K.get(
            "abs", 0.2
        ) * min(1, worth / 8)
        return worth * (1 - self.threshold) - outcome.wrong * self.threshold - price * outcome.size

    def promise(self, outcome: Outcome) -> float:
        """How much correction may make of a rule: it can remove mistakes, but never add values."""
        worth = self.worth(outcome)
        return float(worth * (worth / (worth + outcome.wrong + 1)) ** K.get("prom", 0.3))
