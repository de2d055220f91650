"""Whole games in a real browser."""

import os
import re
import shutil
import time
from importlib.util import find_spec
from random import Random

import pytest
from rare_positions import rare

from sharktoy_table.toy import ToyOnScreen
from sharktoy_table.web.record import Person, Record

pytestmark = pytest.mark.slow

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 740}
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
PATIENCE = 180  # Seconds. Nothing waits this long unless the test is about to fail.
NAME = "<img src=x onerror=f()>"


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (path and find_spec("playwright") and find_spec("axe_playwright_python")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("needs `chromium` on PATH and the extra `browser`")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=OFFLINE, timeout=PATIENCE * 1000
        )


@pytest.fixture
def visit(chromium):
    """Opens a page in a context of its own. An error, or a request to elsewhere, fails the test."""
    contexts = []

    def visit(url, viewport=LAPTOP, **options):
        contexts.append(chromium.new_context(viewport=viewport, **options))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        page = contexts[-1].new_page()
        home = re.match(r"http://[^/]+", url)[0]
        page.on("console", lambda message: visit.problems.append(message.text))
        page.on("pageerror", lambda error: visit.problems.append(error.stack))
        page.on("request", lambda r: r.url.startswith(home) or visit.problems.append(r.url))
        page.goto(url)
        return page

    visit.problems = []
    yield visit
    for context in contexts:
        context.close()
    assert visit.problems == []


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


def wait_until(true):
    give_up_at = time.monotonic() + PATIENCE
    while not true():
        assert time.monotonic() < give_up_at
        time.sleep(0.02)


def audit(page):
    """axe finds nothing serious, and at neither size does anything stick out sideways."""
    from axe_playwright_python.sync_playwright import Axe

    # To preload, axe would fetch style sheets by their wrong addresses.
    found = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]})
    serious = [v for v in found.response["violations"] if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []
    for size in LAPTOP, PHONE, page.viewport_size:
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def tab_to(page, selector):
    for _ in range(60):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {selector}")


def after_a_move(page, act):
    stamp = page.get_attribute("#seat", "data-stamp")
    act()
    page.wait_for_selector(f"#seat:not([data-stamp='{stamp}'])")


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


def tap(page, move):
    """Make a move as a finger would: pick the member and the tool, then tap the place."""
    tool = (
        f"ability {move['card']}"
        if move["verb"] == "surface"
        else f"tool {move['verb']} {move['card']}"
    )
    for key in f"who {move['who']}", tool:
        if toggle := page.query_selector(f"[data-key='{key}'][aria-pressed=false]"):
            toggle.dispatch_event("click")
    spot = page.locator(f"[data-move='{move['text']}']").last.evaluate("""target => {
        target.scrollIntoView({block: "center"});
        const box = target.getBoundingClientRect(), steps = [.5, .2, .8, .1, .9];
        const at = (x, y) => [box.x + x * box.width, box.y + y * box.height];
        const spots = steps.flatMap(x => steps.map(y => at(x, y)));
        const hits = (x, y) => target.contains(document.elementFromPoint(x, y));
        const around = [[0, 0], [-8, 0], [8, 0], [0, -8], [0, 8]];
        return spots.find(([x, y]) => around.every(([dx, dy]) => hits(x + dx, y + dy)));
    }""")
    assert spot, f"nothing of {move['text']} can be tapped"
    after_a_move(page, lambda: page.mouse.click(*spot))


def brisk_move(moves, secrets, random):
    """The shark stays near Quint, and the crew cheat. That keeps the game short."""
    prey = secrets["shark_at"] or secrets.get("options", {}).get(secrets.get("option"), {}).get(
        "place"
    )

    def merit(move):
        verb, place = move["verb"], move["place"]
        if verb in ("launch", "target"):
            return 5 if place == prey and secrets["round"] + secrets["act"] > 2 else -1
        if verb == "move" and secrets["act"] == 2:
            return 4 if place == prey else -1
        if verb in ("start", "move") and not move["who"]:
            return 2 if place in ("8", "4", "E", "S") else -1
        return {"eat": 5, "attack": 5, "end": 1, "pass": 1}.get(verb, 0) - bool(move["target"])

    return max(moves, key=lambda move: merit(move) + random.random())


def test_a_whole_game_of_jaws_in_two_browsers(server, visit):
    host = visit(server.url)
    host.select_option("#shark", "person")
    host.fill("[name=shark-name]", NAME)
    host.click("text=Start Jaws")
    host.wait_for_selector(".place")
    audit(host)
    links = [field.input_value() for field in host.locator(".place input").all()]
    calm = {"reduced_motion": "reduce"}
    pages = {"shark": visit(links[0], PHONE, **calm), "crew": visit(links[1], **calm)}
    wires = {}
    for side, page in pages.items():
        page.wait_for_selector("[data-stamp]")
        assert page.url not in links
        wires[side] = server.open(page.url.partition("#")[2])  # Tells the test what is legal.
    host.wait_for_selector(".place input", state="detached")
    assert NAME in pages["crew"].inner_text("#cards")
    host.close()

    random, audited = Random(1), set()
    while True:
        for wire in wires.values():
            wire.until(lambda screen: True)
            wire.settle()
        view = wires["crew"].screen["view"]
        if view["winner"]:
            break
        page, screen = pages[view["to_move"]], wires[view["to_move"]].screen
        if view["step"] in {"shark", "crew", "share", "surface", "prepare", "bite"} - audited:
            audited.add(view["step"])
            page.reload()
            page.wait_for_selector("[data-turn=mine]")
            audit(page)
        page.wait_for_selector(f"[data-stamp='{screen['stamp']}']")
        if view["act"] == 2:
            assert not page.query_selector(".news.shark_report, .news.launch")
        else:
            assert not pages["crew"].query_selector("#log [class^=secret]")
        tap(page, brisk_move(screen["moves"], wires["shark"].screen["view"], random))

    assert len(audited) == 6
    for page in pages.values():
        page.wait_for_selector("[data-turn=over]")
        assert view["winner"] in page.inner_text("#status")
        assert page.locator(".route button").count() == len(view["route"]) + 1
        page.click(f"text=Hid at {view['route'][0]['path'][0]}")
    assert "round 0" not in pages["crew"].inner_text("#log")
    assert pages["crew"].locator("#log li").count() == len(wires["crew"].events)
    audit(pages["crew"])


def test_jaws_against_a_bot_by_keyboard_alone_through_a_restart(server, visit):
    page = visit(server.url)
    page.wait_for_selector(".seat")
    tab_to(page, "form button")
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-turn=mine]")
    while not page.query_selector("[data-key='who quint']"):  # The event card asks something.
        tab_to(page, "[data-move]")
        after_a_move(page, lambda: page.keyboard.press("Enter"))
        page.wait_for_selector("[data-turn=mine]")
    tab_to(page, "#how summary")
    page.keyboard.press("Enter")
    assert "You are the crew" in page.inner_text("#how")
    assert page.locator("#map .piece.fin").count() > 0
    for control in "[data-key=hints]", "[data-key='who quint']":
        tab_to(page, control)
        page.keyboard.press("Space")
    assert page.locator("#map .piece.fin").count() == 0
    tab_to(page, "#map [data-move]")
    after_a_move(page, lambda: page.keyboard.press("Enter"))
    assert page.evaluate("document.activeElement.dataset.move").startswith("quint move")
    log = page.inner_text("#log")
    assert visit.problems == []

    server.stop()
    page.wait_for_selector("text=Trying again")
    server.start()
    page.wait_for_selector("text=Trying again", state="detached")
    visit.problems[:] = [text for text in visit.problems if "WebSocket connection" not in text]
    tab_to(page, "[data-key=suggest]")
    page.keyboard.press("Enter")
    page.wait_for_selector(".suggested")
    assert page.inner_text("#log") == log
    tab_to(page, ".suggested")
    after_a_move(page, lambda: page.keyboard.press("Enter"))

    seat = page.url
    page.goto(server.url)
    page.click("text=Game 1: play")
    page.wait_for_selector("[data-stamp]")
    assert page.url == seat


