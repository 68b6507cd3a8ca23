"""Substitution: one rule's context around another's filler, for expressions that training never showed."""

from rapier.learn.gropus.draft import Draft, Filler


def substitute(first: Draft, second: Draft) -> list[Draft]:
    """Each of the two rules with a filler of the other in place of its own for that slot."""
    return [*with_fillers_of(first, second), *with_fillers_of(second, first)]


def with_fillers_of(rule: Draft, donor: Draft) -> list[Draft]:
    fillers = {part.slot: part for part in donor if isinstance(part, Filler)}
    return [
        (*rule[:index], fillers[part.slot], *rule[index + 1 :])
        for index, part in enumerate(rule)
        if isinstance(part, Filler) and fillers.get(part.slot, part) != part
    ]
