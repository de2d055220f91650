"""A simulated serial line."""

from collections.abc import Callable

LONGEST_READ = 256
INPUT_LIMIT = 4096
OUTPUT_LIMIT = 32 * 1024


class SimPort:
    """The toy's end behaves as the real port does. `send` and `take` are the far end."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.problem: str | None = None
        self._wake = wake
        self._input = bytearray()
        self._output = bytearray()

    @property
    def waiting(self) -> bool:
        return bool(self._input)

    @property
    def unsent(self) -> int:
        """The bytes that wait for the far end to read them."""
        return len(self._output)

    def read(self) -> bytes:
        data = bytes(self._input[:LONGEST_READ])
        del self._input[:LONGEST_READ]
        return data

    def write(self, data: bytes) -> None:
        if self.problem is None and len(self._output) + len(data) <= OUTPUT_LIMIT:
            self._output += data

    def discard_output(self) -> None:
        self._output.clear()

    def send(self, data: bytes) -> None:
        """What does not fit is lost, as on a UART."""
        self._input += data[: INPUT_LIMIT - len(self._input)]
        self._wake()

    def take(self) -> bytes:
        data = bytes(self._output)
        self._output.clear()
        return data
