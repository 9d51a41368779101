"""An exact Tower of Hanoi solver, and the textbook's searches for a problem of your own.

>>> Puzzle(rules="classic", disks=64).distance()
18446744073709551615

Any object with the members of `Problem` can be searched. This one visits all four corners of a maze:

>>> MAZE = [".....", ".##..", "...#.", ".#..."]
>>> CELLS = {(x, y) for y, row in enumerate(MAZE) for x, sign in enumerate(row) if sign == "."}
>>> class Corners:
...     start = ((2, 2), frozenset({(0, 0), (4, 0), (0, 3), (4, 3)}))
...     def successors(self, state):
...         (x, y), left = state
...         for move, cell in zip("NESW", [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]):
...             if cell in CELLS:
...                 yield move, (cell, left - {cell}), 1
...     def is_goal(self, state):
...         return not state[1]
...     def heuristic(self, state):
...         (x, y), left = state
...         return max((abs(x - a) + abs(y - b) for a, b in left), default=0)
>>> run = search(Corners(), "astar", repeats="closed")
>>> run.cost, run.proved_optimal
(13, True)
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
