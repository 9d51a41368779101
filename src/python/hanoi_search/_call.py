"""The options and limits of a call, and the numbers that come back."""

import os
from decimal import Decimal
from typing import Any

#: The options as the command takes them, then the limits on states, bytes, seconds and threads.
Call = tuple[list[str], int | None, int, float | None, int]


class LimitError(RuntimeError):
    """Work stopped at a limit, or gave up. No solution costs less than `lower_bound`, and one costs
    `upper_bound`. Either is None if it is not known."""

    lower_bound: float | None = None
    upper_bound: float | None = None


def limit_error(message: str, bounds: list[str | None]) -> LimitError:
    error = LimitError(message)
    error.lower_bound, error.upper_bound = map(number, bounds)
    return error


def number(text: str | None) -> float | None:
    """A cost in a report. `int` refuses a text of over 4,300 digits, and `Decimal` does not."""
    if text is None:
        return None
    return float(text) if "." in text else int(text if len(text) < 640 else Decimal(text))


def _half_of_memory() -> int:
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    except (AttributeError, ValueError):
        return 4 * 10**9


_MEMORY = _half_of_memory()


def call(
    *,
    max_states: int | None = None,
    max_memory: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    **options: Any,
) -> Call:
    for limit in (max_states, max_memory, timeout, threads):
        if limit is not None and not (isinstance(limit, int | float) and 0 <= limit < 2**63):
            raise ValueError(f"a limit is a number of states, bytes, seconds or threads, not {limit!r}")
    words = [
        _option(name, value) for name, value in options.items() if value is not None and value is not False
    ]
    states = None if max_states is None else int(max_states)
    return (
        words,
        states,
        int(_MEMORY if max_memory is None else max_memory),
        timeout,
        min(int(threads or 0), 1024),
    )


def _option(name: str, value: object) -> str:
    option = "--" + name.replace("_", "-")
    if value is True:
        return option
    return f"{option}={','.join(map(str, value)) if isinstance(value, list | tuple) else value}"
