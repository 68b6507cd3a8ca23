"""How good rules are: counting, mistakes, and cross-validation."""

from rapier.scoring.comparison import Comparison, Result
from rapier.scoring.evaluation import Evaluation, Tally, evaluate
from rapier.scoring.judging import COUNTS, MISTAKES, Judgement
from rapier.scoring.trials import crossval

__all__ = [
    "COUNTS",
    "MISTAKES",
    "Comparison",
    "Evaluation",
    "Judgement",
    "Result",
    "Tally",
    "crossval",
    "evaluate",
]
