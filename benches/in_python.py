"""The figures in docs/performance.md. An argument names aima-python's `search` module."""

import heapq
import importlib
import itertools
import random
import sys
import timeit
from collections.abc import Callable, Iterator
from typing import Any

from hanoi_search import Puzzle, search

Board = tuple[int, ...]
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
APART = [[abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for b in range(9)] for a in range(9)]
BESIDE = [[b for b in range(9) if APART[a][b] == 1] for a in range(9)]


class EightPuzzle:
    def __init__(self, start: Board) -> None:
        self.start = start

    def successors(self, state: Board) -> Iterator[tuple[int, Board, int]]:
        gap = state.index(0)
        for place in BESIDE[gap]:
            board = list(state)
            board[gap], board[place] = board[place], 0
            yield place, tuple(board), 1

    def is_goal(self, state: Board) -> bool:
        return state == GOAL

    def heuristic(self, state: Board) -> int:
        return sum(APART[place][tile - 1] for place, tile in enumerate(state) if tile)


def ours(problem: EightPuzzle) -> float | None:
    return search(problem, "astar").cost


def with_heapq(problem: EightPuzzle) -> float | None:
    """It breaks ties as ours does, and so expands the same states."""
    best, parents, ages = {problem.start: 0}, {}, itertools.count(-1, -1)
    frontier = [(0, 0, 0, 0, problem.start)]
    while frontier:
        _, _, _, g, state = heapq.heappop(frontier)
        if problem.is_goal(state):
            return g
        if g > best[state]:
            continue
        for _, after, cost in problem.successors(state):
            if g + cost < best.get(after, 99):
                best[after], parents[after], h = g + cost, state, problem.heuristic(after)
                heapq.heappush(frontier, (g + cost + h, h, next(ages), g + cost, after))
    return None


def with_aima(problem: EightPuzzle) -> float | None:
    aima: Any = importlib.import_module(sys.argv[1])
    found = aima.astar_search(aima.EightPuzzle(problem.start), lambda node: problem.heuristic(node.state))
    return float(found.path_cost)


def shuffled(seed: int) -> EightPuzzle:
    draw, problem = random.Random(seed), EightPuzzle(GOAL)
    for _ in range(500 + seed):
        problem.start = draw.choice(list(problem.successors(problem.start)))[1]
    return problem


def main() -> None:
    problems = [shuffled(seed) for seed in range(20)]
    solvers: list[Callable[[EightPuzzle], float | None]] = [ours, with_heapq]
    solvers = solvers * 7 + [with_aima] * len(sys.argv[1:2])
    costs, times = [], dict.fromkeys(solvers, float("inf"))
    for solver in solvers:
        began = timeit.default_timer()
        costs.append([solver(problem) for problem in problems])
        times[solver] = min(times[solver], timeit.default_timer() - began)
    assert all(own == costs[0] for own in costs)
    for solver, seconds in times.items():
        print(
            f"A* on 20 8-puzzles, {solver.__name__}: {seconds:.3f} s, {seconds / times[ours]:.2f} times ours"
        )

    puzzle = Puzzle(rules="classic", disks=3)
    answer = "\n".join(map(str, puzzle.solve() or []))
    seconds = min(timeit.repeat(lambda: puzzle.check(answer), number=2000, repeat=5)) / 2000
    print(f"check on seven moves: {1000 * seconds:.3f} ms")


if __name__ == "__main__":
    main()
