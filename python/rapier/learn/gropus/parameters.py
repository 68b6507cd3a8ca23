"""What a user may set."""

from dataclasses import dataclass

from rapier.errors import OptionError

STEPS = ("merging", "abstraction", "substitution", "correction")


@dataclass(frozen=True)
class Parameters:
    """`precision` validates a rule, and is tuned on the training documents unless it is given.

    The steps named in `without` are left out of the cycle.
    """

    precision: float | None = None
    without: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.precision is not None and not 0 < self.precision <= 1:
            raise OptionError(
                f"--precision is {self.precision}. Give a number above 0 and up to 1, such as 0.8."
            )
        for step in self._left_out:
            if step not in STEPS:
                raise OptionError(f"There is no step '{step}' to leave out. Choose from: {', '.join(STEPS)}.")

    @property
    def _left_out(self) -> list[str]:
        given = [self.without] if isinstance(self.without, str) else self.without
        return [step.strip() for steps in given for step in steps.split(",")]

    @property
    def steps(self) -> frozenset[str]:
        return frozenset(STEPS).difference(self._left_out)
