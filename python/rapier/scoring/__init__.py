"""How good rules are: counting, mistakes, and cross-validation."""

from rapier.scoring.evaluation import Evaluation, Tally, evaluate
from rapier.scoring.judging import COUNTS, MISTAKES, Judgement

__all__ = ["COUNTS", "MISTAKES", "Evaluation", "Judgement", "Tally", "evaluate"]
