"""Draw the pictures and the pin table from the firmware's default pins.

python -m hardware.kit.draw
"""

from pathlib import Path

from sharktoy.cli import pins as pins_command
from sharktoy.settings.schema import Pins
from sharktoy.wiring import AMPLIFIER

from . import harness, schematic
from .parts import signals

FOLDER = Path(__file__).parent / "drawn"

_FIRST_LEVEL = {"motor": 2, "enable": 2, "mouth": 2, "run_switch": 2, "heartbeat": 3}


def drawings(pins: Pins) -> dict[str, str]:
    """The text of each file, by its name."""
    return {
        "harness-caller.svg": harness.caller(pins),
        "harness-buttons.svg": harness.buttons(pins),
        "harness-bench.svg": harness.bench(pins),
        "harness-full.svg": harness.full(pins),
        "harness-shark.svg": harness.shark(),
        "schematic-panel.svg": schematic.panel(pins),
        "schematic-bench.svg": schematic.bench(pins),
        "schematic-full.svg": schematic.full(pins),
        "pins.md": pin_table(pins),
    }


def pin_table(pins: Pins) -> str:
    rows = []
    for name, (place, label) in sorted(signals(pins).items(), key=lambda item: item[1]):
        gpio, use = label.split(" ", 1)
        setting = f"`pins.{name}`"
        if name in AMPLIFIER:
            use, setting = f"amplifier {use}", "fixed"
        elif getattr(pins, name) is None:
            setting += ", off until you set it"
        rows.append(f"| {place} | {gpio} | {use} | {setting} | {_FIRST_LEVEL.get(name, 1)} |")
    return "\n".join(
        [
            "<!-- Written by `python -m hardware.kit.draw`. -->",
            "# The default pins",
            "",
            "| Header pin | GPIO | Use | Setting | From level |",
            "|---|---|---|---|---|",
            *rows,
            "",
            "The header from above, as `sharktoy pins` draws it:",
            "",
            "```text",
            pins_command.draw(pins),
            "```",
            "",
        ]
    )


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file_name, text in drawings(Pins()).items():
        (FOLDER / file_name).write_text(text, encoding="utf-8")
        print(FOLDER / file_name)
