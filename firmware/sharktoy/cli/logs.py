"""`sharktoy replay` and `sharktoy vcd`."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sharktoy import __version__
from sharktoy.cli import CommandError, printable
from sharktoy.log import reading
from sharktoy.log import replay as replaying
from sharktoy.log import vcd as dumping
from sharktoy.log.format import Line


def replay(argv: list[str]) -> int:
    path = _parse(argv, "replay", "Feed a log's inputs to the core, and compare the outputs.")
    with _log(path) as (header, steps):
        if (version := header.get("program_version")) != __version__:
            origin = printable(str(version)[:40])
            print(f"This log comes from sharktoy {origin}; this is {__version__}.", file=sys.stderr)
        result = replaying.replay(header, steps)
    if result.difference:
        raise CommandError(f"{path}: {result.difference}", exit_code=1)
    print(f"The outputs are the same: {result.steps:,} steps, {result.seconds:.1f} s.")
    return 0


def vcd(argv: list[str]) -> int:
    path = _parse(argv, "vcd", "Print a log's pins as a Value Change Dump.")
    with _log(path) as (header, steps):
        for line in dumping.vcd(header, steps):
            print(line)
    return 0


def _parse(argv: list[str], name: str, description: str) -> Path:
    parser = argparse.ArgumentParser(prog=f"sharktoy {name}", description=description)
    parser.add_argument("log", metavar="LOG", help="from `run --log`, or last-game.jsonl")
    return Path(parser.parse_args(argv).log)


@contextmanager
def _log(path: Path) -> Iterator[tuple[Line, Iterator[reading.Step]]]:
    try:
        with reading.open_log(path) as file:
            yield reading.read(file)
    except reading.LogError as error:
        raise CommandError(f"{path}: {error}") from None
