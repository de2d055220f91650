import json
import signal

import pytest
from mock_pi import MockPi, again_if_held_up

from sharktoy.cli import main
from sharktoy.files import RealFolder
from sharktoy.storage.black_box import BlackBox

SETTINGS = "[sound]\nvolume = 0\n[game]\ncountdown = 0.2"


def box(folder):
    return BlackBox.read(RealFolder(folder / "state"))


def in_last_game(folder):
    lines = map(json.loads, (folder / "state" / "last-game.jsonl").read_text().splitlines())
    return [line for line in lines if line["event"] == "_incident"]


@again_if_held_up
def test_a_crash_is_kept_with_its_traceback_and_the_next_games_log_has_it_too(tmp_path):
    with MockPi(tmp_path, SETTINGS) as pi:
        pi.tell("break", 12)
        pi.tap_until(pi.process.poll)
        assert pi.finish()[0] == 1
    [crash] = box(tmp_path).incidents
    assert (crash.code, "this output is broken" in crash.seen) == ("crash", True)
    assert "in _carry_out" in crash.traceback
    assert [line["traceback"] for line in in_last_game(tmp_path)] == [crash.traceback]

    with MockPi(tmp_path, SETTINGS) as pi:
        pi.tap_until(lambda: pi.logged("start"))
        pi.process.send_signal(signal.SIGTERM)
        assert pi.finish()[0] == 0
    assert (tmp_path / "state" / "game-before.jsonl").exists()
    assert in_last_game(tmp_path)[0]["traceback"] == crash.traceback
    assert (box(tmp_path).start, box(tmp_path).running_in) == (2, None)


@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_kill_is_added_to_the_last_games_log_which_still_replays(tmp_path, in_a_game):
    last_game = tmp_path / "state" / "last-game.jsonl"
    with MockPi(tmp_path, SETTINGS) as pi:
        pi.until(lambda: box(tmp_path).start)
        if in_a_game:
            pi.tap_until(lambda: pi.logged("start"))
    if in_a_game:
        last_game.write_bytes(last_game.read_bytes() + b'{"t": 9, "ev')
    with MockPi(tmp_path, SETTINGS) as pi:
        pi.until(lambda: box(tmp_path).start == 2)
        pi.process.send_signal(signal.SIGTERM)
        pi.finish()
    assert [line["code"] for line in in_last_game(tmp_path)][-1:] == ["killed"]
    assert main(["replay", str(last_game)]) == 0
