"""RAPIER (Califf and Mooney, 2003): rules by compressing a most specific rulebase."""

from rapier.learn.rapier.learner import FEATURES, learn
from rapier.learn.rapier.parameters import Parameters

__all__ = ["FEATURES", "Parameters", "learn"]
