"""The motor guard. Activities only ask for motion; the guard alone grants it, with a deadline."""

from enum import StrEnum

from sharktoy.core.events import LONG_AGO, NEVER, Beat, Drive, Emit, Note

HEARTBEAT_SECONDS = 0.05
LONGEST_GAP = 0.2  # The fail-safe circuit cuts the motor about 0.22 s after the last heartbeat.
WATCH_SECONDS = 0.1  # Waking this often while the shark rests makes a freeze show there too.
LONGEST_RUN = 290.0
LONGEST_JOG = 0.99  # Leaves the loop 10 ms to keep the promise of one second.
SHORTEST_CHOMP = 0.2  # Of motor time: a quicker closure is a finger on the sensor.
COAST_SECONDS = 0.5


class Halt(StrEnum):
    """Why the guard took the motor away."""

    STALL = "stall"
    LOOP_GAP = "loop-gap"
    TOO_LONG = "too-long"
    RUN_SWITCH = "run-switch"
    STOP = "stop"


FAULTS = (Halt.STALL, Halt.LOOP_GAP)


class Guard:
    def __init__(self, emit: Emit, switched_on: bool) -> None:
        self._emit = emit
        self.driving = False
        self.switched_on = switched_on
        self.fresh_press = False
        self.armed = False
        """A run of chomps is counting down or under way."""
        self.go_at = NEVER
        self.stall_seconds = 0.0
        self.wanted_until = LONG_AGO
        """The end of the grant. For a chomp, reaching it is a stall."""
        self.next_jog_at = LONG_AGO
        self.stopped_at = LONG_AGO
        self.motor_seconds = SHORTEST_CHOMP  # Nobody knows where the cam stands at power-on.
        """Motor time since the last counted closure."""
        self.chomps = 0
        self.seen_at = 0.0
        self.beat_at = NEVER
        self.deadline = NEVER

    def arm(self, now: float, countdown: float, stall_seconds: float) -> bool:
        """Spend a fresh press on a run of chomps, which may begin after the countdown."""
        if not (self.fresh_press and self.switched_on):
            return False
        self.halt(now)
        self.armed = True
        self.go_at = now + countdown
        self.stall_seconds = stall_seconds
        return True

    def ask_for_chomp(self, now: float) -> None:
        """Drive until the mouth next closes. Asking again does not put off the stall."""
        if now >= self.go_at and self.wanted_until == LONG_AGO:
            self.wanted_until = now + self.stall_seconds

    def ask_for_jog(self, now: float, seconds: float, stall_seconds: float) -> str | None:
        """Drive for a moment, or say why not."""
        if self.armed:
            return "the shark is running"
        if not self.switched_on:
            return "the run switch is off"
        if now < self.next_jog_at:
            return "the motor rests for as long as its last jog took; try again in a moment"
        seconds = min(seconds, LONGEST_JOG, stall_seconds)
        self.wanted_until = now + seconds
        self.next_jog_at = now + 2 * seconds
        return None

    def halt(self, now: float) -> None:
        """Stop, and stay stopped until a press that comes after this."""
        self.armed = self.fresh_press = False
        self.go_at = NEVER
        self.wanted_until = LONG_AGO
        self._drive(False, now)

    def count_closure(self, now: float) -> bool:
        """Return whether a closure of the mouth was the motor's doing."""
        moving = self.driving or now - self.stopped_at < COAST_SECONDS
        if not moving or self.motor_seconds < SHORTEST_CHOMP:
            return False
        self.motor_seconds = 0.0
        self.chomps += 1
        if self.armed:
            self.wanted_until = LONG_AGO
        return True

    def lost_time(self, now: float) -> bool:
        """Begin a step. Return whether the loop was away too long while the motor could run."""
        gap, self.seen_at = now - self.seen_at, now
        if self.driving:
            self.motor_seconds += gap
            gap = now - (self.beat_at - HEARTBEAT_SECONDS)  # What the circuit has felt.
        return gap > LONGEST_GAP and (self.armed or self.driving)

    def overdue(self, now: float) -> Halt | None:
        if self.armed:
            if LONG_AGO < self.wanted_until <= now:
                return Halt.STALL
            if now - self.go_at >= LONGEST_RUN:
                return Halt.TOO_LONG
        return None

    def apply(self, now: float) -> None:
        """End a step. A chomp asked for at a closure keeps the motor on without a break."""
        self._drive(now < self.wanted_until, now)
        if self.driving:
            if now >= self.beat_at or self.beat_at == NEVER:
                self._emit(Beat())
                self.beat_at = now + HEARTBEAT_SECONDS
            self.deadline = min(self.beat_at, self.wanted_until)
        else:
            self.deadline = now + WATCH_SECONDS if self.armed else NEVER

    def _drive(self, on: bool, now: float) -> None:
        if on == self.driving:
            return
        self.driving = on
        self._emit(Drive(on))
        self._emit(Note("motor", {"on": on}))
        if not on:
            self.stopped_at = now
            self.beat_at = NEVER
