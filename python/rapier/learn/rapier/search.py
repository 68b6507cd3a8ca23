"""Finding one new rule: generalise the fillers of pairs, then specialise outward (Figures 5 and 11)."""

from collections.abc import Iterator
from itertools import count
from operator import attrgetter

from rapier.learn.generalize import Method, generalize_patterns
from rapier.learn.rapier.rule import POST, PRE, Rule, Side, context_pattern
from rapier.learn.rapier.specific import Pair
from rapier.learn.rapier.strategy import Candidate, Strategy, Used
from rapier.rules.terms import Pattern, Term

FURTHEST = 30
"""The most elements of context on one side."""
_by_value = attrgetter("value")


def find_new_rule(pairs: list[Pair], strategy: Strategy) -> Candidate:
    """Figure 5: the best generalisation of any of the pairs that a beam search finds."""
    task = strategy.task
    generalizations = [found for pair in pairs for found in _generalize_fillers(pair, strategy)]
    beam = strategy.beam(sorted(generalizations, key=_by_value))
    stale = 0
    for reach in count(1):
        best = beam[0].value
        for side in (PRE, POST):
            parents = [current for current in beam if strategy.worth_specializing(current)]
            new = [found for current in parents for found in _specializations(current, side, reach, strategy)]
            beam = strategy.beam(sorted(beam + new, key=_by_value))
        task.show(f"beam, with context up to {reach} away", beam)
        stale = 0 if beam[0].value < best else stale + 1
        if strategy.finished(beam) or stale >= task.settings.patience or reach == FURTHEST:
            break
    return strategy.polished(beam[0])


def specialize(current: Candidate, side: Side, reach: int, method: Method) -> dict[Rule, Used]:
    """Figure 11, for either side: add the base rules' unused context, up to `reach` elements away.

    One of the two may stop an element short, so that contexts of different lengths can line up.
    """
    used, inner = current.used[side], current.rule.context(side)
    first, second = (base.context(side, reach) for base in current.pair)
    found: dict[Rule, Used] = {}
    for one, other in ((reach, reach), (reach, reach - 1), (reach - 1, reach)):
        segments = first[used[0] : one], second[used[1] : other]
        now_used = used[0] + len(segments[0]), used[1] + len(segments[1])
        if side == PRE:
            segments = segments[0][::-1], segments[1][::-1]
        for segment in generalize_patterns(*segments, method) if now_used != used else ():
            outer = segment[::-1] if side == PRE else segment
            found.setdefault(current.rule.with_context(side, inner + outer), now_used)
    return found


def evaluate(rules: list[Rule], pair: Pair, strategy: Strategy) -> list[Candidate]:
    """Rules that may have nothing in common, as candidates that have used no context."""
    slot = strategy.task.slot
    families = [_family(rule, POST, [context_pattern(POST, rule.post)], slot) for rule in rules]
    tallies = strategy.target.variant_counts(families, strategy.longest)
    return [
        Candidate(strategy.value(rule, tally, pair), tally, rule, pair, ((0, 0), (0, 0)))
        for rule, tally in zip(rules, tallies, strict=True)
    ]


def _generalize_fillers(pair: Pair, strategy: Strategy) -> list[Candidate]:
    one_line = pair[0].one_line and pair[1].one_line
    found = evaluate([Rule((), filler, (), one_line) for filler in strategy.fillers(pair)], pair, strategy)
    strategy.task.show("pair", pair)
    strategy.task.show("generalisations of the fillers", found)
    return found


def _specializations(current: Candidate, side: Side, reach: int, strategy: Strategy) -> Iterator[Candidate]:
    """They go to Prolog in one batch, so that the filler and the other side are matched only once."""
    rules = specialize(current, side, reach, strategy.method)
    patterns = [context_pattern(side, rule.context(side)) for rule in rules]
    tallies = {context_pattern(side, current.rule.context(side)): current.tally}
    if new := [pattern for pattern in dict.fromkeys(patterns) if pattern not in tallies]:
        family = _family(current.rule, side, new, strategy.task.slot)
        tallies.update(zip(new, strategy.target.variant_counts([family], strategy.longest), strict=True))
    for (rule, used), pattern in zip(rules.items(), patterns, strict=True):
        tally = tallies[pattern]
        both = (used, current.used[POST]) if side == PRE else (current.used[PRE], used)
        yield Candidate(strategy.value(rule, tally, current.pair), tally, rule, current.pair, both)


def _family(rule: Rule, side: Side, variants: list[Pattern], slot: str) -> Term:
    if side == PRE:
        return Term("before", tuple(variants), rule.slot_term(slot), context_pattern(POST, rule.post))
    return Term("after", context_pattern(PRE, rule.pre), rule.slot_term(slot), tuple(variants))
