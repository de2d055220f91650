"""The self-test: walks through each wire, and says which is wrong."""

from collections.abc import Callable

from sharktoy.activities import patterns, prompts
from sharktoy.attack import COLOURS
from sharktoy.core.buttons import Cue
from sharktoy.core.guard import LONGEST_GAP
from sharktoy.core.stage import Script, Stage
from sharktoy.core.status import Phase

PATIENCE = 20.0
LOOK_SECONDS = 0.05
WARNING_SECONDS = 2.0


def selftest(stage: Stage) -> Script[bool]:
    stage.enter(Phase.SELFTEST, patterns.steady(*patterns.ALL))
    test = _SelfTest(stage)
    if (yield from test.button()):  # Every later answer is a press.
        yield from test.speaker()
        yield from test.lamps()
        if "run_switch" in stage.switches:
            yield from test.run_switch()
        if stage.settings.game.rules.wired:
            yield from test.mouth()
            yield from test.motor()
    stage.tell(f"To put right: {', '.join(test.wrong)}." if test.wrong else "Everything works.")
    stage.show(patterns.fault() if test.wrong else patterns.result(None))
    stage.say(*(test.wrong.values() or ["all-is-well"]))
    yield from stage.wait_for_quiet(prompts.QUIET_AFTER_NEWS)
    return not test.wrong


class _SelfTest:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._pins = stage.settings.pins
        self.wrong: dict[str, str] = {}
        """Each part that failed, and the clip that says so."""

    def button(self) -> Script[bool]:
        """Return whether anything answered, be it the button or the console."""
        stage, pin = self._stage, f"GPIO{self._pins.dice}"
        button, mouth = stage.switches["dice"], stage.switches["mouth"]
        button_moved_at, mouth_moved_at = button.moved_at, mouth.moved_at
        self._guide("Press the dice button, then let go.", "press-the-button")
        clip, problem = "check-button", None
        answered = (yield from stage.wait(stage.now + PATIENCE, Cue.TAP, Cue.HOLD)) is not Cue.TIME
        if not answered:
            problem = f"{pin} saw no press; the button must join it to ground"
            if button.closed:
                problem = f"{pin} is always low; it is shorted, or the button is normally closed"
            elif mouth.moved_at != mouth_moved_at:
                clip = "check-swapped"
                problem = f"the press came on GPIO{self._pins.mouth}, the mouth's pin, not {pin}"
        elif button.moved_at == button_moved_at:
            problem = f"not tried, as the press came from the console and {pin} saw none"
        self._verdict("dice button", clip, problem)
        return answered

    def speaker(self) -> Script[None]:
        speech = self._stage.speech
        if not speech.volume:
            return self._stage.tell("speaker: skipped, as sound.volume is 0")
        problem = speech.problem
        if not (problem or (yield from self._ask("Can you hear the voice?", "can-you-hear"))):
            problem = "the card plays but nothing is heard; check sound.device and the amplifier"
        self._verdict("speaker", "check-speaker", problem)

    def lamps(self) -> Script[None]:
        for lamp in COLOURS:
            lit = yield from self._ask(f"Is only the {lamp} lamp on?", f"is-{lamp}-lit", lamp)
            problem = f"check GPIO{getattr(self._pins, lamp)}, and which way round the LED is"
            self._verdict(f"{lamp} lamp", f"check-{lamp}-lamp", None if lit else problem)

    def run_switch(self) -> Script[None]:
        switch, pin = self._stage.switches["run_switch"], f"GPIO{self._pins.run_switch}"
        problem = None
        self._guide("Turn the run switch off.", "switch-off-now")
        if not (yield from self._until(lambda: not switch.closed)):
            problem = f"{pin} is always low; it is shorted to ground"
        else:
            self._guide("Turn the run switch on.", "switch-on-now")
            if not (yield from self._until(lambda: switch.closed)):
                problem = f"{pin} is always high; the switch must join it to ground"
        self._verdict("run switch", "check-switch", problem)

    def mouth(self) -> Script[None]:
        mouth, pin = self._stage.switches["mouth"], f"GPIO{self._pins.mouth}"
        was_closed = mouth.closed
        self._guide("Lift the shark. Press the mouth switch, then let go.", "work-the-mouth")
        moved = yield from self._until(lambda: mouth.closed != was_closed)
        stuck = "low; it is shorted" if was_closed else "high; the switch must join it to ground"
        self._verdict("mouth switch", "check-mouth", None if moved else f"{pin} is always {stuck}")

    def motor(self) -> Script[None]:
        stage, pins = self._stage, self._pins
        yield from stage.wait_for_quiet(prompts.QUIET_AFTER_NEWS)
        self._guide("Put the shark down, hands away, and tap to test the motor.", "tap-for-motor")
        problem: str | None = "not tried, as nobody tapped"
        if (yield from stage.wait(stage.now + PATIENCE, Cue.PRESS)) is Cue.PRESS:
            problem = yield from self._warn_and_jog()
        if not (problem or (yield from self._ask("Did the shark move?", "did-it-move"))):
            problem = (
                "check the cell, its fuse and the shark's own switch, then "
                f"GPIO{pins.motor} (motor), GPIO{pins.enable} (enable) "
                f"and GPIO{pins.heartbeat} (heartbeat)"
            )
        self._verdict("motor", "check-motor", problem)

    def _warn_and_jog(self) -> Script[str | None]:
        stage = self._stage
        stage.show(patterns.countdown())
        stage.say("get-ready")
        go_at = stage.now + WARNING_SECONDS
        if (yield from stage.wait(go_at, Cue.HOLD)) is Cue.HOLD:
            return "not tried, as a hold called it off"
        if stage.now - go_at > LONGEST_GAP:  # The warning is stale: a hand may be back.
            return "not tried, as the toy froze during its warning"
        return stage.guard.ask_for_jog(stage.now, 1.0, stage.settings.shark.stall_seconds)

    def _guide(self, text: str, clip: str) -> None:
        self._stage.tell(text)
        self._stage.say(clip)

    def _ask(self, text: str, clip: str, *lamps: str) -> Script[bool]:
        yield from self._stage.wait_for_quiet(0.0)
        self._stage.tell(f"{text} Tap for yes; wait for no.")
        return (yield from prompts.ask(self._stage, clip, patterns.steady(*lamps)))

    def _until(self, happened: Callable[[], bool]) -> Script[bool]:
        give_up_at = self._stage.now + PATIENCE
        while not happened() and self._stage.now < give_up_at:
            yield self._stage.now + LOOK_SECONDS
        return happened()

    def _verdict(self, part: str, clip: str, problem: str | None) -> None:
        self._stage.tell(f"{part}: WRONG: {problem}" if problem else f"{part}: good")
        if problem:
            self.wrong[part] = clip
            self._stage.say(clip)
