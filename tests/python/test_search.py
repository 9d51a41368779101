import heapq
import json
import math
import random
import signal
import subprocess
import sys
import threading

import pytest
from hanoi_search import LimitError, Puzzle, compare, search, trace

EXACT = ["dijkstra", "astar", "idastar", "fringe", "bidirectional", "auto"]


class Roads:
    """Random towns in the plane, with costs that have no short decimals."""

    start, goals = 0, (7,)

    def __init__(self, seed):
        draw = random.Random(seed)
        self.places = [(draw.random(), draw.random()) for _ in range(8)]
        self.arcs = [(a, b) for a in range(8) for b in range(8) if a != b and draw.random() < 0.25]

    def length(self, a, b):
        return math.dist(self.places[a], self.places[b])

    def successors(self, state):
        return [(f"to {b}", b, self.length(a, b)) for a, b in self.arcs if a == state]

    def predecessors(self, state):
        return [(f"to {b}", a, self.length(a, b)) for a, b in self.arcs if b == state]

    def is_goal(self, state):
        return state == 7

    def heuristic(self, state):
        return self.length(state, 7)

    def least_cost(self):
        frontier, closed = [(0, 0)], set()
        while frontier:
            cost, state = heapq.heappop(frontier)
            if state == 7:
                return cost
            if state not in closed:
                closed.add(state)
                for _, after, step in self.successors(state):
                    heapq.heappush(frontier, (cost + step, after))
        return None


class Line:
    """0, 1, 2, ... without end."""

    start = 0

    def __init__(self, cost=1, goal=3):
        self.cost, self.goal = cost, goal

    def successors(self, state):
        yield "on", state + 1, self.cost

    def is_goal(self, state):
        return state == self.goal


@pytest.mark.parametrize("seed", range(40))
def test_each_exact_search_finds_and_proves_the_least_cost(seed):
    roads = Roads(seed)
    for algorithm in EXACT:
        run = search(roads, algorithm)
        assert run.cost == pytest.approx(roads.least_cost(), abs=1e-8), algorithm
        assert run.proved_optimal == (run.cost is not None)
        assert run.moves == [f"to {state}" for state in run.states[1:]]


def test_a_heuristic_is_trusted_only_by_promise_or_audit():
    too_high = search(Roads(1), "astar", heuristic=lambda state: 0 if state == 7 else 50)
    assert not too_high.proved_optimal
    assert "overestimates" in too_high.caveat
    line = Line()
    assert not search(line, "astar", heuristic=lambda state: 0).proved_optimal
    line.admissible = True
    assert search(line, "astar", heuristic=lambda state: 0).proved_optimal


def test_breadth_first_search_proves_only_with_unit_costs():
    line = Line()
    assert not search(line, "bfs").proved_optimal
    line.unit_costs = True
    assert search(line, "bfs").proved_optimal
    line.cost = 2
    with pytest.raises(ValueError, match="unit_costs"):
        search(line, "bfs")


def test_costs_keep_their_kind_and_nine_decimals():
    assert repr(search(Line(2), "dijkstra").cost) == "6"
    assert search(Line(0.1), "dijkstra").cost == 0.3
    assert compare(Line(333333333.1), ["dijkstra"])[0].cost == pytest.approx(999999999.3)
    assert compare(Line(1e-9), ["dijkstra"])[0].cost == 3e-9
    for cost in [4e8, 1e9, math.inf, -1, math.nan, "1"]:
        for command in [search, compare, trace]:
            with pytest.raises(ValueError, match="cost"):
                command(Line(cost), "dijkstra")


def test_compare_takes_the_algorithms_that_there_are_methods_for():
    assert [row.algorithm for row in compare(Line())] == ["bfs", "dijkstra", "iddfs", "dfs"]
    assert {"astar", "bidirectional"} <= {row.algorithm for row in compare(Roads(1))}
    for algorithm, words in [("astar", "needs a heuristic"), ("bidirectional", "predecessors")]:
        with pytest.raises(ValueError, match=words):
            search(Line(), algorithm)


def test_a_limit_and_giving_up_are_errors():
    with pytest.raises(LimitError) as raised:
        search(Line(0.5, goal=-1), "dijkstra", max_states=11)
    assert raised.value.lower_bound == 5.5
    for options in [{"timeout": 0.01}, {"max_memory": 10**6}]:
        with pytest.raises(LimitError):
            search(Line(goal=-1), "bfs", **options)
    with pytest.raises(LimitError, match="depth_limit"):
        search(Line(), "dls", depth_limit=2)


