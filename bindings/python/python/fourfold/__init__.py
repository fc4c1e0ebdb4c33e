"""An exact Connect Four solver and engine, for any board size.

A `Position` knows its `Rules`. A `Solver` finds exact scores, and an `Engine` works within limits.
`generate` makes a data set, and `grade` measures your own agent against perfect play.
Columns count from 0. A score is for the side to move: 0 is a draw, and a quicker win scores more.

>>> position = Position.from_moves([3, 3, 4, 2])
>>> Solver().solve(position)
-2
"""

# Not left to its first use: a process that is forked during an import could never finish it.
from fourfold import _arrays  # noqa: F401
from fourfold._grading import Grading, GradingInterrupted, PhaseGrade, PoorMove, Rate, grade
from fourfold._native import UNKNOWN, UNPLAYABLE, Engine, Position, Rules, Solver, generate
from fourfold._native import VERSION as _VERSION
from fourfold._results import Analysis, Assessment, Explanation, MoveReview

__version__ = _VERSION

__all__ = [
    "UNKNOWN",
    "UNPLAYABLE",
    "Analysis",
    "Assessment",
    "Engine",
    "Explanation",
    "Grading",
    "GradingInterrupted",
    "MoveReview",
    "PhaseGrade",
    "PoorMove",
    "Position",
    "Rate",
    "Rules",
    "Solver",
    "generate",
    "grade",
]
