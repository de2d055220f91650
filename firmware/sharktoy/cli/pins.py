"""`sharktoy pins`: the Pi's header, and what the settings put on each pin."""

import argparse
import os
from pathlib import Path

from sharktoy.cli import config, printable
from sharktoy.service.pi import SETTINGS as SERVICE_SETTINGS
from sharktoy.settings.schema import Pins, build
from sharktoy.wiring import AMPLIFIER, HEADER, INPUTS, USES

_FIXED = {
    **dict.fromkeys((0, 1, 20), "keep free"),
    14: "console TX",
    15: "console RX",
    **{number: f"amplifier {label}" for label, number in AMPLIFIER.items()},
}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="sharktoy pins", description="Draw the Pi's header with the pins in use."
    )
    parser.add_argument(
        "--config",
        metavar="FILE",
        type=Path,
        help="the settings file (default: ~/.config/sharktoy/settings.toml, if there is one)",
    )
    named = parser.parse_args(argv).config
    file = config.find(named)
    pins = build(config.read(file)).pins

    print(printable(f"The pins of {file}") if file else "The default pins")
    print(f"\n{draw(pins)}\n")
    print("Seen from above, with the header on the right. Pin 1 has a square pad underneath.")
    print("The settings take GPIO numbers. No setting moves the pins in brackets.")
    if unnamed := [f"no {USES[name]}" for name in INPUTS if name not in pins.inputs()]:
        print(f"{', '.join(unnamed).capitalize()}: the settings name none.")
    if not named and os.path.lexists(SERVICE_SETTINGS):
        print(f"The service has its own settings: sharktoy pins --config {SERVICE_SETTINGS}")
    return 0


def draw(pins: Pins) -> str:
    uses = {f"GPIO{number}": f"({use})" for number, use in _FIXED.items()}
    for name, number in (pins.outputs() | pins.inputs()).items():
        uses[f"GPIO{number}"] = USES[name]
    rows = []
    for odd in range(1, len(HEADER), 2):
        left, right = HEADER[odd], HEADER[odd + 1]
        rows.append(
            f"{uses.get(left, ''):>16}  {left:>6} | {odd:>2}  {odd + 1:<2} | "
            f"{right:<6}  {uses.get(right, '')}".rstrip()
        )
    return "\n".join(rows)