@pytest.mark.parametrize("method", ["successors", "is_goal", "heuristic", "label"])
@pytest.mark.parametrize("calls", [0, 1, 2, 5])
def test_an_exception_comes_through_unchanged(method, calls, capfd):
    error = KeyError("mine")
    for command in [search, compare, trace] if method != "label" else [trace]:
        line, left = Line(goal=30), [calls]
        line.heuristic, line.label = (lambda state: 0), str

        def failing(state, own=getattr(line, method), left=left):  # noqa: B008
            left[0] -= 1
            if left[0] < 0:
                raise error
            return own(state)

        setattr(line, method, failing)
        with pytest.raises(KeyError) as raised:
            command(line, "astar")
        assert raised.value is error
    assert search(Line(), "bfs").cost == 3
    assert capfd.readouterr() == ("", "")


def test_states_must_be_hashable_and_neighbours_triples():
    line = Line()
    line.successors = lambda state: [("on", [1], 1)]
    with pytest.raises(TypeError, match="unhashable"):
        search(line)
    line.successors = lambda state: [(1, 1)]
    with pytest.raises(ValueError, match="move, state, cost"):
        search(line)


def test_a_heuristic_may_search():
    run = search(Line(), "astar", heuristic=lambda state: search(Line(goal=max(3 - state, 0)), "bfs").cost)
    assert run.cost == 3


def test_a_puzzle_is_searched_alike_with_and_without_python():
    puzzle = Puzzle(rules="classic", disks=4)
    ours = search(puzzle, "astar", heuristic="misplaced")
    theirs = search(puzzle, "astar", heuristic=lambda state: 4 - state.count("C"))
    assert ours == theirs
    assert (ours.cost, ours.states[-1], theirs.proved_optimal) == (15, "CCCC", True)
    line = "hanoi compare --rules classic -n 4 --algorithm astar --heuristic misplaced --json"
    assert ours.expanded == json.loads(subprocess.check_output(line.split()))["runs"][0]["expanded"]
    assert '"pegs":[4,4,4]' in trace(puzzle, "astar", heuristic=len).text("html")
    with pytest.raises(LimitError, match="solve"):
        search(Puzzle(disks=64))


def test_a_trace_is_saved_and_shown_with_text_as_text(tmp_path):
    roads = Roads(1)
    roads.label = lambda state: f"</script><b>{state}"
    recorded = trace(roads, ["dijkstra", "astar"], title='"<i>')
    for name, start in [("a.html", "<!doctype"), ("a.svg", "<svg"), ("a.jsonl", '{"event"')]:
        recorded.save(tmp_path / name)
        assert (tmp_path / name).read_text().startswith(start)
    assert "<b>" not in recorded.text("html") + recorded.text("svg", step=0)
    assert recorded._repr_html_().count("<") == 2
    with pytest.raises(ValueError, match="png"):
        recorded.save(tmp_path / "a.png")


@pytest.mark.parametrize(
    "work",
    [
        "Puzzle(pegs=4, disks=21).distance()",
        "Puzzle(rules='classic', stacking='any', pegs=4, disks=14).solve()",
        "compare(Puzzle(pegs=4, disks=18))",
        "Puzzle(rules='cyclic', start='BC...', disks=10**6).distance()",
        "search(SimpleNamespace(start=0, successors=lambda n: [(0, n + 1, 1)], is_goal=callable))",
    ],
)
def test_ctrl_c_stops_any_call(work):
    code = f"""if True:
        import signal, threading
        from types import SimpleNamespace
        from hanoi_search import *
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        {work}"""
    # The timer's thread runs only if the call has released the lock.
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert ended.stderr.endswith("KeyboardInterrupt\n")


def test_calls_leave_the_signals_alone_and_work_on_any_thread():
    before, costs = signal.getsignal(signal.SIGINT), []
    threads = [
        threading.Thread(target=lambda: costs.append(Puzzle(pegs=4, disks=7).distance())) for _ in "ab"
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (costs, signal.getsignal(signal.SIGINT)) == ([123, 123], before)


class Detour:
    """S to G costs 2 by way of A, which the heuristic hides."""

    start, admissible = "S", True

    def successors(self, state):
        return {"S": [(None, "A", 1), (None, "G", 5)], "A": [(None, "G", 1)]}.get(state, [])

    def is_goal(self, state):
        return state == "G"

    def heuristic(self, state):
        return 10 * (state == "A")


def test_a_false_promise_is_found_out():
    run = search(Detour(), "astar")
    assert (run.cost, run.proved_optimal) == (5, False)
    assert "h(A) = 10" in repr(run)
    assert [row.proved_optimal for row in compare(Detour(), ["ucs", "astar"])] == [True, False]
    assert search(Detour()).cost == 2


def test_states_that_cannot_be_compared_are_refused():
    class Node:
        pass

    class Fresh(Detour):
        start = Node()

        def successors(self, state):
            return [(None, Node(), 1)]

    class Listed(Detour):
        start = (1, [2])

    class Stored(Detour):
        start = Node()

        def successors(self, state):
            return [(None, "G", 1)]

    for problem, cause in [(Fresh(), "compare equal"), (Listed(), "hashable"), (Detour, "is a class")]:
        with pytest.raises(TypeError, match=cause):
            search(problem, "bfs")
    assert search(Stored(), "bfs").cost == 1
