"""Staged positions of Jaws. Chance is manual, so that each test names its cards and dice."""

import random
import re

import pytest

from sharktoy import jaws
from sharktoy.jaws.data import CREW


class Scene:
    def __init__(self, game):
        self.game = game

    def play(self, moves):
        for move in moves.split(";"):
            self.game.apply(move)
        return self

    def arrange(self, **pieces):
        """Put pieces where a test needs them. A dict changes only the entries that it names."""
        state = self.game._state
        for field, value in pieces.items():
            old = getattr(state, field)
            setattr(state, field, old | value if isinstance(old, dict) else value)
        self.game._legal = None
        return self

    def refuses(self, move, because):
        before = self.game.copy()._state
        with pytest.raises(jaws.IllegalAction, match=re.escape(because)):
            self.game.apply(move)
        assert self.game._state == before
        return self

    def __getitem__(self, key):
        return self.game.view("crew")[key]

    def secret(self, key):
        return self.game.view("shark")[key]

    def member(self, who, key):
        return self["crew"][who][key]

    def offers(self, start):
        """How the legal actions that begin with `start` go on."""
        texts = map(str, self.game.legal_actions())
        return {text.removeprefix(start).strip() for text in texts if text.startswith(start)}

    def heard(self, kind):
        return [event for event in self.game.events("crew") if event["kind"] == kind]

    def last(self, kind):
        return self.heard(kind)[-1]


class IslandScene(Scene):
    def next_round(self, card):
        """Let everyone who has not finished do nothing more, and turn `card`."""
        if self["step"] == "shark":
            self.play("end")
        for who in sorted(self["waiting"], key=lambda who: who != self["active"]):
            self.play(f"{who} end")
        return self.play(f"draw {card}")


class OrcaScene(Scene):
    def options(self, first):
        """Turn up `first` as option A, and any two others."""
        self.play(f"draw {first}")
        while self["step"] == "resurface":
            self.game.apply(self.game.legal_actions()[-1])
        return self

    def surface(self, card, ability="", crew=""):
        """The shark takes `card`; the crew make the moves given, and otherwise pass."""
        if ability:
            self.arrange(hand=[ability])
        self.options(card).play(f"surface A {ability}")
        if crew:
            self.play(crew)
        while self["step"] == "prepare":
            self.play(f"{self['waiting'][0]} pass")
        return self

    def tiles(self, **states):
        """Such as `tiles(damaged=[1, 2])`."""
        changed = {zone: state for state, zones in states.items() for zone in zones}
        return self.arrange(tiles=tuple(changed.get(zone, "intact") for zone in range(1, 9)))

    def give(self, who, *gear):
        return self.arrange(gear={who: (*self.member(who, "gear"), *gear)})


def _rules(settings):
    return settings.pop("rules", None) or jaws.Rules(**settings)


@pytest.fixture
def scene():
    return lambda **arguments: Scene(jaws.Game(**arguments))


@pytest.fixture
def island():
    """Act 1 with the shark at `start` and the first card turned.

    The usual card, a Shark Alert, leaves 1 swimmer at N, 2 at S, 1 at E and 2 at W.
    """

    def lay_out(start="1", card="shark-alert-sww", acts="island", **settings):
        game = jaws.Game(acts=acts, chance="manual", rules=_rules(settings))
        scene = IslandScene(game).play(f"start {start}")
        return scene.play(f"draw {card}") if card else scene

    return lay_out


@pytest.fixture
def orca():
    """Act 2 before the first options. The crew hold only their personal gear."""

    def lay_out(brody="boat-8", quint="boat-8", hooper="boat-8", **settings):
        scene = OrcaScene(jaws.Game(acts="orca", chance="manual", rules=_rules(settings)))
        while scene["step"] != "resurface":
            scene.game.apply(scene.game.legal_actions()[0])
        return scene.arrange(
            at=dict(zip(CREW, (brody, quint, hooper), strict=True)),
            gear={who: tuple(scene.member(who, "gear")[:2]) for who in CREW},
        )

    return lay_out


@pytest.fixture(scope="session")
def positions():
    """Every position of a random game, as the one Game that is being played."""

    def play_out(seed, **arguments):
        arguments.setdefault("rules", jaws.Rules(swimmers_to_win=3, orca_rounds=8))
        game, rng = jaws.Game(seed, **arguments), random.Random(seed)
        yield game
        while game.to_move:
            game.apply(rng.choice(game.legal_actions()))
            yield game

    return play_out
