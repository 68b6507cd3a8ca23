"""The generalisation of two sequences of elements (section 3.2.8)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise, product
from math import comb, prod

from rapier.learn.generalize.constraints import Method
from rapier.learn.generalize.elements import Element, Elements, element_choices, list_length

_MOST_GROUPINGS = 20
_Alignment = tuple[tuple[Elements, Elements], ...]
"""Runs of the two patterns side by side. Each pair of runs becomes one element."""
_ANYTHING = Element()


@lru_cache(5_000)
def generalize_patterns(first: Elements, second: Elements, method: Method) -> tuple[Elements, ...]:
    """Patterns that match whatever either does: every choice for each element, in every alignment.

    Where that would be more than `method.most`, all the elements of a pattern make the same choice.
    """
    shorter, longer = sorted((first, second), key=len)
    if not longer:
        return ((),)
    table = [
        [element_choices(*runs, method) for runs in alignment] for alignment in _alignments(shorter, longer)
    ]
    distinct = [[tuple(dict.fromkeys(choices)) for choices in row] for row in table]
    if sum(prod(map(len, row)) for row in distinct) <= method.most:
        found = [pattern for row in distinct for pattern in product(*row)]
    else:
        found = [pattern for row in table for pattern in zip(*row, strict=True)]
    return tuple(dict.fromkeys(found))


def _alignments(shorter: Elements, longer: Elements) -> list[_Alignment]:
    """Elements that are exactly alike are paired, and the segments between them aligned on their own."""
    segments = list(_segments(shorter, longer))
    ways = prod(comb(len(long) - 1, len(short) - 1) for short, long in segments if short)
    if ways > _MOST_GROUPINGS:
        return [(((), (_ANYTHING._replace(upto=list_length(shorter, longer)),)),)]
    return [sum(parts, ()) for parts in product(*(_groupings(*segment) for segment in segments))]


def _segments(shorter: Elements, longer: Elements) -> Iterator[tuple[Elements, Elements]]:
    """An exact match must leave an element of the longer pattern for each other one of the shorter."""
    done = used = 0
    for at, element in enumerate(shorter):
        reach = range(used + at - done, at + len(longer) - len(shorter) + 1)
        match = next((other for other in reach if longer[other] == element), None)
        if match is not None:
            if used < match:
                yield shorter[done:at], longer[used:match]
            yield (element,), (element,)
            done, used = at + 1, match + 1
    if used < len(longer):
        yield shorter[done:], longer[used:]


def _groupings(shorter: Elements, longer: Elements) -> list[_Alignment]:
    """Each element of the shorter segment takes one or more of the longer. With none, a list takes all."""
    if not shorter:
        return [(((), longer),)]
    return [
        tuple(
            ((element,), longer[start:end])
            for element, (start, end) in zip(shorter, pairwise((0, *cuts, len(longer))), strict=True)
        )
        for cuts in combinations(range(1, len(longer)), len(shorter) - 1)
    ]
