"""From a compressed rulebase to the rules of a file."""

from rapier.engine.cover import Cover
from rapier.learn.rapier.covering import X
from rapier.learn.rapier.rule import Rule
from rapier.learn.rapier.strategy import Task
from rapier.rules import model
from rapier.text.tokens import Tokens


def ranked(rules: list[Rule], task: Task, tokens: Tokens, most: int | None, longest: bool) -> list[model.Rule]:
    """The rules, each time the one that adds most to those before it. One that adds nothing is left out."""
    patterns = list(dict.fromkeys(rule.pattern(task.slot) for rule in rules))
    covers = [found.get(task.slot, Cover()) for found in task.target.covers(patterns)]
    if longest:
        covers = [_outermost(cover) for cover in covers]
    left = {number: (set(cover.values), set(cover.wrong)) for number, cover in enumerate(covers)}
    chosen: list[model.Rule] = []
    while left and len(chosen) != most:
        number = max(left, key=lambda n: len(left[n][0]) - X["fcost"] * len(left[n][1]))
        values, wrong = left.pop(number)
        if len(values) - X["fcost"] * len(wrong) <= 0 and not X["final"]:
            break
        left = {n: (own - values, mistakes - wrong) for n, (own, mistakes) in left.items()}
        cover = covers[number]
        counts = model.Counts(len(cover.values), len(cover.wrong), tokens.quote(*cover.right[0]))
        chosen.append(model.Rule(f"{task.slot}_{len(chosen) + 1}", "enough", patterns[number], counts))
    return chosen


def _outermost(cover: Cover) -> Cover:
    inner, reach = set(), -1
    for start, end in sorted(cover.right + cover.wrong, key=lambda span: (span[0], -span[1])):
        if end <= reach:
            inner.add((start, end))
        reach = max(reach, end)
    return cover._replace(wrong=tuple(span for span in cover.wrong if span not in inner))
