"""Which tokens of a span and around it are tested, for which features, and how far each is trusted."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

NEAR = 8
LENGTHS = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 27, 33, 40, 50, 65, 85, 110, 150)
"""A span is tested for having at least so many tokens."""


class Role(NamedTuple):
    """The tokens at `offsets` from a span's `first` or `last` token, any `inside` it, or its `only` one.

    `trust` scales the weights that the reference model expects there.
    """

    anchor: Literal["first", "last", "inside", "only"]
    offsets: range
    trust: float
    features: tuple[str, ...]

    @property
    def in_filler(self) -> bool:
        return self.offsets.start == 0


def _at(offset: int) -> range:
    return range(offset, offset + 1)


_FAR = ("word", "shape", "tag")
_CLOSE = (*_FAR, "lexfile", "lower_tag", "list")
_WORD = (*_FAR, "sense", "name_of", "lower_tag", "capital_tag", "prefix", "suffix", "list")
_SPACES = ("space_before", "space_after")
LINE_FEATURES = ("line", "part", "label", "line_first", "line_last", "line_above", "line_below", "inside")
MENTION_FEATURES = ("mention", "also", "also_after", "also_before", "also_in_line")

ROLES = (
    Role("first", range(-NEAR, 0), 0.7, ("word",)),
    Role("first", _at(-3), 0.5, _FAR),
    Role("first", _at(-2), 0.6, (*_CLOSE, "space_before")),
    Role("first", _at(-1), 1.2, (*_CLOSE, "space_before", "inside")),
    Role("first", _at(0), 1, (*_WORD, "lemma", "in_chunk", *_SPACES, *LINE_FEATURES, *MENTION_FEATURES)),
    Role("inside", _at(0), 1, (*_WORD, "lemma", *MENTION_FEATURES)),
    Role("only", _at(0), 1, (*_WORD, *MENTION_FEATURES)),
    Role(
        "last", _at(0), 1, (*_WORD, "lemma", "in_chunk", *_SPACES, "line_below", "inside", *MENTION_FEATURES)
    ),
    Role("last", _at(1), 1.2, (*_CLOSE, "space_after", "inside")),
    Role("last", _at(2), 0.6, (*_CLOSE, "space_after")),
    Role("last", _at(3), 0.5, _FAR),
    Role("last", range(1, NEAR + 1), 0.7, ("word",)),
)

BREAK, BREAKS = "break", ("line", "paragraph")
"""One column stands for either kind of line break."""
_TOO_GENERAL = {"entity.n.01", "physical_entity.n.01", "abstraction.n.06", "object.n.01", "whole.n.02"}


def test_name(feature: str) -> str:
    """`lexfile` is the part of `sense` that context is tested for, and `list` is a person's word list."""
    return {"lexfile": "sense", "list": "word"}.get(feature, feature)


def _with_break(spaces: tuple[str, ...]) -> Sequence[str]:
    return (*spaces, BREAK) if spaces and spaces[0] in BREAKS else spaces


COLUMN_VALUES: dict[str, Callable[[tuple[str, ...]], Sequence[str]]] = {
    "lexfile": lambda classes: classes[:1],
    "sense": lambda classes: [name for name in classes if name not in _TOO_GENERAL],
    "prefix": lambda prefixes: prefixes[2:4],
    "suffix": lambda suffixes: suffixes[1:4],
    "space_before": _with_break,
    "space_after": _with_break,
}
"""The values that get a column, of those that a token has, where that is not all of them."""
