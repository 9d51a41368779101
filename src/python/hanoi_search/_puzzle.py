"""Hanoi puzzles, their solutions, and the grades of answers."""

import json
import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, overload

from . import _core
from ._call import call, number

_ALIASES = {"start": "from", "goal": "to"}
_PRINTED = 1024
_LIMITS = ("max_states", "max_memory", "timeout", "threads")


class Move(NamedTuple):
    """Disk 1 is the smallest, and pegs are letters."""

    disk: int
    source: str
    target: str

    def __str__(self) -> str:
        return f"Move disk {self.disk} from {self.source} to {self.target}"


class Solution:
    """The moves of a solution, by iteration, index or slice. They are made as they are asked for.

    `len` works only up to 2^63 moves, and `length` at any size.
    """

    def __init__(self, core: _core.Solution) -> None:
        cost, length, algorithm, proved_optimal, self._words = core.fields()
        self._core = core
        self.cost = int.from_bytes(cost, "little")
        self.length = int.from_bytes(length, "little")
        self.algorithm = algorithm
        self.proved_optimal = proved_optimal

    def __repr__(self) -> str:
        return f"<Solution: {self._words}{'' if self.proved_optimal else ', not proved optimal'}>"

    def __str__(self) -> str:
        rest = [f"... of {self._words}"] if self.length > _PRINTED else []
        return "\n".join([*map(str, self[:_PRINTED]), *rest])

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Move]:
        return self._between(0, self.length)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            places = range(self.length)[index]
            if places.step == 1:
                return list(self._between(places.start, places.stop))
            return [self[place] for place in places]
        if not -self.length <= operator.index(index) < self.length:
            raise IndexError("the solution has no such move")
        place = operator.index(index) % self.length
        return next(self._between(place, place + 1))

    def _between(self, first: int, end: int) -> Iterator[Move]:
        # Each batch begins with a jump, so they grow.
        batch = 256
        while first < end:
            skip = first.to_bytes(first.bit_length() // 8 + 1, "little")
            yield from map(Move._make, self._core.moves(skip, min(batch, end - first), call()))
            first, batch = first + batch, min(2 * batch, 65536)


@dataclass
class Grade:
    """The fields of `hanoi check --json`, with numbers as ints.

    The verdict is optimal, longer, valid, unfinished, illegal or unreadable. Only an optimal grade is true.
    """

    verdict: str
    moves: int | None
    cost: int | None
    optimal_cost: int | None
    remaining_cost: int | None
    first_illegal: dict[str, Any] | None
    first_wasted: int | None
    final_state: str | None
    lines: list[int] | None = field(repr=False)
    first_peg: int | None = field(repr=False)
    notes: list[str]
    reason: str | None = None
    limit: str | None = field(default=None, repr=False)
    lower_bound: int | None = field(default=None, repr=False)
    upper_bound: int | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.verdict == "optimal"


class Puzzle:
    """A Hanoi puzzle, such as `Puzzle(rules="classic", disks=3)` or `Puzzle(start="BAA", goal="C")`.

    The default rule is "linear", the V, under which a disk moves only to a neighbouring peg. The other keys
    are pegs, stacking, capacity, disk_size, disk_colour, flip_disks, allow_if, move_cost and disk_rules,
    as in `hanoi help solve`.

    It is also a `Problem`, whose states are written as `"BAA"` is: each disk's peg, smallest first.
    Every method that may take long also takes `max_states`, `max_memory` in bytes, `timeout` in seconds
    and `threads`, and raises `LimitError` at one of those.
    """

    def __init__(self, *, first_peg: int | None = None, **keys: Any) -> None:
        self._keys = keys | ({} if first_peg is None else {"first_peg": first_peg})
        self._core = _core.Puzzle(_json(keys), _first_peg(first_peg))
        self.start, self.goal, self.disks, self.pegs, self.unit_costs = self._core.fields()

    def __repr__(self) -> str:
        names = {key: name for name, key in _ALIASES.items()}
        keys = {"rules": "linear"} | self._keys
        return f"Puzzle({', '.join(f'{names.get(key, key)}={own!r}' for key, own in keys.items())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (type(self), self._keys)

    def distance(self, **options: Any) -> int | None:
        """The least cost, or None if the goal is unreachable. It takes the options of a search."""
        cost = self._core.distance(call(**options))
        return None if cost is None else int.from_bytes(cost, "little")

    def solve(self, **options: Any) -> Solution | None:
        """A solution, or None if the goal is unreachable. By default it is a cheapest one."""
        found = self._core.solve(call(**options))
        return None if found is None else Solution(found)

    def check(self, text: str | bytes | list[Any], **options: Any) -> Grade:
        """Grades moves in any wording, with the options of `hanoi check`, such as `last_list=True`.

        A list is read as it would be written, so it may hold `Move`s, lines, or triples like `[1, 0, 2]`.
        """
        if isinstance(text, list):
            are_lines = all(isinstance(move, Move | str) for move in text)
            text = "\n".join(map(str, text)) if are_lines else json.dumps(text, default=_plain)
        if not isinstance(text, str | bytes):
            raise TypeError(f"an answer is a text or a list, not {type(text).__name__}")
        data = text.encode(errors="replace") if isinstance(text, str) else text
        report = json.loads(self._core.check(data, call(**options)))
        for key in ("moves", "cost", "optimal_cost", "remaining_cost", "lower_bound", "upper_bound"):
            report[key] = number(report.get(key))
        return Grade(**report)

    @classmethod
    def generate(
        cls,
        *,
        count: int = 1,
        seed: int = 0,
        distance: int | tuple[int, int] | range | str | None = None,
        distinct: bool = False,
        detour: bool = False,
        first_peg: int | None = None,
        **keys: Any,
    ) -> list["Puzzle"]:
        """Solvable puzzles, as `hanoi generate` draws them. A pair of distances includes both ends."""
        if isinstance(distance, range):
            distance = (distance.start, distance.stop - 1)
        if isinstance(distance, tuple):
            distance = "{}..{}".format(*distance)
        limits = {name: keys.pop(name, None) for name in _LIMITS}
        options = call(count=count, seed=seed, distance=distance, distinct=distinct, detour=detour, **limits)
        lines = map(json.loads, _core.generate(_json(keys), _first_peg(first_peg), options))
        return [cls(**{key: own for key, own in line.items() if key not in ("id", "cost")}) for line in lines]

    def successors(self, state: str) -> list[tuple[Move, str, int]]:
        """Each legal move, the state that it leads to, and its cost."""
        return [(Move._make(move), after, cost) for move, after, cost in self._core.successors(state)]

    def is_goal(self, state: str) -> bool:
        return self._core.is_goal(state)

    def position(self, state: str) -> list[float] | None:
        """Where a trace draws the state."""
        return self._core.position(state)


def _unpickle(kind: type[Puzzle], keys: dict[str, Any]) -> Puzzle:
    return kind(**keys)


def _json(keys: dict[str, Any]) -> str:
    for name, key in _ALIASES.items():
        if name in keys and key in keys:
            raise ValueError(f"`{name}` and `{key}` are the same; give one")
    return json.dumps({_ALIASES.get(key, key): own for key, own in keys.items()}, default=_plain)


def _plain(value: Any) -> Any:
    """A NumPy number or array as Python's own."""
    if not hasattr(value, "tolist"):
        raise ValueError(f"a puzzle's keys take texts, numbers and lists, not {value!r}")
    return value.tolist()


def _first_peg(first_peg: int | None) -> int | None:
    if first_peg not in (None, 0, 1):
        raise ValueError(f"first_peg is 0 or 1, not {first_peg!r}")
    return first_peg
