"""Makes the pictures of the terminal games, by running them and photographing the screen.

    python docs/scripts/terminal_pictures.py [NAME ...]

It needs a POSIX system and the `test` extra.
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pyte

PICTURES = Path(__file__).parents[1] / "pictures"
COLUMNS, ROWS = 80, 24
WIDTH, HEIGHT, MARGIN = 10, 20, 16  # Of one letter, and around them all.
PAPER, INK = "#14181f", "#dadada"
PATIENCE = 120.0

# Fonts draw these with gaps or not at all, so they are drawn as shapes within the letter's box.
SHAPES = {
    "▀": "h10v10h-10z",
    "▄": "m0 10h10v10h-10z",
    "►": "m0 3l10 7l-10 7z",
    "◄": "m10 3l-10 7l10 7z",
    "▁": "m0 16h10v2h-10z",
    "▔": "m0 3h10v2h-10z",
    "│": "m4 3h2v15h-2z",
    "▒": "m1 3h2v15h-2zm5 0h2v15h-2z",
    "┃": "m3 0h3v20h-3z",
}


class Shot(NamedTuple):
    command: str
    keys: str
    wait_for: tuple[str, ...]
    title: str


SHOTS = {
    "play": Shot(
        "play --demo --seed 1 --mode race",
        "",
        ("HIT", "4 ahead", "7 ahead", "▒▒▒▒"),
        "A shark chases four fish round a pond, beside the toy's words, lamps and pins",
    ),
    "jaws-terminal": Shot(
        "jaws play --seed 2",
        "\rquint move E\rlaunch 6\rend\rhooper move N\rfinder\rhint\r",
        ("Try '", "\nhooper>"),
        "The map of Amity Island, with the crew's choices below it",
    ),
}


def photograph(shot: Shot, state: str) -> pyte.Screen:
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    ours, theirs = pty.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
    environment = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "XDG_STATE_HOME": state}
    command = [sys.executable, "-m", "sharktoy", *shot.command.split()]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as game:
        try:
            os.write(ours, shot.keys.encode())
            give_up_at = time.monotonic() + PATIENCE
            while time.monotonic() < give_up_at:
                if select.select([ours], [], [], 0.03)[0]:
                    stream.feed(os.read(ours, 65536))
                elif all(text in "\n".join(screen.display) for text in shot.wait_for):
                    return screen
        finally:
            game.kill()
    raise SystemExit(f"sharktoy {shot.command} never showed {shot.wait_for}")


def svg(screen: pyte.Screen, title: str) -> str:
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        ' font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="16.5">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>',
        *(part for row in range(screen.lines) for part in _row(screen, row)),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _row(screen: pyte.Screen, row: int) -> Iterator[str]:
    y = MARGIN + row * HEIGHT
    cells = [(MARGIN + x * WIDTH, screen.buffer[row][x]) for x in range(screen.columns)]
    for behind, group in groupby(cells, key=lambda cell: cell[1].bg):
        run = list(group)
        if behind != "default":
            box = f"M{run[0][0]} {y}h{len(run) * WIDTH}v{HEIGHT}H{run[0][0]}z"
            yield f'<path d="{box}" fill="#{behind}" shape-rendering="crispEdges"/>'
    for x, cell in cells:
        fill = INK if cell.fg == "default" else f"#{cell.fg}"
        if cell.data in SHAPES:
            edges = ' shape-rendering="crispEdges"' * (cell.data in "▀▄")
            yield f'<path d="M{x} {y}{SHAPES[cell.data]}" fill="{fill}"{edges}/>'
        elif cell.data != " ":
            weight = ' font-weight="bold"' * cell.bold
            yield f'<text x="{x}" y="{y + 15}" fill="{fill}"{weight}>{escape(cell.data)}</text>'


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for name in sys.argv[1:] or SHOTS:
        with tempfile.TemporaryDirectory() as folder:
            picture = svg(photograph(SHOTS[name], folder), SHOTS[name].title)
        (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")
