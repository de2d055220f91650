"""From the front page to a seat at Jaws, and back to it, in a real browser."""

import json
import time

import pytest
from browsing import PHONE, audit, wait_until

pytestmark = pytest.mark.slow

NAME = "<img src=x onerror=f()>"
LATEST_LINK = "JSON.parse(localStorage['sharktoy-links-1'])[0].label"


def invitations(host):
    host.select_option("#shark", "person")
    host.fill("[name=shark-name]", NAME)
    host.click("text=Start Jaws")
    host.wait_for_selector(".place")
    return [field.input_value() for field in host.locator(".place input").all()]


def press(page, key):
    time.sleep(0.45)  # Or it would be the second half of a double press.
    page.keyboard.press(key)


def tab_to(page, selector, key="Tab"):
    for _ in range(60):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    pytest.fail(f"Tab never reached {selector}")


def test_the_form_says_when_a_name_makes_a_second_player(server, visit):
    page = visit(server.url, PHONE)
    page.wait_for_selector("text=One player: you are Brody, Quint and Hooper.")
    page.fill("[name=brody-name]", NAME)
    assert page.inner_text("#players").startswith(
        f"2 players, on a screen each: {NAME} is Brody; someone is Quint and Hooper."
    )
    audit(page)
    for who in "quint", "hooper":
        page.fill(f"[name={who}-name]", NAME.upper())
    assert page.inner_text("#players").startswith("One player")
    with server.frozen():
        page.click("text=Start Jaws")
        page.wait_for_selector("text=Starting…")
    page.wait_for_selector("[data-stamp]")


def test_an_invitation_leads_to_its_seat_again_but_only_in_its_own_browser(server, visit):
    host = visit(server.url)
    _, link = invitations(host)
    audit(host)
    crew = visit(link, PHONE)
    crew.wait_for_selector("[data-stamp]")
    assert crew.text_content("#status") == f"Waiting for {NAME} (Shark)…"
    seat = crew.url
    assert seat != link
    crew.goto(server.url)
    crew.goto(link)
    crew.wait_for_selector("[data-stamp]")
    assert crew.url == seat
    stranger = visit(link)
    stranger.wait_for_selector(".ended")
    assert "invite you again" in stranger.inner_text("#notice")
    audit(stranger)


def test_the_others_see_that_a_seat_has_a_new_link_and_can_close_the_banner(server, visit):
    host = visit(server.url)
    _, crew = (visit(link, PHONE) for link in invitations(host))
    crew.click("[data-key=start]")
    host.on("dialog", lambda dialog: dialog.accept())
    host.click("[data-key='invite shark']")
    box = crew.wait_for_selector("#notice:has-text('new link')").bounding_box()
    assert box["y"] + box["height"] <= PHONE["height"]
    crew.click("#close-notice")
    assert crew.text_content("#notice") == ""


def test_carry_on_has_one_entry_for_each_game_which_can_be_removed(server, visit):
    page = visit(server.url, PHONE)
    for start in "Start Jaws", "Start beside the box":
        page.click(f"text={start}")
        page.wait_for_selector("[data-stamp]")
        wait_until(lambda: "round 1" in page.evaluate(LATEST_LINK))
        page.goto(server.url)
    assert page.locator("#remembered li a").all_inner_texts() == [
        "Game 2: Beside the box. Act 1, round 1",
        "Game 1: Brody, Quint and Hooper. Act 1, round 1",
    ]
    audit(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("[aria-label='Remove Game 1']")
    page.wait_for_selector("text=Game 1", state="detached")
    assert [file.name for file in server.folder.iterdir()] == ["game-2.json"]
    page.click("text=Game 2")
    page.wait_for_selector("[data-stamp]")


def test_a_game_and_its_link_from_the_first_release_carry_on(serve, visit, tmp_path, request):
    (tmp_path / "table").mkdir()
    sample = request.config.rootpath / "tests" / "samples" / "table-v1.json"
    (tmp_path / "table" / "game-7.json").write_bytes(sample.read_bytes())
    page = visit(serve().url, PHONE)
    links = [{"secret": "sample-secret-of-the-crew", "label": "Game 7: play Brody and Quint"}]
    page.evaluate("links => localStorage.setItem('sharktoy-links-1', links)", json.dumps(links))
    page.reload()
    page.click("text=Game 7: play")
    page.click("[data-move='quint end']")
    page.wait_for_selector("[data-move='brody end']")


def test_jaws_against_a_bot_by_keyboard_alone_through_a_restart(server, visit, outage):
    page = visit(server.url)
    page.wait_for_selector(".seat")
    tab_to(page, "form button")
    page.keyboard.press("Enter")
    page.wait_for_selector("dialog[open]")
    press(page, "Enter")
    page.wait_for_selector("[data-turn=mine]")
    tab_to(page, "[data-key='who quint']")
    press(page, "Space")
    tab_to(page, "#map [data-move]")
    press(page, "Enter")
    page.wait_for_selector("#undo:enabled")
    assert page.evaluate("document.activeElement.dataset.move").startswith("quint move")
    news = page.inner_text("#news")

    with outage(server, page):
        assert page.inner_text("#news") == news
    tab_to(page, "#suggest", "Shift+Tab")  # Past the end, Firefox would leave the page.
    press(page, "Enter")
    page.wait_for_selector(".suggested")
    assert page.inner_text("#news") == news
    stamp = page.get_attribute("#seat", "data-stamp")
    tab_to(page, ".suggested")
    press(page, "Enter")
    page.wait_for_selector(f"#seat:not([data-stamp='{stamp}'])")
