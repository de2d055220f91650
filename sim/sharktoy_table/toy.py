"""The simulated toy, for any screen to show and to press."""

import math
from collections import Counter, deque
from typing import Any, NamedTuple

from sharktoy.attack import COLOURS
from sharktoy.core.events import Note
from sharktoy.core.status import Phase
from sharktoy.settings.layers import Layers
from sharktoy_sim.machine import Machine
from sharktoy_sim.play.children import KINDS, Children
from sharktoy_sim.rig import HOLD_SECONDS, TAP_SECONDS
from sharktoy_sim.world import World
from sharktoy_sim.world.contacts import FASTEST_FINGER
from sharktoy_sim.world.track import Track
from sharktoy_table.trial import Trial

SLICE_SECONDS = 0.05
KEPT_CLIPS = 32
KEPT_EDGES = 2048


class Clip(NamedTuple):
    name: str
    volume: int
    speech: bool


class ToyOnScreen:
    """The real firmware on the simulated board. Time passes only in `advance`.

    A fish swims by itself when it is called, unless its colour is in `owned`: then it waits for
    `swim`. With `demo`, simulated children work the button too.
    """

    def __init__(
        self,
        mode: str | None = None,
        seed: int = 0,
        *,
        demo: bool = False,
        trial: Trial | None = None,
    ) -> None:
        self.trial = trial or Trial()
        file_values = self.trial.file_values | ({"game.mode": mode} if mode else {})
        self.owned: set[str] = set()
        self._seed, self._demo = seed, demo
        self._world = world = World(Layers(file_values).settings, seed)
        self._machine = machine = Machine(world, file_values, seed, keep=1)
        self._toy = machine.loop.toy
        self._clips: deque[Clip] = deque(maxlen=KEPT_CLIPS)
        self._words: deque[str] = deque(maxlen=3)
        self._words_end_at = 0.0
        self._pressed_at: float | None = None
        self._edges = {pin: deque[float](maxlen=KEPT_EDGES) for pin in world.board.levels}
        for pin in self._edges:
            self._watch(pin)
        self._put_everyone_back()
        machine.on_note.append(self._read_log)
        machine.on_play.append(self._hear)
        self.advance(0.001)

    @property
    def now(self) -> float:
        return self._world.timeline.now

    def advance(self, seconds: float) -> None:
        if not 0 <= seconds < math.inf:
            raise ValueError(f"cannot advance by {seconds} seconds")
        until = self.now + seconds
        while self.now < until:
            self._machine.run(min(until, self.now + SLICE_SECONDS))
            if not self._world.settings.game.rules.wired and self._toy.status.phase != Phase.CHASE:
                self._world.shark.power(False)  # Somebody minds the unopened shark's own switch.

    def tap(self) -> None:
        self._world.hand.press(TAP_SECONDS)

    def hold(self) -> None:
        self._world.hand.press(HOLD_SECONDS)

    def button_down(self) -> None:
        """Press until `button_up`. Like `tap` and `hold`, it does nothing during another press."""
        hand = self._world.hand
        if self.now >= hand.free_at:
            self._pressed_at, hand.free_at = self.now, math.inf
            self._world.button.move(True)

    def button_up(self) -> None:
        """However soon this follows `button_down`, the press lasts as long as a tap."""
        if self._pressed_at is not None:
            world = self._world
            lets_go_at = max(self.now, self._pressed_at + TAP_SECONDS)
            world.timeline.at(lets_go_at, lambda: world.button.move(False))
            self._pressed_at, world.hand.free_at = None, lets_go_at + FASTEST_FINGER

    def jam(self) -> None:
        self._world.shark.jam()

    def free(self) -> None:
        self._world.shark.free()

    def swim(self, colour: str) -> bool:
        """Make one of the moves that an owned fish was called for. Return whether it had one."""
        owed = self._children.owed
        if not owed[colour] or colour not in self._world.track.fish:
            return False
        owed[colour] -= 1
        self._world.track.swim(colour)
        return True

    def take_clips(self) -> list[Clip]:
        """The clips played since this was last called."""
        clips = list(self._clips)
        self._clips.clear()
        return clips

    def snapshot(self) -> dict[str, Any]:
        """All that a screen shows, fit for JSON. Places count spaces from the shark's start.

        The phases are ready, dark, menu, countdown, chase, paused, check, result and fault.
        """
        world, status = self._world, self._toy.status
        track, shark, levels = world.track, world.shark, world.board.levels
        return {
            "time": self.now,
            "mode": world.settings.game.mode,
            "wired": world.settings.game.rules.wired,
            "trusts_count": world.settings.game.rules.trusts_count,
            "phase": status.phase,
            "lap": track.lap,
            "shark": {
                "place": track.shark,
                "cam": min(max(shark.cam, 0.0), 1.0),  # At 1 the nose comes down on the next space.
                "mouth_open": not shark.nose_down,
                "moving": shark.powered and not shark.jammed,
                "jammed": shark.jammed,
            },
            "players": list(world.settings.game.fish),
            "fish": dict(track.fish),
            "owed": {colour: self._children.owed[colour] for colour in track.fish},
            "eaten": list(track.eaten),
            "decided": track.decided,
            "lamps": {colour: levels[colour] for colour in COLOURS},
            "pins": dict(levels),
            "calls": self._calls,
            "call": self._call,
            "words": " ".join(self._words),
            "speaking": self.now < self._words_end_at,
            "result": self._result,  # None until the toy announces {"winner": a colour or None}.
            "tally": status.tally,
        }

    def trace(self, pin: str, seconds: float, cells: int) -> list[tuple[bool, int]]:
        """A pin's recent past in equal cells, oldest first: the last level and edges of each."""
        width = seconds / cells
        latest = int(self.now / width)  # Cells are fixed in time, so an edge never flickers.
        edges = Counter(int(time / width) for time in self._edges[pin])
        level, trace = self._world.board.levels[pin], []
        for cell in range(latest, latest - cells, -1):
            trace.append((level, edges[cell]))
            level ^= edges[cell] % 2 == 1
        return trace[::-1]

    def _watch(self, pin: str) -> None:
        self._world.board.watchers[pin].append(lambda _high: self._edges[pin].append(self.now))

    def _put_everyone_back(self) -> None:
        """Set out the pond anew, as the menu may have changed the players or the mode."""
        world = self._world
        world.settings = self._toy.status.settings
        world.track = Track(world.settings.game, world.floor)
        world.shark.on_step[:] = [world.track.step_shark]
        world.listeners.clear()
        world.onlookers.clear()
        self._children = _Players(world, self._seed + self._toy.status.games, self._demo, self)
        self._calls = 0
        self._call: list[str] | None = None
        self._result: dict[str, str | None] | None = None

    def _read_log(self, note: Note) -> None:
        if note.event == "ready":
            self._children.leave()
            self._put_everyone_back()
            self._children.begin()
        elif note.event == "call":
            self._calls += 1
            self._call = list(note.fields["colours"])
        elif note.event == "result":
            self._result = {"winner": note.fields["winner"]}

    def _hear(self, clip: str, volume: int, speech: bool) -> None:
        self._clips.append(Clip(clip, volume, speech))
        if speech:
            waited_its_turn = math.isclose(self.now, self._words_end_at, abs_tol=0.01)
            if not waited_its_turn or clip.startswith("playing-"):
                self._words.clear()
            self._words.append(self.trial.captions[clip])
            self._words_end_at = self.now + self._toy.setup.clips[clip]


class _Players(Children):
    """Exact children, who leave each owned fish to its owner."""

    def __init__(self, world: World, seed: int, rolls: bool, toy: ToyOnScreen) -> None:
        super().__init__(world, KINDS["exact"], seed, rolls)
        self._toy = toy
        self.owed: Counter[str] = Counter()

    def on_call(self, colours: list[str]) -> None:
        owned = self._toy.owned
        self.owed.update(colour for colour in colours if colour in owned)
        super().on_call([colour for colour in colours if colour not in owned])
