"""Every feature that a token test can name, and every kind of region."""

from collections.abc import Callable

import numpy as np

from rapier.text import layout, mentions
from rapier.text.arrays import Column, ranges
from rapier.text.chunks import chunks
from rapier.text.elements import elements
from rapier.text.numbers import number
from rapier.text.sentences import sentence
from rapier.text.tokens import Region, Tokens
from rapier.text.vocabulary import WORD_FEATURES

REGIONS: dict[str, Callable[[Tokens], list[Region]]] = {"chunk": chunks, "element": elements}


def regions(tokens: Tokens, kind: str) -> list[Region]:
    return tokens.layer(REGIONS[kind])


def inside(tokens: Tokens) -> Column:
    return _region_column(regions(tokens, "element"))


def in_chunk(tokens: Tokens) -> Column:
    return _region_column(regions(tokens, "chunk"))


def _region_column(found: list[Region]) -> Column:
    names = {name: key for key, name in enumerate(sorted({region.name for region in found}), 1)}
    keys, starts, ends = np.array([(names[name], *rest) for name, *rest in found], np.intp).reshape(-1, 3).T
    return Column(
        np.repeat(keys, ends - starts), [(), *((name,) for name in names)], ranges(starts, ends - starts)
    )


PLACE_FEATURES: dict[str, Callable[[Tokens], Column]] = {
    feature.__name__: feature
    for feature in (
        *(layout.space_before, layout.space_after, layout.line, layout.part, layout.label),
        *(layout.line_first, layout.line_last, layout.line_above, layout.line_below),
        *(mentions.mention, mentions.also, mentions.also_after, mentions.also_before, mentions.also_in_line),
        *(number, sentence, inside, in_chunk),
    )
}
FEATURES = (*WORD_FEATURES, *PLACE_FEATURES)


def column(tokens: Tokens, feature: str) -> Column:
    if feature in WORD_FEATURES:
        return Column(tokens.types, tokens.vocabulary.values(feature))
    return tokens.layer(PLACE_FEATURES[feature])
