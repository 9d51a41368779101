"""What a problem of one's own has to provide."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import getattr_static, isfunction
from typing import Any, Protocol

#: A function from a state to an estimate of its cost, or the name of a built-in one.
Heuristic = Callable[[Any], float] | str
Heuristics = Heuristic | Sequence[Heuristic] | Mapping[str, Heuristic] | None


class Problem(Protocol):
    """Any object with these members can be searched. States must be hashable.

    Optional members:
        heuristic(state): an estimate of the cost to a goal, or `math.inf` if there is no way.
        admissible = True: promises that no heuristic overestimates, where there are too many states to audit.
        unit_costs = True: promises that each move costs 1, so that `bfs` and `iddfs` are exact.
        predecessors(state), goals: the triples that lead to a state, and all goals, for `bidirectional`.
        label(state), position(state): a state's name, and its (x, y), in a trace.
    """

    @property
    def start(self) -> Any: ...

    def successors(self, state: Any, /) -> Iterable[tuple[Any, Any, float]]:
        """Yields (move, next state, cost), in the same order every time."""

    def is_goal(self, state: Any, /) -> bool: ...


@dataclass
class Members:
    title: str
    start: Any
    successors: Callable[[Any], Any]
    is_goal: Callable[[Any], Any]
    predecessors: Callable[[Any], Any] | None
    goals: list[Any] | None
    label: Callable[[Any], Any]
    position: Callable[[Any], Any] | None
    heuristics: list[tuple[str, Callable[[Any], float]]]
    admissible: bool
    unit_costs: bool


def _expect_searchable(problem: Any) -> None:
    for name in ("start", "successors", "is_goal"):
        if not hasattr(problem, name):
            raise TypeError(f"{problem!r} has no `{name}`; a problem needs start, successors and is_goal")
    if isinstance(problem, type) and isfunction(getattr_static(problem, "successors")):
        raise TypeError(f"{problem.__name__} is a class; give an instance, as in {problem.__name__}(...)")
    start, advice = problem.start, "use a tuple, a string, a frozenset or a frozen dataclass"
    try:
        hash(start)
    except TypeError as error:
        raise TypeError(f"a state must be hashable ({error}); {advice}") from None
    # Identity is right for the nodes of a stored graph, and wrong for states that are made anew.
    if getattr_static(start, "__eq__") is object.__eq__:
        first, second = (
            [arc[1:2] for arc in problem.successors(start) if isinstance(arc, tuple)] for _ in range(2)
        )
        if first != second:
            raise TypeError(f"equal states of {type(start).__name__} do not compare equal; {advice}")


def members(problem: Problem, title: str, heuristics: Mapping[str, Heuristic]) -> Members:
    _expect_searchable(problem)
    functions = [(name, own) for name, own in heuristics.items() if callable(own)]
    own = getattr(problem, "heuristic", None)
    goals = getattr(problem, "goals", None)
    return Members(
        title=title,
        start=problem.start,
        successors=problem.successors,
        is_goal=problem.is_goal,
        predecessors=getattr(problem, "predecessors", None),
        goals=None if goals is None else list(goals() if callable(goals) else goals),
        label=getattr(problem, "label", str),
        position=getattr(problem, "position", None),
        heuristics=functions + ([("given", own)] if own and "given" not in dict(functions) else []),
        admissible=bool(getattr(problem, "admissible", False)),
        unit_costs=bool(getattr(problem, "unit_costs", False)),
    )


def named(heuristics: Heuristics) -> dict[str, Heuristic]:
    """Each heuristic under a name of its own, as the command would spell it."""
    if isinstance(heuristics, Mapping):
        pairs = list(heuristics.items())
    else:
        listed = [heuristics] if callable(heuristics) or isinstance(heuristics, str) else heuristics or []
        pairs = [(getattr(own, "__name__", "h").strip("<>"), own) for own in listed]
    result: dict[str, Heuristic] = {}
    for name, heuristic in pairs:
        if not callable(heuristic) and not isinstance(heuristic, str):
            raise TypeError(f"a heuristic is a function or a name, not {heuristic!r}")
        name = heuristic if isinstance(heuristic, str) else name.replace(",", " ").strip().lower()
        is_taken = callable(heuristic) and (name in result or name == "none")
        result[f"{name} {len(result) + 1}" if is_taken else name] = heuristic
    return result
