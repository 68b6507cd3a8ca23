"""A rule while it is being learned: a flat sequence of parts, which the steps take apart and rejoin.

A chunk or an element stands in it as its two edges, so patterns line up whatever their nesting.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from rapier.learn.generalize import Constraint, Element
from rapier.learn.generalize.elements import LONGEST_LIST
from rapier.rules.terms import Pattern, Term

ANY = Element()
GAP = Element(upto=LONGEST_LIST)
"""A list of this length stands for a gap."""
NOT = "not "
"""Put before a constraint's feature, it says that the token has none of the values."""


class Filler(NamedTuple):
    """A slot's pattern, what its `first` and `last` tokens must be besides, and its other conditions."""

    slot: str
    parts: tuple[Element | Term, ...]
    first: Element = ANY
    last: Element = ANY
    conditions: tuple[Term, ...] = ()


Context: TypeAlias = tuple[Element | Term, ...]
"""Items, lists and gaps, and terms of the rule language for edges, chunks and negations."""
Draft: TypeAlias = tuple[Element | Term | Filler, ...]


def split(draft: Draft) -> tuple[list[Context], list[Filler]]:
    """The fillers, and the contexts before, between and after them."""
    contexts: list[Context] = [()]
    for part in draft:
        if isinstance(part, Filler):
            contexts.append(())
        else:
            contexts[-1] += (part,)
    return contexts, [part for part in draft if isinstance(part, Filler)]


def join(contexts: list[Context], fillers: list[Filler]) -> Draft:
    """The reverse of `split`, less the parts at either end that ask for nothing."""
    parts: list[Element | Term | Filler] = list(contexts[0])
    for filler, context in zip(fillers, contexts[1:], strict=True):
        parts += filler, *context
    for end in (0, -1):
        while isinstance(part := parts[end], Element) and (part.upto or not part.constraints):
            del parts[end]
    return tuple(parts)


def is_item(part: object) -> bool:
    """Whether the part matches exactly one token."""
    return isinstance(part, Element) and not part.upto


def is_edge(part: object) -> bool:
    return isinstance(part, Term) and part.name in ("start_of", "end_of")


def constrained(element: Element, *more: Constraint) -> Element:
    """The element with more constraints. Those that negate one feature become one."""
    kept = dict.fromkeys(c for c in (*element.constraints, *more) if not c.feature.startswith(NOT))
    denied: dict[str, set[str]] = {}
    for feature, values in (*element.constraints, *more):
        if feature.startswith(NOT):
            denied.setdefault(feature, set()).update(values)
    negations = [Constraint(feature, tuple(sorted(values))) for feature, values in denied.items()]
    return Element((*kept, *negations), element.upto)


def tested(element: Element) -> Iterator[Constraint]:
    """The constraints that a rule shows. A word's lemma, tag and shape are kept only for merging."""
    features = {constraint.feature for constraint in element.constraints}
    implied = _IMPLIED if "word" in features else _IMPLIED[1:] if "lemma" in features else ()
    return (constraint for constraint in element.constraints if constraint.feature not in implied)


_IMPLIED = ("lemma", "tag", "shape", "class")


def pattern(draft: Draft) -> Pattern:
    """The draft in the rule language."""
    terms = [_term(part) for part in draft]
    for end, name in (
        (0, "not_preceded_by"),
        (-1, "not_followed_by"),
    ):  # These hold at a document's edge too.
        if isinstance(term := terms[end], Term) and term.name == "not":
            terms[end] = Term(name, term.args)
    return tuple(terms)


@lru_cache(100_000)
def _term(part: Element | Term | Filler) -> str | Term:
    if isinstance(part, Term):
        return part
    if isinstance(part, Filler):
        return _slot(part)
    test = token_test(part)
    if part.upto == GAP.upto:
        return "gap" if test == "any" else Term("gap", test)
    return Term("upto", part.upto, test) if part.upto else test


def token_test(element: Element) -> str | Term:
    shown = sorted(tested(element), key=lambda constraint: constraint.feature.startswith(NOT))
    tests: list[Term] = []
    for negated, group in groupby(shown, lambda constraint: constraint.feature.startswith(NOT)):
        own = tuple(Constraint(feature.removeprefix(NOT), values).term() for feature, values in group)
        tests += [Term("not", own[0] if len(own) == 1 else Term("or", own))] if negated else own
    return Term("and", tuple(tests)) if len(tests) > 1 else tests[0] if tests else "any"


def _slot(filler: Filler) -> Term:
    parts, conditions = list(filler.parts), []
    for end, name, element in ((0, "first", filler.first), (-1, "last", filler.last)):
        if isinstance(part := parts[end], Element) and not part.upto:
            parts[end] = constrained(part, *element.constraints)
        elif element.constraints:
            conditions.append(Term(name, token_test(element)))
    stated = (*conditions, *filler.conditions)
    return Term("slot", filler.slot, tuple(map(_term, parts)), *([stated] if stated else []))
