import doctest
import itertools
import json
import pickle
import subprocess
import urllib.request
from dataclasses import asdict
from pathlib import Path

import hanoi_search
import pytest
from hanoi_search import LimitError, Move, Puzzle

DOCS = Path(__file__).parents[2] / "docs"


def hanoi(line, text=""):
    return subprocess.run(["hanoi", *line.split()], input=text, capture_output=True, text=True).stdout


def test_the_examples_in_the_help():
    failed, tried = doctest.testmod(hanoi_search)
    assert (failed, tried > 3) == (0, True)


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    examples = doctest.DocTestParser().get_doctest((DOCS / "python.md").read_text(), names, "manual", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples, clear_globs=False)
    assert (failed, tried > 10) == (0, True)

    class Counting:
        initial = 0
        actions = staticmethod(lambda state: [1, 3])
        result = staticmethod(lambda state, action: state + action)
        goal_test = staticmethod(lambda state: state == 7)
        path_cost = staticmethod(lambda so_far, state, action, after: so_far + 1 + action)

    assert examples.globs["search"](examples.globs["Aima"](Counting), "dijkstra").cost == 10


def test_costs_are_ints_of_any_size():
    assert Puzzle(disks=20000).distance() == 3**20000 - 1
    assert Puzzle(disks=20000).check("1: A -> B").remaining_cost == 3**20000 - 2
    assert Puzzle(rules="AB,BC", disks=2).distance() is None
    assert Puzzle(rules="AB,BC", disks=2).solve() is None


def test_a_solution_is_the_commands_by_iteration_index_and_slice():
    solution = Puzzle(rules="cyclic", start="BACABCAA", goal="C").solve()
    lines = hanoi("solve --rules cyclic --from BACABCAA --to C --format short").split()
    moves = [Move(int(line[0]), line[2], line[3]) for line in lines]
    assert list(solution) == moves
    assert len(solution) == solution.cost == len(moves) > 600
    for index in [0, -1, 300, slice(250, 800), slice(None, 20, 3), slice(5, 2), slice(None, None, -200)]:
        assert solution[index] == moves[index]
    with pytest.raises(IndexError):
        solution[len(moves)]


def test_a_huge_solution_is_lazy():
    solution = Puzzle(rules="classic", disks=20000).solve()
    assert solution
    assert [move.disk for move in itertools.islice(solution, 4)] == [1, 2, 1, 3]
    assert solution[solution.length // 2] == (20000, "A", "C")
    assert len(repr(solution)) < 200


@pytest.mark.parametrize("answer", ["A->C A->B C->B", "1: A -> C\n2: A -> C", "no idea", "A->B \ud83d"])
def test_a_grade_has_the_fields_of_the_command(answer):
    grade = asdict(Puzzle(rules="classic", disks=2, goal="B").check(answer))
    text = answer.encode(errors="replace").decode()
    report = json.loads(hanoi("check --rules classic -n 2 --to B --json --moves -", text))
    for key in report.keys() - {"reason"}:
        assert str(grade[key]) == str(report[key]), key


def test_generated_puzzles_are_the_commands():
    puzzles = Puzzle.generate(rules="classic", disks=6, distance=range(20, 31), count=3, seed=1)
    lines = hanoi("generate --rules classic -n 6 --distance 20..30 --count 3 --seed 1").splitlines()
    expected = [(line["from"], line["to"], int(line["cost"])) for line in map(json.loads, lines)]
    assert [(own.start, own.goal, own.distance()) for own in puzzles] == expected
    assert Puzzle(**json.loads(lines[0])).start == puzzles[0].start


def test_a_puzzle_survives_repr_and_pickle():
    puzzle = Puzzle(
        rules="classic", stacking="any", capacity=[3, 2, 1], start=[[1, 2], [3], []], goal="3|2 1|"
    )
    assert eval(repr(puzzle)).distance() == pickle.loads(pickle.dumps(puzzle)).distance() == 4


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Puzzle(disk=3), "did you mean `disks`"),
        (lambda: Puzzle(disks=3, goal="D"), "no peg D"),
        (lambda: Puzzle(disks=-1), "number of disks"),
        (lambda: Puzzle(disks=3).distance(algorithm="greedy"), "cannot prove"),
        (lambda: Puzzle(disks=3).solve(repeat="closed"), "repeats"),
        (lambda: Puzzle(disks=3).solve(timeout=-1), "limit"),
        (lambda: Puzzle(disks=3).successors("AB"), "2 disks"),
        (lambda: Puzzle.generate(disks=2, distance=100), "no such puzzle"),
    ],
)
def test_bad_input_is_a_value_error_without_options(attempt, words):
    with pytest.raises(ValueError, match=words) as raised:
        attempt()
    assert "--" not in str(raised.value)


def test_a_limit_holds_its_bounds():
    with pytest.raises(LimitError) as raised:
        Puzzle(rules="classic", pegs=6, disks=30).distance()
    assert 30 < raised.value.lower_bound < raised.value.upper_bound == 169


def test_the_command_serves_the_playground():
    with subprocess.Popen(
        ["hanoi", "playground", "--port", "0", "--no-open"], stdout=subprocess.PIPE
    ) as server:
        try:
            address = server.stdout.readline().decode().strip()
            request = json.dumps({"link": [], "question": {"moves": {"after": "0"}}}).encode()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            last = opener.open(address + "answer", request).readlines()[-1]
        finally:
            server.kill()
    assert json.loads(last)["answer"]["cost"] == "26"


def test_a_grade_is_true_only_if_it_passes_and_a_list_is_an_answer():
    puzzle = Puzzle(rules="classic", disks=2)
    solution = puzzle.solve()
    for answer in (
        str(solution),
        list(solution),
        [[1, 0, 1], [2, 0, 2], [1, 1, 2]],
        ["A->B", "A->C", "B->C"],
    ):
        assert puzzle.check(answer).verdict == "optimal"
        assert puzzle.check(answer)
    assert not any(map(puzzle.check, ["A->C\nA->C", "", solution[:2]]))
    assert str(Puzzle(disks=64).solve()).count("\n") == 1024
    assert repr(Puzzle(disks=3)) == "Puzzle(rules='linear', disks=3)"
