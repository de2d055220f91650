"""All that the console sends: printable ASCII, CR, LF and backspace, and never an escape code."""

from sharktoy.text import escaped

PROMPT = "shark> "
PAUSE_SECONDS = 1.0  # After one the prompt is sent again, as the monitor forgets it in a silence.


class Screen:
    """The prompt goes out with a line's first key, not before it.

    So it is never in a script's way, and no echo can come back without it: see `LineMonitor`.
    """

    def __init__(self) -> None:
        self._shown = ""
        self._drawn_at = 0.0
        self._pieces: list[str] = []

    def echo(self, text: str, now: float) -> None:
        """Show the line that is being typed."""
        old, new = self._shown, PROMPT + text if text else ""
        if new == old:
            return
        paused = old and now - self._drawn_at >= PAUSE_SECONDS
        if new.startswith(old) and not paused:
            self._pieces.append(new[len(old) :])
        elif old.startswith(new):
            self._pieces.append("\b \b" * (len(old) - len(new)))
        else:
            spare = max(len(old) - len(new), 0)
            self._pieces.append("\r" + new + " " * spare + "\b" * spare)
        self._shown, self._drawn_at = new, now

    def enter(self, text: str, now: float) -> None:
        """Show a finished line, and leave it standing."""
        self.echo(text, now)
        self._pieces.append("\r\n" if text else f"{PROMPT}\r\n")
        self._shown = ""

    def print(self, line: str) -> None:
        """A half-typed line is left above this one, and the next `echo` draws it again."""
        if self._shown:
            self._pieces.append("\r\n")
            self._shown = ""
        self._pieces.append(escaped(line, "ascii") + "\r\n")

    def take(self) -> bytes:
        data = "".join(self._pieces).encode("ascii")
        self._pieces.clear()
        return data

    def forget(self) -> None:
        self._shown = ""
        self._pieces.clear()
