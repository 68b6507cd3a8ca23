"""From tests on the table's columns to patterns of the rule language."""

from collections.abc import Sequence

from rapier.learn.weighted.table import TESTS, Group, Role, Table
from rapier.rules.terms import Pattern, Term, Value

LONGEST_INLINE = 8
_LINE_BREAK = ("line", "paragraph")


class Writer:
    """Writes one slot's patterns. A long set of words goes into `lists`, under a name that says where it stands."""

    def __init__(self, table: Table, slot: str, longest: int, taken: Sequence[str]) -> None:
        self._table, self._slot, self._longest, self._taken = table, slot, longest, taken
        self.lists: dict[str, tuple[str, ...]] = {}

    def pattern(self, tests: Sequence[Sequence[int]]) -> Pattern:
        placed: dict[tuple[str, int], list[Term]] = {}
        before: list[str | Term] = []
        after: list[str | Term] = []
        near: list[tuple[Role, Term]] = []
        conditions = []
        for columns in tests:
            group = self._table.groups[self._table.group_of[columns[0]]]
            values = [group.values[column - group.first] for column in columns]
            role = group.role
            if role is None:
                shortest = group.feature == "length"
                conditions.append(Term("length", int(values[0]), self._longest) if shortest else Term("crosses", "line"))
            elif role.anchor == "inside":
                conditions.append(Term("has", self._test(group, values)))
            elif len(role.offsets) > 1:
                near.append((role, self._test(group, values)))
            else:
                test = self._test(group, values)
                opening = role.anchor == "first"
                if role.offsets.start == 0 and (unit := _unit(test, "space_before" if opening else "space_after")):
                    (before if opening else after).append(Term("start_of" if opening else "end_of", unit))
                else:
                    placed.setdefault((role.anchor, role.offsets.start), []).append(test)

        def tokens(anchor: str, offsets: range) -> list[str | Term]:
            return [_all_of(placed.get((anchor, offset), [])) for offset in offsets]

        offsets = [0, *(offset for _, offset in placed)]
        before = tokens("first", range(min(offsets), 0)) + before
        after += tokens("last", range(1, max(offsets) + 1))
        for role, test in near:
            skip = Term("upto", len(role.offsets) - 1, "any")
            if role.anchor == "first":
                before += [Term("preceded_by", (test, skip))] if before else [test, skip]
            else:
                after = ([Term("followed_by", (skip, test))] if after else [skip, test]) + after
        filler: Pattern = ("gap",)
        if ("first", 0) in placed:
            filler = (*tokens("first", range(1)), "gap")
            conditions += [Term("last", test) for test in placed.get(("last", 0), [])]
        elif ("last", 0) in placed:
            filler = ("gap", *tokens("last", range(1)))
        return *before, Term("slot", self._slot, filler, *([tuple(conditions)] if conditions else [])), *after

    def _test(self, group: Group, values: list[str]) -> Term:
        name = TESTS.get(group.feature, group.feature)
        if group.feature == "list":
            return Term(name, Term("list", values[0]))
        if group.feature in ("space_before", "space_after") and "break" in values:
            values = [*(value for value in values if value != "break"), *_LINE_BREAK]
        ordered = tuple(sorted(set(values)))
        argument: Value = ordered[0] if len(ordered) == 1 else ordered
        if len(ordered) > LONGEST_INLINE and group.feature not in ("shape", "line", "also", "inside"):
            argument = Term("list", self._list(group, ordered))
        return Term(name, argument)

    def _list(self, group: Group, words: tuple[str, ...]) -> str:
        assert group.role
        stem = f"{self._slot}_{_place(group.role)}_{TESTS.get(group.feature, group.feature)}"
        name, number = stem, 1
        while name in self._taken or self.lists.setdefault(name, words) != words:
            number += 1
            name = f"{stem}_{number}"
        return name


def _place(role: Role) -> str:
    if role.anchor == "inside":
        return "inner"
    if role.offsets.start == 0:
        return role.anchor
    return "preceding" if role.offsets.start < 0 else "following"


def _unit(test: Term, feature: str) -> str | None:
    """The unit at whose edge the test says that a token is."""
    units: dict[Value, str] = {_LINE_BREAK: "line", "paragraph": "paragraph"}
    return units.get(test.args[0]) if test.name == feature else None


def _all_of(tests: list[Term]) -> str | Term:
    return "any" if not tests else tests[0] if len(tests) == 1 else Term("and", tuple(tests))
