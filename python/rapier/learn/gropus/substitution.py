"""Substitution: one rule's context around another's filler, for expressions that training never showed."""

from rapier.learn.gropus.draft import Draft, Filler


def substitute(first: Draft, second: Draft) -> list[Draft]:
    """Each of the two rules with a filler of the other in place of its own for that slot."""
    return [
        (*own[:index], filler, *own[index + 1 :])
        for own, other in ((first, second), (second, first))
        for index, part in enumerate(own)
        for filler in other
        if isinstance(part, Filler)
        and isinstance(filler, Filler)
        and filler.slot == part.slot
        and filler != part
    ]
