"""The log of a running simulation as lines, each made only once."""

from collections.abc import Callable
from typing import Any

from sharktoy.log import format as log
from sharktoy_sim.machine import MemoryJournal


class LogLines:
    def __init__(self, journal: MemoryJournal) -> None:
        self.journal = journal
        self._lines: list[log.Line] = []
        self._steps_read = 0

    def read(self) -> list[log.Line]:
        steps = self.journal.steps
        if not self._lines:
            self._steps_read = 0
            self._add([log.header(self.journal.setup)])
        for index in range(self._steps_read, len(steps)):
            self._add(log.lines(*steps[index]))
        self._steps_read = len(steps)
        return self._lines.copy()

    def _add(self, lines: list[log.Line]) -> None:
        for line in map(_SharedLine, lines):
            line.on_edit = self._lines.clear
            self._lines.append(line)


def _editing(method: Callable[..., Any]) -> Any:
    def edit(line: "_SharedLine", *arguments: Any, **named: Any) -> Any:
        line.on_edit()
        return method(line, *arguments, **named)

    return edit


class _SharedLine(dict[str, Any]):
    """Every reader is given the same line, so an edit has the lines made anew for the next."""

    __slots__ = ("on_edit",)
    on_edit: Callable[[], None]

    __setitem__, __delitem__, __ior__, clear, pop, popitem, setdefault, update = (
        _editing(getattr(dict, name))
        for name in "__setitem__ __delitem__ __ior__ clear pop popitem setdefault update".split()  # noqa: SIM905
    )

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any]]]:
        return dict, (dict(self),)
