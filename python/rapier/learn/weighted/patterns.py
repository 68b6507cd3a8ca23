"""From tests on the table's columns to patterns of the rule language."""

from collections.abc import Collection, Iterable, Sequence

from rapier.learn.weighted.roles import BREAK, BREAKS, NEAR, Role, test_name
from rapier.learn.weighted.table import Group, Table
from rapier.rules.terms import Pattern, Term, Value
from rapier.text.wordnet import index

LONGEST_INLINE = 8
_NEVER_LISTED = ("shape", "line", "also", "inside")
_WIDER_SHAPES = {
    **{f"digits{count}": ("digits",) for count in range(1, 6)},
    **dict.fromkeys(("upper", "capitalized"), ("capital", "letters")),
    **dict.fromkeys(("capital", "lower", "mixed", "letter", "short"), ("letters",)),
}
_Placed = dict[tuple[str, int | None], list[Term]]
"""The tests at each anchor and offset. None stands for anywhere near."""


class Writer:
    """Writes one slot's patterns. A long set goes into `lists`, under a name that says where it is tested."""

    def __init__(self, table: Table, slot: str, longest: int, taken: Collection[str]) -> None:
        self._table, self._slot, self._longest, self._taken = table, slot, longest, taken
        self.lists: dict[str, tuple[str, ...]] = {}

    def pattern(self, tests: Iterable[Sequence[int]]) -> Pattern:
        placed: _Placed = {}
        conditions = []
        for columns in tests:
            group = self._table.groups[self._table.group_of[columns[0]]]
            values = [group.values[column - group.first] for column in columns]
            if role := group.role:
                offset = None if len(role.offsets) > 1 else role.offsets.start
                placed.setdefault((role.anchor, offset), []).append(self._test(group, role, values))
            elif group.feature == "length":
                conditions.append(Term("length", int(values[0]), max(self._longest, int(values[0]))))
            elif group.feature == "crosses":
                conditions.append(Term("crosses", "line"))
            else:
                placed.setdefault(("first", 0), []).append(Term("space_before", BREAKS))
                placed.setdefault(("last", 0), []).append(Term("space_after", BREAKS))
        before, after = _context(placed, "first"), _context(placed, "last")
        filler, more = _filler(placed)
        stated = [(*conditions, *more)] if conditions or more else []
        return *before, Term("slot", self._slot, filler, *stated), *after

    def _test(self, group: Group, role: Role, values: list[str]) -> Term:
        name = test_name(group.feature)
        if group.feature == "list":
            return Term(name, Term("list", values[0]))
        named = set(values)
        if name.startswith("space") and BREAK in named:
            named = named - {BREAK} | set(BREAKS)
        ordered = tuple(sorted(value for value in named if named.isdisjoint(_wider(name, value))))
        if len(ordered) > LONGEST_INLINE and name not in _NEVER_LISTED:
            return Term(name, Term("list", self._list(f"{self._slot}_{_place(role)}_{name}", ordered)))
        return Term(name, ordered[0] if len(ordered) == 1 else ordered)

    def _list(self, stem: str, words: tuple[str, ...]) -> str:
        name, number = stem, 1
        while name in self._taken or self.lists.setdefault(name, words) != words:
            number += 1
            name = f"{stem}_{number}"
        return name


def _wider(test: str, value: str) -> Sequence[str]:
    """The other values that every token with this one has too."""
    if test == "sense" and value[-1].isdigit():
        return index.ancestors(value)[1:]
    if test in ("prefix", "suffix"):
        return [value[:size] if test == "prefix" else value[-size:] for size in range(1, len(value))]
    return _WIDER_SHAPES.get(value, ()) if test == "shape" else ()


def _place(role: Role) -> str:
    if role.in_filler:
        return role.anchor
    return "preceding" if role.anchor == "first" else "following"


def _context(placed: _Placed, anchor: str) -> Pattern:
    """What stands before the `first` token or after the `last`. A line break there leaves `placed`."""
    before = anchor == "first"
    space, edge, look = (
        ("space_before", "start_of", "preceded_by") if before else ("space_after", "end_of", "followed_by")
    )
    units: dict[Value, str] = {Term(space, BREAKS): "line", Term(space, "paragraph"): "paragraph"}
    own = placed.get((anchor, 0), [])
    outward: list[str | Term] = [Term(edge, units[test]) for test in dict.fromkeys(own) if test in units]
    own[:] = [test for test in own if test not in units]
    reach = max((abs(offset) for side, offset in placed if side == anchor and offset), default=0)
    outward += [_all_of(placed.get((anchor, -step if before else step), [])) for step in range(1, reach + 1)]
    for test in placed.get((anchor, None), []):
        nearby = [Term("upto", NEAR - 1, "any"), test]
        outward = [Term(look, tuple(nearby[::-1] if before else nearby)), *outward] if outward else [*nearby]
    return tuple(outward[::-1] if before else outward)


def _filler(placed: _Placed) -> tuple[Pattern, list[Term]]:
    """The filler's pattern, and its conditions."""
    first, inside, only, last = (
        placed.get((anchor, 0), []) for anchor in ("first", "inside", "only", "last")
    )
    if only:
        return (_all_of(only + first + inside + last),), []
    conditions = [Term("has", test) for test in inside]
    if first:
        return (_all_of(first), "gap"), conditions + [Term("last", test) for test in last]
    return ("gap", _all_of(last)) if last else ("gap",), conditions


def _all_of(tests: list[Term]) -> str | Term:
    distinct = tuple(dict.fromkeys(tests))
    return "any" if not distinct else distinct[0] if len(distinct) == 1 else Term("and", distinct)
