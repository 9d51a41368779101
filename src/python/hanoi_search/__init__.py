"""An exact Tower of Hanoi solver, and the textbook's searches for a problem of your own.

>>> Puzzle(rules="classic", disks=64).distance()
18446744073709551615
"""

from ._call import LimitError
from ._problem import Problem
from ._puzzle import Grade, Move, Puzzle, Solution
from ._searches import Comparison, Row, Run, Trace, compare, search, trace

__all__ = [
    "Comparison",
    "Grade",
    "LimitError",
    "Move",
    "Problem",
    "Puzzle",
    "Row",
    "Run",
    "Solution",
    "Trace",
    "compare",
    "search",
    "trace",
]
