"""Plays one whole game on virtual time, and says how it went."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

from sharktoy.core.events import Note
from sharktoy.log import format as log
from sharktoy.settings.layers import Layers
from sharktoy_sim.machine import Machine
from sharktoy_sim.play.children import KINDS, Children
from sharktoy_sim.play.faults import Gremlin, odd_parts
from sharktoy_sim.play.inspector import Inspector
from sharktoy_sim.play.nose_presser import NosePresser
from sharktoy_sim.world import World
from sharktoy_sim.world.contacts import Shape

LONGEST_GAME = 3600.0


class Plan(NamedTuple):
    file_values: Mapping[str, Any]
    children: str = "ordinary"
    trace: Sequence[tuple[Shape, Shape]] = ()
    faults: bool = False
    floor: str = "as-set"


class Outcome(NamedTuple):
    seed: int
    finished: bool
    winner: str | None
    right: bool
    seconds: float
    """From the first tap to the result."""
    questions: int
    presses_made: int
    presses_seen: int
    faults: list[str]
    violations: list[str]
    logs: list[str]
    """Of a game with a violation: one for each start of the firmware."""


def play(plan: Plan, seed: int) -> Outcome:
    """Logs are costly and seldom wanted, so a game with a violation is played again for them."""
    outcome = Game(plan, seed, logged=False).play()
    return Game(plan, seed, logged=True).play() if outcome.violations else outcome


class Game:
    def __init__(self, plan: Plan, seed: int, logged: bool = True) -> None:
        self.seed = seed
        values = _with_run_switch(plan.file_values) if plan.faults else plan.file_values
        if plan.faults and plan.floor == "random":
            values = {**odd_parts(seed), **values}
        self.world = world = World(Layers(values).settings, seed, plan.floor)
        self.machine = machine = Machine(world, values, seed, keep=None if logged else 0)
        self.inspector = inspector = Inspector(world)
        self.children = Children(world, KINDS[plan.children], seed)
        inspector.expects_faults = plan.faults
        self._nose_presser = NosePresser(world, seed) if KINDS[plan.children].presses_nose else None
        self._faults = Gremlin(machine, inspector, seed).injected if plan.faults else []
        self._result: Note | None = None
        self._started_at: float | None = None
        self._presses_seen = 0
        if plan.floor == "as-set":  # A random floor's speed has its battery in it already.
            world.shark.set_charge(world.random.uniform(0.85, 1.0))
        if plan.trace:
            # Each game begins at its own place in the recording, so that games are independent.
            world.hand.shapes = islice(cycle(plan.trace), seed % len(plan.trace), None)
        machine.on_note.append(self._read_log)
        machine.on_freeze.append(inspector.frozen)
        machine.on_death.append(inspector.killed)
        machine.on_boot.append(inspector.restarted)

    def play(self) -> Outcome:
        world, machine, track = self.world, self.machine, self.world.track
        machine.run(LONGEST_GAME, done=lambda: self._result is not None)
        seconds = world.timeline.now - (self._started_at or 0.0)
        winner = self._result.fields["winner"] if self._result else None
        right = self._result is not None and track.decided and track.winner == winner

        self.children.rolls = False
        self.children.leave()
        machine.run(
            max(world.hand.free_at, world.timeline.now + (15 if self._nose_presser else 0.5))
        )
        violations = self.inspector.violations
        if not self._result:
            violations.append("the game never ended")
        return Outcome(
            self.seed,
            self._result is not None,
            winner,
            right,
            seconds,
            self.children.questions,
            world.hand.presses,
            self._presses_seen,
            self._faults,
            violations,
            [log.text(journal.lines()) for journal in machine.journals] if violations else [],
        )

    def _read_log(self, note: Note) -> None:
        self.inspector.read(*note)
        if self._nose_presser and note.event in ("ready", "ask", "result"):
            self._nose_presser.begin()
        if note.event == "press":
            self._presses_seen += 1
        elif note.event == "ready":
            self.inspector.game_over()
            self.children.begin()
        elif note.event == "start":
            self.inspector.game_began()
            self._started_at = self._started_at or self.world.timeline.now
        elif note.event == "result":
            self.inspector.game_over()
            self._result = note


def _with_run_switch(values: Mapping[str, Any]) -> Mapping[str, Any]:
    pins = Layers(values).settings.pins
    free = (pin for pin in (26, *range(5, 14), 16, 17) if pin not in pins)
    return {**values, "pins.run_switch": pins.run_switch or next(free)}
