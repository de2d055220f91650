"""Whether the service's Python can load a board, tried in a process as bare as the service's."""

import stat
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from sharktoy.service import unit
from sharktoy_hardware.gpiod_board import INSTALL_GPIOD
from sharktoy_hardware.gpiozero_board import INSTALL_LGPIO
from sharktoy_hardware.library_board import INSTALL_THE_SHIM

Ask = Callable[[list[str]], tuple[bool, str]]

# For each board: its library, a statement that fails on a stub or an unfit version, and the cure.
LIBRARIES = {
    "gpiozero": (
        "gpiozero with lgpio",
        "import lgpio, gpiozero.pins.lgpio; lgpio.gpiochip_open",
        INSTALL_LGPIO,
    ),
    "gpiod": ("gpiod", "from gpiod import LineSettings", INSTALL_GPIOD),
    "rpigpio": ("RPi.GPIO", "import RPi.GPIO; RPi.GPIO.setmode", INSTALL_THE_SHIM),
}
_IS_THE_SHIM = "; assert hasattr(RPi.GPIO, 'lgpio'), 'the original cannot work on a Pi 5'"
_FIND_THE_MODULE = (
    "import importlib, sys; module = importlib.import_module(sys.argv[1]); "
    "getattr(module, sys.argv[2]); print('', module.__file__, sep='\\n')"
)


def output_of(command: list[str]) -> tuple[bool, str]:
    """Whether a command succeeded, and what it printed."""
    try:
        with tempfile.TemporaryDirectory() as folder:  # Importing lgpio leaves a pipe there.
            result = subprocess.run(
                command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=60
            )
    except (OSError, subprocess.TimeoutExpired) as error:
        return False, str(error)
    failed = result.returncode != 0
    return not failed, (result.stdout + result.stderr * failed).strip()


def check(board: str, pi_5: bool, ask: Ask) -> tuple[str, str | None]:
    """What was found, and the cure if it is a fault."""
    if ":" in board:
        return _check_module(board, ask)
    if board not in LIBRARIES:
        return f"the board {board} needs none", None
    name, statement, cure = LIBRARIES[board]
    if board == "rpigpio" and pi_5:
        statement += _IS_THE_SHIM
    works, output = ask([sys.executable, "-I", "-c", statement])
    if works:
        return f"{name} loads", None
    return f"{name} does not load: {_last_line(output)}", cure


def _check_module(board: str, ask: Ask) -> tuple[str, str | None]:
    cure = f"install its package with `sudo {sys.executable} -m pip install FOLDER`"
    problem = f"the service cannot import the board {board}"
    works, output = ask([sys.executable, "-I", "-c", _FIND_THE_MODULE, *board.split(":")])
    if not works:
        return f"{problem}: {_last_line(output)}", cure
    file = Path(_last_line(output))
    shown = any(map(file.is_relative_to, unit.this_program().folders))
    if unit.hides(file) and not shown:
        return f"{problem}: it cannot see {file}", cure
    if file.exists() and not file.stat().st_mode & stat.S_IROTH:
        return f"{problem}: it may not read {file}", f"`sudo chmod a+r {file}`"
    return f"the board {board} loads", None


def _last_line(output: str) -> str:
    return output.rpartition("\n")[2]
