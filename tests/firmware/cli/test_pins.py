import re

import pytest
from gpiozero.pins.pi import PiBoardInfo

from sharktoy.cli import main, pins
from sharktoy.wiring import RESERVED

ZERO_2_W = 0x902120


@pytest.fixture(autouse=True)
def config_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr(pins, "SERVICE_SETTINGS", str(tmp_path / "service.toml"))
    (tmp_path / "sharktoy").mkdir()


def places(drawing):
    """What stands beside each place on the header: {32: "GPIO12 motor"}."""
    found = {}
    for left, odd, even, right in re.findall(r"^(.*)\| +(\d+) +(\d+) +\|(.*)$", drawing, re.M):
        *use, name = left.split()
        found[int(odd)] = " ".join([name, *use])
        found[int(even)] = " ".join(right.split())
    return found


def in_use(drawing):
    return {place: text for place, text in places(drawing).items() if re.search(r" \w+$", text)}


def test_the_header_is_the_one_that_gpiozero_knows():
    known = PiBoardInfo.from_revision(ZERO_2_W).headers["J8"].pins
    assert {place: pin.name.replace("3V3", "3.3V") for place, pin in known.items()} == pins.HEADER


def test_with_no_file_it_draws_the_default_pins(capsys):
    assert main(["pins"]) == 0
    out = capsys.readouterr().out
    assert in_use(out) == {
        11: "GPIO17 red lamp",
        13: "GPIO27 yellow lamp",
        15: "GPIO22 green lamp",
        16: "GPIO23 heartbeat",
        18: "GPIO24 enable",
        22: "GPIO25 white lamp",
        29: "GPIO5 dice button",
        31: "GPIO6 mouth switch",
        32: "GPIO12 motor",
    }
    assert "No run switch" in out
    assert "service" not in out
    assert out.isascii()


def test_the_pins_in_brackets_are_those_that_the_settings_refuse(capsys):
    main(["pins"])
    drawn = places(capsys.readouterr().out).values()
    assert {text.split()[0] for text in drawn if "(" in text} == {f"GPIO{n}" for n in RESERVED}


def test_it_follows_the_default_file_unless_another_is_named(tmp_path, capsys):
    (tmp_path / "sharktoy/settings.toml").write_text("[pins]\nmotor = 13\nrun_switch = 26")
    main(["pins"])
    drawn = places(capsys.readouterr().out)
    assert (drawn[32], drawn[33], drawn[37]) == ("GPIO12", "GPIO13 motor", "GPIO26 run switch")

    (tmp_path / "other.toml").write_text("[pins]\nmotor = 16")
    main(["pins", "--config", str(tmp_path / "other.toml")])
    drawn = places(capsys.readouterr().out)
    assert (drawn[33], drawn[36], drawn[37]) == ("GPIO13", "GPIO16 motor", "GPIO26")


def test_it_points_to_the_settings_of_an_installed_service(tmp_path, capsys):
    (tmp_path / "service.toml").touch()
    main(["pins"])
    assert f"--config {tmp_path / 'service.toml'}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "cause"), [(None, "wrong.toml"), ("[pins]\nred = 12", "both GPIO12")]
)
def test_a_missing_or_refused_file_draws_nothing(tmp_path, capsys, text, cause):
    file = tmp_path / "wrong.toml"
    if text:
        file.write_text(text)
    assert main(["pins", "--config", str(file)]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err