def test_the_other_players_see_at_once_that_a_seat_has_a_new_link(server, visit):
    host = visit(server.url)
    host.select_option("#shark", "person")
    host.click("text=Start Jaws")
    host.wait_for_selector(".place")
    links = [field.input_value() for field in host.locator(".place input").all()]
    _, crew = (visit(link, PHONE) for link in links)
    crew.wait_for_selector("[data-stamp]")
    host.on("dialog", lambda dialog: dialog.accept())
    host.click("[data-key='invite shark']")
    box = crew.wait_for_selector("#notice:has-text('new link')").bounding_box()
    assert box["y"] + box["height"] <= PHONE["height"]


@pytest.mark.parametrize(
    ("position", "role", "words"),
    [
        ("spare-action", "quint", "and the event's extra one"),
        ("burst", "shark", "and 2 free moves"),
        ("two-ammo", "brody", "2 left."),
        ("only-chum", "brody", "Wait for the others"),
        ("hard-target", "brody", "Evade 3"),
        ("drowsy", "shark", r"1 die\s+(Shakes off\s+)?Chosen"),
        ("maul", "shark", "The shark (attacks|snaps at)"),
    ],
)
def test_a_rare_screen_gives_the_facts_in_force(serve, visit, tmp_path, position, role, words):
    roles = ("shark", "brody", "quint", "hooper")
    people = [Person(who, [who], f"{who}-has-this-secret", seated=True) for who in roles]
    record = Record("the-host-has-this-secret", people, rare(position))
    (tmp_path / "table").mkdir()
    (tmp_path / "table" / "game-1.json").write_bytes(record.dumps())
    page = visit(f"{serve().url}/jaws#{role}-has-this-secret", PHONE)
    page.wait_for_selector("[data-stamp]")
    panels = ("#status", "#moves", "#news", "#cards")
    assert re.search(words, " ".join(map(page.inner_text, panels)))


def test_a_wrong_link_says_what_to_do(server, visit):
    page = visit(f"{server.url}/jaws#wrong")
    page.wait_for_selector(".ended")
    assert "invite you again" in page.inner_text("#notice")
    audit(page)
