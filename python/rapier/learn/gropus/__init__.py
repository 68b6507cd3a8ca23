"""GROPUS (Siniakov): rules for whole sentences, generalised and corrected in a cycle. See docs/gropus.md."""

from rapier.learn.gropus.learner import FEATURES, learn
from rapier.learn.gropus.parameters import STEPS, Parameters

__all__ = ["FEATURES", "STEPS", "Parameters", "learn"]
