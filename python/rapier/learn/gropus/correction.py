"""Correction of a rejected rule: add what its right extractions share, and negate what its wrong ones share."""

from collections.abc import Iterator

import numpy as np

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
from rapier.learn.gropus.knobs import K
from rapier.learn.gropus.properties import NEAR, Properties, Property
from rapier.learn.gropus.validation import Mistakes
from rapier.rules.terms import Term

MOST_TESTS = 4
_FEW_SAMPLED = 30


def corrections(draft: Draft, mistakes: Mistakes, properties: Properties) -> Iterator[Draft]:
    """The rule with one more test at a time: the one with most information about which matches are right."""
    spans = np.concatenate((mistakes.right, mistakes.wrong))
    rights, sampled = len(mistakes.right), len(mistakes.wrong)
    if not rights or not sampled:
        return
    rows, columns = properties.of(spans[:, 0], spans[:, 1])
    seen = np.flatnonzero(np.bincount(columns))
    numbers = np.zeros(len(properties.names), np.intp)
    numbers[seen] = np.arange(len(seen))
    columns = numbers[columns]
    weights = np.append(mistakes.worth, np.zeros(sampled))
    each = mistakes.total / sampled
    alive = np.ones(len(spans), bool)
    for _ in range(K.get("tests", MOST_TESTS)):
        right, wrong = weights[alive].sum(), alive[rights:].sum()
        if wrong < (_FEW_SAMPLED if each > 1 else 1):
            return
        is_right = rows < rights
        having_right = np.bincount(columns[is_right], weights[rows[is_right]], len(seen))
        having_wrong = np.bincount(columns[~is_right], minlength=len(seen))
        gains = _gains(
            np.append(having_right, right - having_right),
            np.append(having_wrong, wrong - having_wrong),
            right,
            wrong,
            each,
        )
        gains *= np.append(properties.plainness[seen], properties.plainness[seen] ** 2)
        for choice in _best(gains):
            negated, column = divmod(choice, len(seen))
            changed = corrected(
                draft, mistakes.slot, properties.names[seen[column]], bool(negated), mistakes.longest
            )
            if changed and pattern(changed) != pattern(draft):
                break
        else:
            return
        yield (draft := changed)
        having = np.zeros(len(spans), bool)
        having[rows[columns == column]] = True
        alive &= having != bool(negated)
        kept = alive[rows]
        rows, columns = rows[kept], columns[kept]


def _gains(rights: np.ndarray, wrongs: np.ndarray, right: float, wrong: float, each: float) -> np.ndarray:
    """FOIL's gain. A test that no sampled wrong match passes is still taken to let a few through."""
    doubt = K.get("doubt", 2) + (each - 1) / 2
    before = np.log(right / (right + wrong * each + doubt))
    kept = np.maximum(rights, 1e-9)
    gains: np.ndarray = kept ** K.get("power", 1) * (np.log(kept / (kept + wrongs * each + doubt)) - before)
    gains[len(gains) // 2 :] *= K.get("neg", 0.9)
    return gains


def _best(gains: np.ndarray, most: int = 12) -> Iterator[int]:
    for _ in range(most):
        choice = int(gains.argmax())
        if gains[choice] <= 1e-6:
            return
        yield choice
        gains[choice] = 0


def corrected(draft: Draft, slot: str, shared: Property, negated: bool, longest: int) -> Draft | None:
    """The rule that also asks for, or forbids, a property of this slot's filler, if it has room for that."""
    contexts, fillers = split(draft)
    index = [filler.slot for filler in fillers].index(slot)
    role, feature, value = shared
    if role in ("first", "last", "has", "whole") and not isinstance(value, Term):
        fillers[index] = _corrected_filler(fillers[index], shared, negated, longest)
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


def _corrected_filler(filler: Filler, shared: Property, negated: bool, longest: int) -> Filler:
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
        stated = [c.args for c in filler.conditions if c.name == "length"]
        least, most = stated[0] if stated else (1, longest)
        condition = Term("length", *((int(str(value)) + 1, most) if negated else (least, value)))
        if condition.args[0] > condition.args[1]:
            return filler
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
