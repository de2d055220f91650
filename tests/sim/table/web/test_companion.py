"""The phone beside the box, with no page: test_jaws_in_a_browser.py taps the same games."""

import json

import pytest
from real_box import RealBox

from sharktoy_table.web import screens
from sharktoy_table.web.jaws.companion import Companion
from sharktoy_table.web.record import Record


class Phone:
    def __init__(self, seed=1, shark="easy", rolls=False, acts="both"):
        form = {"acts": acts, "companion": {"shark": shark, "rolls": rolls}}
        self.record = Record.from_form(form, seed)
        [self.person] = self.record.people
        self.switch_on()

    def switch_on(self):
        self.record = Record.loads(self.record.dumps())
        self.play = Companion(self.record.sitting, self.record.rolls_for_the_shark)
        self._let_the_bot_move()

    def offers(self):
        return {move.text: move for move in self.play.moves(self.person.roles)}

    def tap(self, *texts):
        for text in texts:
            self.play.make(self.offers()[text])
            self._let_the_bot_move()
        return self

    def undo(self):
        assert self.play.may_undo(self.person.roles)
        self.play.undo(self.person.roles)

    def view(self):
        return self.play.view(self.person.roles)

    def history(self):
        return self.record.sitting.game.history

    def screen(self):
        return json.dumps(screens.for_seat(self.record, self.play, self.person, ()))

    def _let_the_bot_move(self):
        while self.record.sitting.waiting_for == "bot":
            self.record.sitting.bot_move()
            self.play.skip_what_is_forced()


@pytest.mark.parametrize("rolls", [False, True])
@pytest.mark.parametrize(("seed", "crew"), [(1, "easy"), (2, "easy"), (3, "random")])
def test_the_phone_agrees_with_the_box_at_every_round(seed, crew, rolls):
    box = RealBox(Phone(seed, rolls=rolls), seed, crew=crew, phone_rolls=rolls)
    box.play()
    assert box.rounds_compared > 6


def test_it_is_the_pad_of_a_person_who_plays_the_shark():
    box = RealBox(Phone(shark="person"), 4, shark="easy")
    box.play()
    assert box.rounds_compared > 6


class Clumsy(Phone):
    """Makes each entry, takes it back, and makes it again."""

    def tap(self, text):
        before, walking = self.screen(), self._is_walking_on(text)
        super().tap(text)
        if self.play.may_undo(self.person.roles) and not walking:
            self.undo()
            assert self.screen() == before, text
            super().tap(text)

    def _is_walking_on(self, text):
        return " move " in text and str(self.history()[-1]).split()[:2] == text.split()[:2]


@pytest.mark.parametrize(("seed", "rolls"), [(5, False), (6, True)])
def test_one_undo_takes_back_one_tap_whatever_it_stood_for(seed, rolls):
    box = RealBox(Clumsy(seed, rolls=rolls), seed, phone_rolls=rolls)
    box.play()
    assert box.game.winner


def test_a_far_place_is_one_tap_and_another_members_tap_ends_the_turn():
    phone = Phone().tap("draw holiday-roast", "brody move E", "quint move 1")
    played = [str(action) for action in phone.history() if action.side == "crew"]
    assert [text.rpartition(" ")[0] for text in played] == [
        *["brody move"] * 3,
        "brody",
        *["quint move"] * 3,
    ]


def test_an_answer_that_ends_the_round_is_news_until_the_next_card():
    phone = Phone().tap("draw holiday-roast", "brody move 5", "quint move 4", "hooper finder")
    screen = json.loads(phone.tap("next round").screen())
    assert screen["story"][screen["news"] :][-1]["kind"] == "finder"


def test_undo_puts_the_sharks_secrets_away_again():
    phone = Phone(shark="person")
    for taps in ["start 1", "draw holiday-roast"], ["move 2"]:
        before = phone.screen()
        phone.tap("look").undo()
        assert phone.screen() == before
        phone.tap("look", *taps)
    phone.undo()
    assert phone.view()["shark_at"] == "1"


def test_help_says_when_the_crew_fall_in_by_the_boxs_rules():
    assert "a tile that is damaged or sinks falls in" in Phone(acts="orca").screen()


def test_the_crew_see_the_same_whatever_a_person_did_as_the_shark():
    def seen_by_the_crew(start, *turn):
        phone = Phone(shark="person")
        seen = [phone.screen()]
        seen.append(phone.tap("look", start).screen())
        seen.append(phone.tap("draw holiday-roast").screen())
        phone.tap("look", *turn).switch_on()  # The phone is found lying there in mid-turn.
        seen.append(phone.screen())
        seen.append(phone.tap("look", "end").screen())
        for _ in range(2):
            phone.undo()
            seen.append(phone.screen())
        return seen

    idle = seen_by_the_crew("start 1")
    assert idle == seen_by_the_crew("start 4", "move 2", "move 1", "move 3")
    assert not any("shark_at" in screen for screen in idle)
    assert idle[-1] == idle[1]


def test_the_option_is_secret_until_all_have_aimed():
    def before_and_after(option):
        phone = Phone(shark="person", acts="orca", rolls=True)
        while "look" not in phone.offers():
            phone.tap(next(iter(phone.offers())))
        phone.tap("look", f"surface {option}")
        return phone.screen(), phone.tap("come up").view()["option"]

    (first, a), (second, b) = before_and_after("A"), before_and_after("B")
    assert first == second
    assert (a, b) == ("A", "B")


def test_after_a_restart_the_gear_is_shared_out_by_hand():
    phone = Phone(acts="orca").tap("quint draw ammo")
    phone.switch_on()
    while phone.view()["step"] == "deal-gear":
        phone.tap(next(iter(phone.offers())))
    assert "quint take ammo" in phone.offers()
