"""From a compressed rulebase to the rules of a file: counted, ordered and named."""

from collections.abc import Iterable

from rapier.engine.cover import Cover
from rapier.learn.examples import Range
from rapier.learn.rapier.rule import Rule
from rapier.learn.rapier.strategy import Task
from rapier.rules import model
from rapier.rules.terms import Pattern
from rapier.text.tokens import Tokens

_WELL_FOUNDED = 3


def ranked(rules: Iterable[Rule], task: Task, tokens: Tokens, prune: bool) -> list[model.Rule]:
    """Each rule is the one that adds most right matches, less wrong ones, to those before it.

    With `prune`, a match inside another does not count, and a rule that adds nothing is left out, unless
    it adds no mistake either and has a few examples: in new text it may find what the others miss.
    """
    patterns = list(dict.fromkeys(rule.pattern(task.slot) for rule in rules))
    found = (covers.get(task.slot, Cover()) for covers in task.target.covers(patterns))
    covers = dict(
        zip(patterns, (_outermost(cover, task) if prune else cover for cover in found), strict=True)
    )
    new = {pattern: (set(cover.values), set(cover.wrong)) for pattern, cover in covers.items() if cover.right}

    def gain(pattern: Pattern) -> int:
        return len(new[pattern][0]) - len(new[pattern][1])

    chosen: list[model.Rule] = []
    while new:
        best = max(new, key=gain)
        cover, (values, wrong) = covers[best], new.pop(best)
        if prune and len(values) <= len(wrong) and (wrong or len(cover.values) < _WELL_FOUNDED):
            continue
        for other_values, other_wrong in new.values():
            other_values -= values
            other_wrong -= wrong
        counts = model.Counts(len(cover.values), len(cover.wrong), tokens.quote(*cover.right[0]))
        chosen.append(model.Rule(f"{task.slot}_{len(chosen) + 1}", "enough", best, counts))
    return chosen


def _outermost(cover: Cover, task: Task) -> Cover:
    outer: set[Range] = set()
    reach = -1
    for start, end in sorted(cover.right + cover.wrong, key=lambda span: (span[0], -span[1])):
        if end > reach:
            outer.add((start, end))
            reach = end
    return Cover(
        tuple(value for value in cover.values if outer.intersection(task.examples.values[value])),
        tuple(span for span in cover.right if span in outer),
        tuple(span for span in cover.wrong if span in outer),
    )
