"""The settings and the voice that a toy on a screen plays with."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sharktoy.cli import config, warn
from sharktoy.sound import review
from sharktoy.sound.voice import Voice


class Trial:
    def __init__(self, file_values: Mapping[str, Any] | None = None) -> None:
        """With no settings it plays classic, the one game that needs no questions answered."""
        self.file_values: dict[str, Any] = (
            {"game.mode": "classic"} if file_values is None else dict(file_values)
        )
        self.has_file = file_values is not None
        folder = self.file_values.get("sound.voice")
        self.voice = Voice(Path(folder) if folder else None)
        self.captions = review.captions(self.voice)


def add_config_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config",
        metavar="FILE",
        type=Path,
        help="try the toy with these settings and their voice",
    )


def read_trial(file: Path | None) -> Trial:
    """Warns of what is wrong with the voice."""
    trial = Trial(config.read(file) if file else None)
    for warning in review.warnings(trial.voice):
        warn(warning)
    return trial
