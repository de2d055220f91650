"""All that is outside the Pi, wired to its pins."""

from collections.abc import Callable
from random import Random

from sharktoy.settings.schema import Settings
from sharktoy.wiring import INPUTS, Role
from sharktoy_sim.world.board import SimBoard
from sharktoy_sim.world.contacts import Contact, Hand, button_shapes
from sharktoy_sim.world.failsafe import FailSafe
from sharktoy_sim.world.shark import Shark
from sharktoy_sim.world.timeline import Timeline
from sharktoy_sim.world.track import Track

STOCK_CHOMP_SECONDS = 1.4


class World:
    def __init__(self, settings: Settings, seed: int, board: SimBoard | None = None) -> None:
        self.settings = settings
        self.random = Random(f"world/{seed}")
        self.timeline = timeline = Timeline()
        self.board = board = board or SimBoard(
            settings.pins.inputs(), settings.pins.outputs(), lambda *_: None
        )
        self.contacts = {
            name: Contact(timeline, board, name, closed=pin.role is not Role.BUTTON)
            for name, pin in INPUTS.items()
            if name in board.levels
        }
        self.button, self.mouth = self.contacts["dice"], self.contacts["mouth"]
        self.run_switch = self.contacts.get("run_switch")
        self.hand = Hand(timeline, self.button, button_shapes(self.random))
        self.failsafe = FailSafe(timeline, board)
        self.track = Track(settings)
        # Quick settings describe a quick shark: nobody sets a stall time that theirs cannot meet.
        limits = settings.shark
        turn = min(STOCK_CHOMP_SECONDS, 0.8 * limits.chomp_seconds, 0.55 * limits.stall_seconds)
        self.shark = Shark(timeline, self.mouth, self.random, turn)
        self.shark.on_step.append(self.track.step_shark)
        self.failsafe.watchers.append(self.shark.power)

        self.speaker_works = True
        self.listeners: list[Callable[[str], None]] = []
        """Each is told the name of every clip that is heard."""
        self.onlookers: list[Callable[[], None]] = []
        """Each is told when the lamps have changed."""
