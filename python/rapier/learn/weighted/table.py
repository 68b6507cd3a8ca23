"""The single tests that a span can be put to, as a table of which holds where.

A column of the table is one value of one feature in one role.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from rapier.learn.matrices import Matrix, feature_matrix, window_sums
from rapier.learn.weighted.postings import Postings
from rapier.learn.weighted.roles import (
    COLUMN_VALUES,
    LENGTHS,
    LINE_FEATURES,
    MENTION_FEATURES,
    ROLES,
    Role,
    test_name,
)
from rapier.text.arrays import Flags, Ints
from rapier.text.tokens import Tokens

PARTS = range(5)
_FILLER, _BEFORE, _AFTER, _LINE, _MENTIONS = PARTS
_IN_HEADERS = {"word", "shape", "space_before", "number"}
"""What says which spans a slot considers, whatever its rules may test."""


class Group(NamedTuple):
    """The columns from `first` on, one for each of `values`. With no role, they test the span as a whole."""

    role: Role | None
    feature: str
    first: int
    values: Sequence[str]


def part_of_span(group: Group) -> int:
    """Which of `PARTS` a group speaks of. What holds of one part says little about the others."""
    role = group.role
    if role is None:
        return _FILLER
    if role.in_filler and group.feature in (*LINE_FEATURES, *MENTION_FEATURES):
        return _LINE if group.feature in LINE_FEATURES else _MENTIONS
    if role.anchor == "first" and (not role.in_filler or group.feature == "space_before"):
        return _BEFORE
    if role.anchor == "last" and (not role.in_filler or group.feature == "space_after"):
        return _AFTER
    return _FILLER


class Table:
    """For each role in `roles`, a matrix with a row for each token, and the table's columns that it has."""

    def __init__(
        self, tokens: Tokens, allows: Callable[[str], bool], lists: Mapping[str, tuple[str, ...]]
    ) -> None:
        self.tokens = tokens
        self.groups: list[Group] = []
        self.roles: list[tuple[Role, Matrix, slice]] = []
        self.width = 0
        wanted = {feature for role in ROLES for feature in role.features if allows(test_name(feature))}
        wanted -= set() if any(tokens.pages) else {"inside"}
        wanted -= set() if lists else {"list"}
        blocks = {feature: _block(tokens, feature, lists) for feature in sorted(wanted | _IN_HEADERS)}
        self.postings = Postings(len(tokens), blocks)
        joined: dict[tuple[str, ...], Matrix] = {}
        for role in ROLES:
            if features := tuple(feature for feature in role.features if feature in wanted):
                first = self.width
                for feature in features:
                    self._add(role, feature, blocks[feature][1])
                if features not in joined:
                    joined[features] = sparse.hstack(
                        [blocks[feature][0] for feature in features], format="csr"
                    )
                self.roles.append((role, joined[features], slice(first, self.width)))
        self._add(None, "length", [str(length) for length in LENGTHS])
        self._add(None, "crosses", ["line"])
        self._add(None, "fills", ["line"])
        self.group_of: Ints = np.repeat(np.arange(len(self.groups)), [len(g.values) for g in self.groups])
        self.line: Ints = tokens.line if allows("line") else np.zeros(len(tokens), np.intp)
        self.opens: Flags = np.diff(self.line, prepend=-1) > 0

    def _add(self, role: Role | None, feature: str, values: Sequence[str]) -> None:
        self.groups.append(Group(role, feature, self.width, values))
        self.width += len(values)

    def by_column(self, of_group: Callable[[Group], object]) -> np.ndarray:
        """For each column, what the function says of its group."""
        spread: np.ndarray = np.array([of_group(group) for group in self.groups])[self.group_of]
        return spread

    def rows(self, starts: Ints, ends: Ints) -> Matrix:
        """For each span, a row with a one for each test that it passes."""
        parts = [window_sums(matrix, *self.window(role, starts, ends)) for role, matrix, _ in self.roles]
        crosses, fills = self.line[starts] != self.line[ends - 1], self.opens[starts] & self.opens[ends]
        whole = np.c_[(ends - starts)[:, None] >= LENGTHS, crosses, fills]
        rows = sparse.hstack([*parts, Matrix(whole.astype(np.float32))], format="csr")
        rows.data[:] = 1
        return rows

    def window(self, role: Role, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """From where and up to where a role tests tokens, for each span. It stays within the document."""
        if role.anchor in ("inside", "only"):
            return starts, ends if role.anchor == "inside" else starts + (ends - starts == 1)
        anchor = starts if role.anchor == "first" else ends - 1
        document = self.tokens.document[anchor]
        edges = self.tokens.firsts[document], self.tokens.holes[document]
        return (anchor + role.offsets.start).clip(*edges), (anchor + role.offsets.stop).clip(*edges)


def _block(tokens: Tokens, feature: str, lists: Mapping[str, tuple[str, ...]]) -> tuple[Matrix, list[str]]:
    members = {name: frozenset(words) for name, words in lists.items()}

    def listed(word: tuple[str, ...]) -> list[str]:
        return [name for name, words in members.items() if not words.isdisjoint(word)]

    return feature_matrix(
        tokens, test_name(feature), listed if feature == "list" else COLUMN_VALUES.get(feature, tuple)
    )
