"""The settings that the build pages tell a builder to type."""

import re
import textwrap
from pathlib import Path

import pytest

from sharktoy.settings.reader import read
from sharktoy.settings.schema import build

PAGES = sorted((Path(__file__).parents[2] / "docs").glob("build*.md"))
RECIPES = {
    section.partition("\n")[0]: textwrap.dedent(block[1])
    for page in PAGES
    for section in re.split(r"^#+ ", page.read_text("utf-8"), flags=re.MULTILINE)
    if (block := re.search(r"```toml\n(.*?) *```", section, re.DOTALL))
}


@pytest.fixture
def load(tmp_path):
    def load(title):
        (tmp_path / "settings.toml").write_text(RECIPES[title], "utf-8")
        return build(read(tmp_path / "settings.toml"))

    return load


@pytest.mark.parametrize(
    ("title", "key", "value"),
    [
        ("The first game", "game.mode", "dice-only"),
        ("Level 1: lit buttons", "pins.white_button", 16),
        ("Level 2: the bench rig", "pins.run_switch", 26),
        ("L298N", "shark.power", 70),
        ("TB6612 or DRV8833", "shark.power", 80),
        ("A MOSFET module", "shark.power", 100),
        ("A relay module", "shark.power", 100),
        ("Switches and lamps", "pins.white", None),
    ],
)
def test_each_recipe_loads(load, title, key, value):
    assert load(title).value(key) == value
