"""Choosing a few rules from all that were tried, and tuning the threshold on the training documents."""

import heapq
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rapier.learn.gropus.draft import Draft
from rapier.learn.gropus.knobs import K
from rapier.learn.gropus.validation import Outcome, Validator

LEVELS = (0.8, 0.6, 0.4, 0.3, 0.2, 0.1)
"""The thresholds among which one is tuned."""


class Choice(NamedTuple):
    """A rule that passed at `level`, with what it is expected to add to the rules chosen before it."""

    rule: Draft
    level: float
    right: float
    wrong: float


def select(tried: Mapping[Draft, Outcome], validator: Validator, levels: Sequence[float]) -> list[Choice]:
    """At each level, highest first, take the rule that adds most for as long as one adds anything."""
    chosen: list[Choice] = []
    cover = _Cover(tried, validator)
    rules = list(tried)
    for level in levels:
        heap = [
            (-cover.bound(rule, level), number)
            for number, rule in enumerate(rules)
            if tried[rule].precision >= level
        ]
        heapq.heapify(heap)
        while heap and heap[0][0] < 0:
            number = heapq.heappop(heap)[1]
            if cover.bound(rules[number], level) <= 0:
                continue
            choice = cover.choice(rules[number], level)
            gain = cover.gain(choice)
            if heap and -gain > heap[0][0]:
                heapq.heappush(heap, (-gain, number))
            elif gain > 0:
                chosen.append(choice)
                cover.add(choice.rule)
    return chosen or _best_alone(tried, cover, levels[-1])


def _best_alone(tried: Mapping[Draft, Outcome], cover: "_Cover", level: float) -> list[Choice]:
    """Where no rule can be trusted, a slot still gets its likeliest one."""
    valid = [rule for rule, outcome in tried.items() if outcome.precision >= level]
    best = max(valid, key=lambda rule: cover.bound(rule, max(level, 0.5)), default=None)
    return [] if best is None else [cover.choice(best, level)]


def tuned_threshold(choices: Iterable[Choice], values: int) -> float:
    """The level at which the rules are expected to have the best F1 on these many values."""
    choices = list(choices)

    def f1(level: float) -> float:
        kept = [choice for choice in choices if choice.level >= level]
        right = sum(choice.right for choice in kept)
        return 2 * right / (values + right + sum(choice.wrong for choice in kept))

    return max(K.get("levels", LEVELS), key=f1)


class _Cover:
    """What the rules chosen so far extract. A rule's tests were fitted, so each is charged as luck."""

    def __init__(self, tried: Mapping[Draft, Outcome], validator: Validator) -> None:
        self.tried, self.validator = tried, validator
        self.values = 0
        self.tokens: set[int] = set()
        self.doubt = min(1, validator.count / K.get("few", 20))
        self._matches: dict[Draft, tuple[list[list[int]], list[list[int]]]] = {}

    def add(self, rule: Draft) -> None:
        self.values |= self.tried[rule].values
        self.tokens.update(token for spans in self.matches(rule) for span in spans for token in range(*span))

    def matches(self, rule: Draft) -> tuple[list[list[int]], list[list[int]]]:
        if rule not in self._matches:
            found = self.validator.samples(rule, self.tried[rule].wrong).values()
            self._matches[rule] = (
                [s for own in found for s in own.right],
                [s for own in found for s in own.wrong],
            )
        return self._matches[rule]

    def choice(self, rule: Draft, level: float) -> Choice:
        """A mistake costs nothing where a better rule's extraction is in its way."""
        wrong = self.matches(rule)[1] if self.tried[rule].wrong else []
        return self._choice(
            rule, level, sum(s not in self.tokens and e - 1 not in self.tokens for s, e in wrong)
        )

    def bound(self, rule: Draft, level: float) -> float:
        """The gain if half of the rule's mistakes cost nothing, which takes no matching to work out."""
        return self.gain(self._choice(rule, level, self.tried[rule].wrong / 2))

    def _choice(self, rule: Draft, level: float, wrong: float) -> Choice:
        outcome = self.tried[rule]
        new = (outcome.values & ~self.values).bit_count()
        luck = outcome.size * K.get("scost", 0.3) * self.doubt * (new / outcome.right) ** 0.5
        return Choice(rule, level, new - luck, wrong + luck)

    def gain(self, choice: Choice) -> float:
        length = K.get("srel", 0.015) * self.tried[choice.rule].size * choice.right
        return (
            choice.right - choice.level * (choice.right + choice.wrong + K.get("m", 2) * self.doubt)
        ) - length * K.get("len", 1)
