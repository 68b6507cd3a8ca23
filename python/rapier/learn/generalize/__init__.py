"""The generalisation operators that the learners share: sections 3.2.6 to 3.2.8 of the RAPIER article."""

from rapier.learn.generalize.constraints import Constraint, Method, generalize_constraints
from rapier.learn.generalize.elements import Element, Elements, generalize_elements, item, terms
from rapier.learn.generalize.patterns import generalize_patterns

__all__ = [
    "Constraint",
    "Element",
    "Elements",
    "Method",
    "generalize_constraints",
    "generalize_elements",
    "generalize_patterns",
    "item",
    "terms",
]
