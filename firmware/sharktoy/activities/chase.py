"""The chase: dice are rolled, the shark steps, and the count follows both."""

from enum import Enum, auto

from sharktoy.activities import patterns
from sharktoy.attack import pace
from sharktoy.attack.dice import Dice
from sharktoy.attack.modes import Steps
from sharktoy.attack.race import Race
from sharktoy.attack.scores import Scores
from sharktoy.core.buttons import Cue
from sharktoy.core.events import NEVER
from sharktoy.core.stage import Script, Stage
from sharktoy.core.status import Phase

PROMPT_AFTER = 5.0
PAUSE_AFTER = 20.0
BITE_SETTLES_IN = 0.04


class Ending(Enum):
    DECIDED = auto()
    HELD = auto()
    PAUSED = auto()


class Chase:
    """Lasts a whole game: `run` goes on from where the last pause left it."""

    def __init__(self, stage: Stage, scores: Scores) -> None:
        self._stage = stage
        self._settings = stage.settings  # A change made in mid-game waits for the next one.
        game, lead = self._settings.game, self._settings.value(self._settings.lead_key)
        self.mode = game.rules
        self.race = Race(game.fish, lead, self._settings.track.lap, game.head_start)
        self.begun = False
        self._dice = Dice(game.dice, scores.seed if game.seed is None else game.seed, scores.games)
        self._auto = game.roller == "auto"
        self._rolls = 0
        self._chomps = stage.guard.chomps
        self._seconds = 0.0
        self._step_owed = False  # To the last roll, where each roll earns one.
        self._may_roll_at = self._roll_at = self._chomp_at = self._chomp_began_at = NEVER
        self._prompt_at = self._pause_at = NEVER

    def run(self) -> Script[Ending]:
        stage = self._stage
        self._resume()
        while True:
            self._count_chomps()
            if self.race.decided:
                return Ending.DECIDED
            if stage.now >= self._pause_at:
                return Ending.PAUSED
            self._act_on_time()
            waited_from = stage.now
            cue = yield self._deadline()
            self._seconds += stage.now - waited_from
            if cue is Cue.HOLD:
                return Ending.HELD
            if cue is Cue.PRESS:
                self._press()

    def _resume(self) -> None:
        stage = self._stage
        stage.phase = Phase.CHASE
        self.begun = True
        self._roll_at = NEVER
        self._may_roll_at = NEVER if self._step_owed else stage.now
        steps_now = self.mode.steps is Steps.BY_CLOCK or self._step_owed
        self._chomp_at = stage.now if steps_now else NEVER
        stage.show(())
        stage.say(*(() if self._auto else (*self._whose_turn(), "tap-to-roll")), *self._warnings())
        self._expect_a_tap()

    def _deadline(self) -> float:
        next_roll = self._may_roll_at if self._auto else NEVER
        return min(next_roll, self._roll_at, self._chomp_at, self._prompt_at, self._pause_at)

    def _act_on_time(self) -> None:
        stage, now = self._stage, self._stage.now
        if self._auto and now >= self._may_roll_at:
            self._accept_roll()
        if now >= self._roll_at:
            self._roll()
        if now >= self._chomp_at:
            self._chomp_began_at, self._chomp_at = now, NEVER
            stage.guard.ask_for_chomp(now)
        if now >= self._prompt_at:
            self._prompt_at = NEVER
            stage.show(patterns.PROMPT)
            stage.speech.add(now, *self._whose_turn(), "tap-to-roll")

    def _press(self) -> None:
        if self._stage.now >= self._may_roll_at:
            self._accept_roll()
        else:
            self._stage.speech.effect("tick")
            self._expect_a_tap()

    def _accept_roll(self) -> None:
        # A mouth that is already down cannot be escaped: let it be counted before the call.
        stage = self._stage
        biting = self.race.in_danger and stage.switches["mouth"].may_be_closing(stage.now)
        self._roll_at = stage.now + (BITE_SETTLES_IN if biting else 0.0)
        self._may_roll_at = NEVER

    def _roll(self) -> None:
        stage = self._stage
        colours = self._dice.roll()
        self._rolls += 1
        self._roll_at = NEVER
        self.race.move(colours)
        clip = "-".join(colours)
        seconds = max(stage.speech.length(clip), self._settings.game.roll_seconds)
        stage.show(patterns.call(colours, seconds))
        stage.note("call", colours=colours)
        stage.say(clip, *self._unsaid_news(), *self._whose_turn())
        for colour in dict.fromkeys(colours):
            stage.speech.effect(f"tone-{colour}")
        if self.mode.steps is Steps.AFTER_ROLL:
            self._step_owed = True
            self._chomp_at = stage.now + seconds
        else:
            self._may_roll_at = stage.now + seconds + pace.roll_delay(self._pressure())
        self._expect_a_tap()

    def _expect_a_tap(self) -> None:
        """Silence counts from now, but nobody is prompted for a roll that would be refused."""
        if not self._auto:
            self._prompt_at = max(self._stage.now + PROMPT_AFTER, self._may_roll_at)
            self._pause_at = self._stage.now + PAUSE_AFTER

    def _count_chomps(self) -> None:
        """Catch up with the shark, which may have coasted into a closure during a pause."""
        stage = self._stage
        while self._chomps < stage.guard.chomps and self.mode.wired and not self.race.decided:
            self._chomps += 1
            stage.speech.effect("chomp")
            if meal := self.race.chomp():
                self._report(meal)
            self._plan_next_chomp()
            stage.speech.waiting = [clip for clip in stage.speech.waiting if "look-out" not in clip]
            if not self.race.decided:
                stage.speech.add(stage.now, *self._warnings())

    def _report(self, meal: list[str]) -> None:
        stage = self._stage
        stage.note("eaten", fish=meal)
        if self.mode.trusts_count:
            stage.speech.add(stage.now, *(f"{fish}-eaten" for fish in meal))
            if not stage.lamps.lit:  # A call on the lamps matters more.
                stage.show(patterns.eaten(meal))

    def _plan_next_chomp(self) -> None:
        if self.mode.steps is Steps.AFTER_ROLL:
            self._step_owed = False
            self._chomp_at = NEVER
            self._may_roll_at = self._stage.now
            self._expect_a_tap()
        elif self._chomp_at == NEVER:
            period = pace.chomp_period(self._settings.shark.chomp_seconds, self._pressure())
            self._chomp_at = self._chomp_began_at + period

    def _pressure(self) -> float:
        if not self.mode.wired:
            return pace.drag(self._seconds)
        return pace.pressure(self.race, self._seconds)

    def _warnings(self) -> list[str]:
        if self.mode.warns:
            return [f"look-out-{fish}" for fish in self.race.in_danger]
        return []

    def _unsaid_news(self) -> list[str]:
        """What a call has pushed aside and is still true."""
        news = [*self._warnings(), *(f"{fish}-eaten" for fish in self.race.eaten)]
        return [clip for clip in self._stage.speech.waiting if clip in news]

    def _whose_turn(self) -> list[str]:
        game = self._settings.game
        if game.roller != "pass":
            return []
        return [f"{game.fish[self._rolls % len(game.fish)]}-turn"]
