import re
import signal
import subprocess
import sys

import pytest

from sharktoy.attack.modes import MODES
from sharktoy.cli import main
from sharktoy_table.terminal.canvas import Look
from sharktoy_table.terminal.scene import draw_scene
from sharktoy_table.toy import ToyOnScreen


def printed(capsys, *options):
    assert main(["play", *options]) == 0
    return capsys.readouterr().out


def after(seconds):
    toy = ToyOnScreen(seed=1, demo=True)
    toy.advance(seconds)
    return toy


@pytest.mark.parametrize("mode", MODES)
def test_with_no_terminal_it_prints_the_calls_and_the_result(capsys, mode):
    text = printed(capsys, "--seed", "1", "--mode", mode)
    assert len(re.findall(r" s  \w+, (red|yellow|green|white)!", text)) >= 4
    assert text.endswith("Green is the winner!\nResult: green wins\n")


def test_the_same_seed_prints_the_same_game(capsys):
    first = printed(capsys, "--seed", "7")
    assert printed(capsys, "--seed", "7", "--demo") == first
    assert printed(capsys, "--seed", "8").splitlines()[1:] != first.splitlines()[1:]


def test_the_picture_holds_everything_in_80_by_24():
    text = str(draw_scene(after(15.5), 80, 24, Look(colour=False, unicode=False)))
    pond = "\n".join(line[:46] for line in text.splitlines())
    assert re.findall(r"[<>]([RYGW])[<>]", pond) == ["W", "R", "Y", "G"]
    assert "vvvv" in pond  # Teeth.
    for part in ("Yellow, green!", "*(Y)* *(G)*", "Green  8 ahead", "heartbeat ___###", "Q quit"):
        assert part in text
    assert text.isascii()


def test_no_fish_ever_hides_another():
    toy, look = after(0), Look(colour=False, unicode=False)
    for size in [(80, 24), (70, 19), (120, 40)] * 7:
        toy.advance(2.9)
        text = str(draw_scene(toy, *size, look))
        for colour in toy.snapshot()["fish"]:
            assert len(re.findall(f"(?<=[<>]){colour[0].upper()}(?=[<>])", text)) == 2, text


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (20, 5), (69, 24), (80, 10), (250, 70)])
def test_any_size_can_be_drawn(size):
    rows = list(draw_scene(after(10), *size, Look()).rows())
    assert [sum(len(text) for _, text in row) for row in rows] == [size[0]] * size[1]


def test_the_keys_play_the_toy_in_a_real_terminal(terminal):
    game = terminal("play --seed 1")
    game.wait_for("Space starts")
    assert b"38;5;" in game.raw
    game.type("\x1b[31m ")  # A pasted colour code must do no harm.
    game.wait_for("Hands away!")
    game.type("J")
    game.wait_for("J frees it")
    game.resize(40, 12)
    game.wait_for(lambda: game.text.startswith("SHARK ATTACK!"))
    game.type("q")
    assert (game.exit_code(), game.restored) == (0, True)


def test_no_color_and_an_ascii_locale_are_honoured_and_ctrl_c_restores(terminal):
    game = terminal("play", NO_COLOR="1", LC_ALL="C")
    game.wait_for("Q quit")
    game.type("\x03")
    assert (game.exit_code(), game.restored) == (130, True)
    assert game.raw.isascii()
    assert set(re.findall(rb"\x1b\[([\d;]*)m", game.raw)) <= {b"0", b"0;1"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_restores_the_terminal(terminal, name):
    game = terminal("play")
    game.wait_for("Q quit")
    game.process.send_signal(number := getattr(signal, name))
    assert (game.exit_code(), game.restored) == (128 + number, True)


@pytest.mark.slow
@pytest.mark.parametrize("broken", ["tap", "trace", "take_clips"])
def test_a_bug_restores_the_terminal_and_is_shown(terminal, broken):
    code = f"""
from sharktoy.cli import main
from sharktoy_table.toy import ToyOnScreen as Toy
sound = Toy.{broken}
Toy.{broken} = lambda toy, *more: 1 / 0 if toy.now > 1 or sound.__name__ == "tap" else sound(
    toy, *more
)
main()"""
    game = terminal("play", program=("-c", code))
    game.wait_for("Q quit")
    game.type(" ")
    assert (game.exit_code(), game.restored) == (1, True)
    assert "ZeroDivisionError" in game.text


@pytest.mark.slow
def test_a_whole_game_by_the_keyboard(terminal):
    game = terminal("play --seed 1")
    game.wait_for("Space starts")
    game.type(" ")
    game.wait_for("Space rolls")
    game.type(" ")
    game.wait_for(lambda: re.search(r"Call +\w+, \w+", game.text))
    game.type("h")
    game.wait_for("Game paused")
    game.type(" ")
    game.wait_for("Space rolls")
    game.wait_for(lambda: re.search("wins!|A tie!", game.text))
    assert game.text.count("eaten") >= 3


@pytest.mark.slow
def test_the_games_load_none_of_what_windows_lacks_by_themselves():
    code = """
import sys
import prompt_toolkit, rich.console
sys.modules.update(dict.fromkeys(["termios", "fcntl", "tty", "pty", "pwd", "grp", "resource"]))
import sharktoy_table.terminal.live, sharktoy_table.terminal.play
import sharktoy_table.terminal.jaws.command"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
