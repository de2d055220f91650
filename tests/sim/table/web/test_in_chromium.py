"""The toy's page in a real browser."""

import pytest
from browsing import PHONE, audit, wait_until

from sharktoy_table.toy import ToyOnScreen

pytestmark = pytest.mark.slow


class ToyClock:
    """Stands still except in `run`, so that a slow browser plays the same game as a quick one."""

    def __init__(self, monkeypatch):
        self.toy, self.presses, self._frames = None, 0, 0
        advance, button_up = ToyOnScreen.advance, ToyOnScreen.button_up

        def one_frame(toy, seconds):
            if toy is not self.toy:
                advance(toy, seconds)  # It is being switched on.
                self.toy = toy
            elif self._frames:
                advance(toy, 0.5)
                self._frames -= 1

        def count(toy):
            button_up(toy)
            self.presses += 1

        monkeypatch.setattr(ToyOnScreen, "advance", one_frame)
        monkeypatch.setattr(ToyOnScreen, "button_up", count)

    def run(self, seconds, after):
        """Press the button by calling `after`, then let time pass. Return the toy's state."""
        presses = self.presses
        after()
        wait_until(lambda: self.presses > presses)
        self._frames = 2 * seconds
        wait_until(lambda: not self._frames)
        return self.toy.snapshot()


@pytest.fixture
def clock(monkeypatch):
    return ToyClock(monkeypatch)


def test_a_whole_toy_game_by_touch_mouse_and_keyboard(clock, server, visit):
    page = visit(server.url, PHONE, has_touch=True)
    page.wait_for_selector(".seat")
    audit(page)
    page.tap("text=Play with the toy")
    page.wait_for_selector("[data-phase=ready]")
    audit(page)
    page.evaluate("""() => {
        window.seen = {open: false, lit: false, sounds: 0, end: ""};
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function () { seen.sounds++; start.call(this); };
        new MutationObserver(() => {
            const words = document.getElementById("words").textContent;
            seen.open ||= Boolean(document.querySelector("#shark.open"));
            seen.lit ||= Boolean(document.querySelector(".lamp.lit"));
            if (/winner|tie/.test(words)) seen.end = words;
        }).observe(document.body, {subtree: true, attributes: true, childList: true});
    }""")
    box = page.locator("#dice").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    presses = [
        lambda: page.touchscreen.tap(*middle),
        lambda: page.mouse.click(*middle),
        lambda: page.keyboard.press("Space"),
    ]
    toy = clock.run(5, after=presses[0])
    for calls, press in enumerate(presses * 30, start=1):
        toy = clock.run(3, after=press)
        assert toy["calls"] == calls or calls > len(presses)  # Each way makes a roll.
        if toy["decided"]:
            break
    while not toy["result"]:
        toy = clock.run(3, after=presses[0])
    wait_until(lambda: page.evaluate("seen.end && seen.open && seen.lit && seen.sounds > 5"))
    assert f"{toy['result']['winner'].title()} is the winner!" in page.evaluate("seen.end")


def test_an_owned_fish_moves_on_its_key_and_nothing_is_animated_when_asked(clock, server, visit):
    page = visit(server.url + "/toy", reduced_motion="reduce")
    page.wait_for_selector("[data-phase=ready]")
    classic = clock.toy
    page.select_option("#owners", "taps")
    wait_until(lambda: clock.toy is not classic and clock.toy.owned)
    assert clock.toy.snapshot()["mode"] == "referee"
    clock.run(5, after=lambda: page.click("#dice"))
    clock.run(1, after=lambda: page.click("#dice"))
    colour = page.wait_for_selector(".lamp.owed").get_attribute("id")
    assert page.evaluate("document.getAnimations().length") == 0
    place = page.get_attribute(f"#{colour}-fish", "style")
    page.keyboard.press(str(["red", "yellow", "green", "white"].index(colour) + 1))
    page.wait_for_selector(f"#{colour}-fish:not([style='{place}'])")
    audit(page)
    page.select_option("#mode", "classic")
    page.wait_for_selector("[data-phase=ready]")
    assert (page.input_value("#owners"), clock.toy.owned) == ("", set())


@pytest.mark.parametrize("by_key", [False, True])
def test_a_slow_speaker_cannot_turn_the_first_tap_into_a_hold(serve, visit, by_key):
    server = serve(speed=1)
    page = visit(server.url)
    page.add_init_script("""
        window.order = [];
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            order.push(JSON.parse(text).type);
            send.call(this, text);
        };
        AudioContext = class { resume() { order.push("speaker"); } };
    """)
    page.goto(f"{server.url}/toy")
    page.wait_for_selector("[data-phase]")
    page.keyboard.press("Space") if by_key else page.click("#dice")
    assert page.evaluate("order.slice(-3)") == ["down", "up", "speaker"]
