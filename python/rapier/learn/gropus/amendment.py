"""Writing a property of its extractions, or the negation of one, into a rule."""

from rapier.learn.generalize import Constraint, Element
from rapier.learn.gropus.draft import (
    ANY,
    GAP,
    NOT,
    Context,
    Draft,
    Filler,
    constrained,
    is_edge,
    is_item,
    join,
    pattern,
    split,
)
from rapier.learn.gropus.properties import NEAR, Property
from rapier.rules.terms import Term


def amended(draft: Draft, slot: str, shared: Property, negated: bool, longest: int) -> Draft | None:
    """The rule that also asks for, or forbids, a property of this slot's filler, if it has room for that."""
    contexts, fillers = split(draft)
    index = [filler.slot for filler in fillers].index(slot)
    role, feature, value = shared
    if role in ("first", "last", "has", "whole") and not isinstance(value, Term):
        fillers[index] = _amended_filler(fillers[index], shared, negated, longest)
        return join(contexts, fillers)
    before = role < 0 if isinstance(role, int) else role in ("first", "before", "near before")
    at, step = (index, -1) if before else (index + 1, 1)
    outward, outer = contexts[at][::step], at in (0, len(fillers))
    if isinstance(value, Term):
        changed = None if negated else (value, *outward)
    elif isinstance(role, int):
        changed = _at_offset(outward, abs(role), Constraint(NOT * negated + feature, (str(value),)), outer)
    else:
        changed = _nearby(outward, shared, negated, step) if outer else None
    if changed is None:
        return None
    contexts[at] = changed[::step]
    return join(contexts, fillers)


def _amended_filler(filler: Filler, shared: Property, negated: bool, longest: int) -> Filler:
    role, feature, value = shared
    constraint = Constraint(NOT * negated + feature, (str(value),))
    if role == "first":
        return filler._replace(first=constrained(filler.first, constraint))
    if role == "last":
        return filler._replace(last=constrained(filler.last, constraint))
    if role == "has":
        condition = Term("lacks" if negated else "has", Term(feature, value))
    elif feature == "stays_in":
        condition = Term("crosses" if negated else "stays_in", value)
    else:
        stated = [condition.args for condition in filler.conditions if condition.name == "length"]
        least, most, length = (int(str(bound)) for bound in (*(stated[0] if stated else (1, longest)), value))
        least, most = (max(least, length + 1), most) if negated else (least, min(most, length))
        if least > most:
            return filler
        condition = Term("length", least, most)
        filler = filler._replace(conditions=tuple(c for c in filler.conditions if c.name != "length"))
    return filler._replace(conditions=tuple(dict.fromkeys((*filler.conditions, condition))))


def _at_offset(outward: Context, offset: int, constraint: Constraint, outer: bool) -> Context | None:
    """The context with a constraint on its token at `offset`, before any part of unknown length."""
    parts, index = list(outward), -1
    for _ in range(offset):
        index += 1
        while index < len(parts) and is_edge(parts[index]):
            index += 1
        if index == len(parts) and not outer:
            return None
        if index == len(parts) or not is_item(parts[index]):
            if index < len(parts) and isinstance(part := parts[index], Element) and part.upto != GAP.upto:
                parts[index : index + 1] = [part._replace(upto=part.upto - 1)] if part.upto > 1 else []
            parts.insert(index, ANY)
    item = parts[index]
    assert isinstance(item, Element)
    parts[index] = constrained(item, constraint)
    return tuple(parts)


def _nearby(outward: Context, shared: Property, negated: bool, step: int) -> Context | None:
    """The context followed by a word some way off, unless it has such a word already."""
    role, feature, value = shared
    room = NEAR - 1 - sum(map(is_item, outward))
    between = Element(upto=room) if str(role).startswith("near") else GAP
    if not all(is_item(part) or is_edge(part) for part in outward) or (between != GAP and room < 1):
        return None
    word = Element((Constraint(feature, (str(value),)),))
    if negated:
        name = "not_followed_by" if step > 0 else "not_preceded_by"
        return (*outward, Term(name, pattern((between, word)[::step])))
    return (*outward, between, word)
