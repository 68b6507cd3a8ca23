"""The choices on which the published search and the default one differ."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rapier.engine.cover import Tally, Target
from rapier.learn.examples import Examples
from rapier.learn.generalize import Elements, Method, generalize_patterns
from rapier.learn.rapier.parameters import Settings
from rapier.learn.rapier.rule import Rule
from rapier.learn.rapier.specific import BaseRule, MostSpecific, Pair

Used = tuple[int, int]
"""How many elements of one side of each base rule a rule has taken in."""


class Candidate(NamedTuple):
    """A rule in the beam, with the pair that it came from. The lowest value is the best."""

    value: float
    tally: Tally
    rule: Rule
    pair: Pair
    used: tuple[Used, Used]


@dataclass
class Task:
    """One slot to learn. `target` holds all its examples."""

    examples: Examples
    target: Target
    settings: Settings
    random: Random
    trace: Callable[[str], None] | None = None

    @property
    def slot(self) -> str:
        return self.examples.slot

    @property
    def few(self) -> bool:
        """Whether the slot has so few examples that it must make do with less evidence."""
        return len(self.examples.values) <= 10

    def show(self, title: str, entries: Iterable[Candidate | BaseRule]) -> None:
        """One step of the trace."""
        if self.trace:
            self.trace("\n    ".join([f"{self.slot}: {title}", *map(self._line, entries)]))

    def _line(self, entry: Candidate | BaseRule) -> str:
        if isinstance(entry, MostSpecific):
            return str(entry)
        if isinstance(entry, Rule):
            return ", ".join(map(str, entry.pattern(self.slot)))
        right, wrong = entry.tally
        return f"{entry.value:9.3f} {right:4} right {wrong:5} wrong  {self._line(entry.rule)}"


class Strategy(ABC):
    """With `longest`, a match inside another of the same rule does not count."""

    longest = False

    def __init__(self, task: Task, method: Method) -> None:
        self.task, self.method = task, method

    @property
    def target(self) -> Target:
        """What rules are counted against."""
        return self.task.target

    @abstractmethod
    def pairs(self, rulebase: list[BaseRule]) -> list[Pair]:
        """The next pairs to generalise, if any are left."""

    @abstractmethod
    def value(self, rule: Rule, tally: Tally, pair: Pair) -> float:
        """The lower, the better."""

    @abstractmethod
    def beam(self, ranked: list[Candidate]) -> list[Candidate]:
        """Those to keep of some candidates in order of value, the best still first."""

    @abstractmethod
    def finished(self, beam: list[Candidate]) -> bool:
        """Whether specialising may stop at once."""

    def fillers(self, pair: Pair) -> Iterable[Elements]:
        """The fillers that the search starts from."""
        return generalize_patterns(pair[0].filler, pair[1].filler, self.method)

    def worth_specializing(self, candidate: Candidate) -> bool:
        return True

    def polished(self, best: Candidate) -> Candidate:
        """The result of a search that ended with `best`."""
        return best

    def acceptable(self, candidate: Candidate) -> bool:
        """A rule may make a few mistakes, since annotators do (section 3.2.5)."""
        right, wrong = candidate.tally
        return right > 0 and (wrong == 0 or (right - wrong) / (right + wrong) > self.task.settings.noise)

    def added(self, rule: Rule) -> None:
        """Told of each rule that joins the rulebase."""
        return
