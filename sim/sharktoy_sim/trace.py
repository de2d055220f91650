"""Reads a logic analyser's recording of a switch: the shape of each press and release."""

import csv
import math
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sharktoy.files import read_small_file
from sharktoy.settings.syntax import decode
from sharktoy_sim.world.contacts import Shape

COLUMNS = ("actuation", "kind", "microseconds", "level")
LARGEST_FILE = 10_000_000
LONGEST_BOUNCE = 1.4  # Any longer, and a tap would be a hold.


class TraceError(Exception):
    """The recording cannot be used. The message names the line."""


class _Edge(NamedTuple):
    actuation: float
    is_press: bool
    seconds: float
    low: bool
    line: int


def read(path: Path) -> list[tuple[Shape, Shape]]:
    """Each press with the release that follows it."""
    try:
        text = decode(read_small_file(path, LARGEST_FILE)).replace("\ufeff", "")
    except OSError as error:
        raise TraceError(f"cannot be read: {error.strerror}") from None
    edges = sorted(_edges(text), key=lambda edge: (edge.actuation, edge.seconds))
    actuations = [list(group) for _, group in groupby(edges, lambda edge: edge.actuation)]
    if actuations and not actuations[0][0].is_press:  # The recording began with the switch down.
        del actuations[0]
    shapes = [_shape(group, is_press=index % 2 == 0) for index, group in enumerate(actuations)]
    if len(shapes) < 2:
        raise TraceError("needs at least one press and its release")
    return list(zip(shapes[::2], shapes[1::2], strict=False))


def _shape(edges: list[_Edge], is_press: bool) -> Shape:
    kind = "press" if is_press else "release"
    if wrong := next((edge for edge in edges if edge.is_press != is_press), None):
        raise TraceError(f"line {wrong.line}: a {kind} should come here, as the two alternate")
    if edges[-1].low != is_press:
        raise TraceError(f"line {edges[-1].line}: a {kind} must end at level {int(not is_press)}")
    times: list[float] = []
    low = not is_press
    for edge in edges:
        if edge.low != low:
            low = edge.low
            times.append(edge.seconds)
    if times[-1] - times[0] > LONGEST_BOUNCE:
        raise TraceError(f"line {edges[-1].line}: bounce of more than {LONGEST_BOUNCE} s")
    return [time - times[0] for time in times]


def _edges(text: str) -> Iterator[_Edge]:
    lines = text.splitlines()
    for start, header in enumerate(lines, start=1):
        for delimiter in ",;\t|":
            names = [name.strip(" \"'\xa0").lower() for name in header.split(delimiter)]
            if set(COLUMNS) <= set(names):
                places = [names.index(column) for column in COLUMNS]
                return _rows(lines[start:], start, delimiter, places)
    raise TraceError(f"needs a header line with the columns {', '.join(COLUMNS)}")


def _rows(lines: list[str], start: int, delimiter: str, places: list[int]) -> Iterator[_Edge]:
    for number, line in enumerate(lines, start=start + 1):
        try:
            row = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]
            if not any(row) or row[0].startswith("#"):
                continue
            actuation, kind, microseconds, level = (row[place] for place in places)
            if tuple(row[place].lower() for place in places) == COLUMNS:
                continue
            is_press = {"press": True, "release": False}[kind.lower()]
            low = {0.0: True, 1.0: False}[_number(level)]
            yield _Edge(_number(actuation), is_press, _number(microseconds) / 1e6, low, number)
        except (csv.Error, IndexError, KeyError, ValueError):
            raise TraceError(
                f"line {number}: expected a number, press or release, microseconds and 0 or 1, "
                f"not {line[:60]!r}"
            ) from None


def _number(cell: str) -> float:
    """With both a comma and a point, the later one is the decimal mark. One alone always is."""
    cell = re.sub(r"[\s']", "", cell)
    grouping = "," if cell.rfind(".") > cell.rfind(",") else "."
    number = float(cell.replace(grouping, "").replace(",", "."))
    if not 0 <= number < math.inf:
        raise ValueError(cell)
    return number
