"""What a rule is worth beside the others: the values that it adds, less its mistakes and its size."""

from typing import NamedTuple

from rapier.learn.gropus.validation import Outcome

_COVERED_WORTH = 0.1
"""A value that another rule extracts already still says a little for this one."""


class Merit(NamedTuple):
    """The other rules extract the values `covered`, and a rule must reach the precision `threshold`."""

    threshold: float
    covered: int

    def value_worth(self, number: int) -> float:
        return _COVERED_WORTH if self.covered >> number & 1 else 1.0

    def worth(self, outcome: Outcome) -> float:
        new = (outcome.values & ~self.covered).bit_count()
        return new + _COVERED_WORTH * (outcome.right - new)

    def validates(self, outcome: Outcome) -> bool:
        return outcome.precision >= self.threshold and bool(outcome.values & ~self.covered)

    def gain(self, outcome: Outcome) -> float:
        """Right and wrong cancel at the threshold. A test costs 3% of the values, and a little more."""
        worth, right = self.worth(outcome), 1 - self.threshold
        price = (0.1 + 0.03 * worth) * right + min(0.5, worth / 16)
        return worth * right - outcome.wrong * self.threshold - price * outcome.size

    def best_corrected(self, outcome: Outcome) -> float:
        """Correction can remove mistakes, but never adds values."""
        return self.gain(outcome._replace(wrong=0))

    def promise(self, outcome: Outcome) -> float:
        """Which rejected rules to correct first: those with many values, even at a low precision."""
        worth = self.worth(outcome)
        return float(worth * (worth / (worth + outcome.wrong + 1)) ** 0.3)
