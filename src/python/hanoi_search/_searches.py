"""`search`, `compare` and `trace`."""

import html
import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from . import _core
from ._call import Call, LimitError, call, number
from ._problem import Heuristics, Members, Problem, members, named
from ._puzzle import Puzzle, Solution

_MAX_LISTED_MOVES = 10**6
_FORMATS = {".html": "html", ".htm": "html", ".svg": "svg", ".txt": "text", ".jsonl": "jsonl"}


@dataclass(repr=False)
class Run:
    """What a search found. If the goal is unreachable, `cost` is None and the lists are empty."""

    algorithm: str
    cost: float | None
    states: list[Any]
    moves: list[Any]
    #: None for a method that does not go state by state.
    expanded: int | None
    generated: int | None
    peak_frontier: int | None
    _why_unproved: Callable[[], str | None] = field(compare=False)

    def __repr__(self) -> str:
        names = ["algorithm", "cost", "expanded", "generated", "peak_frontier"]
        with suppress(LimitError):
            names += ["proved_optimal", "caveat"] if self.caveat else ["proved_optimal"]
        return f"Run({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    @cached_property
    def caveat(self) -> str | None:
        """Why the cost may not be the least. Asking may audit the heuristic, on up to 20,000 states."""
        return self._why_unproved()

    @property
    def proved_optimal(self) -> bool:
        return self.cost is not None and self.caveat is None


@dataclass
class Row:
    """One search in a comparison, with the fields of `hanoi compare --json`."""

    algorithm: str
    status: str
    cost: float | None
    proved_optimal: bool
    expanded: int | None
    generated: int | None
    peak_frontier: int | None
    limit: str | None
    seconds: float
    #: The algorithm with its heuristic, where it runs with several.
    name: str | None = None


class Comparison(list[Row]):
    """A row for each search. It shows itself as a table."""

    def __init__(self, report: str, table: str) -> None:
        fields = json.loads(report)
        super().__init__(Row(**(row | {"cost": number(row["cost"])})) for row in fields["runs"])
        self.notes: list[str] = fields.get("notes", [])
        self._table = table

    def __repr__(self) -> str:
        return _with_notes(self._table, self.notes)


class Trace:
    """Searches recorded step by step. A notebook shows it as a page."""

    def __init__(self, core: _core.Trace) -> None:
        self._core = core
        self.notes = core.notes

    def __repr__(self) -> str:
        return _with_notes(self._core.table(), self.notes)

    def _repr_html_(self) -> str:
        page = html.escape(self.text("html"))
        style = "width:100%;height:640px;border:0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'

    def text(self, format: str = "text", step: int | None = None) -> str:
        """The trace as `text`, `html`, `jsonl` or `svg`. A figure shows so many expansions, or the end."""
        if step is not None and (format != "svg" or step < 0):
            raise ValueError("step is a number of expansions, for a figure in svg")
        return self._core.text(format, step)

    def save(self, path: str | os.PathLike[str], step: int | None = None) -> None:
        """Writes a page (.html), a figure (.svg), a table (.txt) or events (.jsonl)."""
        file = Path(path)
        if file.suffix.lower() not in _FORMATS:
            raise ValueError(f"a trace cannot be saved as {file.name}; name it .html, .svg, .txt or .jsonl")
        file.write_text(self.text(_FORMATS[file.suffix.lower()], step), encoding="utf-8")


def search(problem: Problem, algorithm: str = "auto", *, heuristic: Heuristics = None, **options: Any) -> Run:
    """Runs one search, with the options of the commands, such as `repeats="closed"` or `max_states=1000`.

    Raises `LimitError` at a limit, and where a search such as `dls` gives up without proof.
    """
    searched, request = _request(problem, algorithm, heuristic, options)
    name, found, counters = _core.search(searched, request)
    work: tuple[int | None, int | None, int | None] = counters or (None, None, None)
    if found is None:
        return Run(name, None, [], [], *work, lambda: None)
    if isinstance(found, _core.Solution):
        solution = Solution(found)
        if solution.length > _MAX_LISTED_MOVES:
            error = LimitError(f"{solution!r} is too long for a list; use puzzle.solve(), which is lazy")
            error.upper_bound = solution.cost
            raise error
        why = None if solution.proved_optimal else f"{name} does not prove its cost to be the least here"
        return Run(name, solution.cost, found.states(), list(solution), *work, lambda: why)

    arcs, caveat = found

    def why_unproved() -> str | None:
        if not isinstance(searched, Members) or not arcs:
            return caveat
        may_prove = caveat and not searched.admissible
        may_refute = not caveat and searched.admissible
        return _core.audit(searched, request) if may_prove or may_refute else caveat

    cost = sum(arc[2] for arc in arcs)
    return Run(
        name,
        round(cost, 9) if isinstance(cost, float) else cost,
        [problem.start, *(arc[1] for arc in arcs)],
        [arc[0] for arc in arcs],
        *work,
        why_unproved,
    )


def compare(
    problem: Problem, algorithms: str | Sequence[str] = (), *, heuristic: Heuristics = None, **options: Any
) -> Comparison:
    """Runs each algorithm, or all that apply. An informed one runs once for each of several heuristics."""
    return Comparison(*_core.compare(*_request(problem, algorithms, heuristic, options)))


def trace(
    problem: Problem,
    algorithms: str | Sequence[str] = "auto",
    *,
    heuristic: Heuristics = None,
    **options: Any,
) -> Trace:
    """Records up to four searches. It also takes a `title`."""
    searched, request = _request(problem, algorithms, heuristic, options)
    towers = problem._core if isinstance(problem, Puzzle) and not hasattr(problem, "label") else None
    return Trace(_core.trace(searched, towers, request))


def _request(
    problem: Problem, algorithms: str | Sequence[str], heuristic: Heuristics, options: dict[str, Any]
) -> tuple[_core.Puzzle | Members, Call]:
    heuristics = named(heuristic)
    names = algorithms if isinstance(algorithms, str) else list(algorithms)
    request = call(algorithm=names or None, heuristic=list(heuristics) or None, **options)
    if not isinstance(problem, Puzzle):
        return members(problem, type(problem).__name__, heuristics), request
    # A puzzle is searched without Python, unless some Python has been added to it.
    if (
        type(problem) is Puzzle
        and not hasattr(problem, "heuristic")
        and not any(map(callable, heuristics.values()))
    ):
        return problem._core, request
    return members(problem, problem._core.summary(), heuristics), request


def _with_notes(table: str, notes: list[str]) -> str:
    return "\n".join([table.rstrip(), *(f"note: {note}" for note in notes)])
