"""One open audio stream, through miniaudio. Opening and closing block, so use it from a worker."""

import os
import sys
import threading
from array import array
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

RATE = 32_000
"""Frames a second. The MAX98357A takes this rate, but not 22.05 or 24 kHz."""

PERIOD_MS = 8
PERIODS = 3

NULL_DEVICE = "null"
ALSA_CARDS = Path("/proc/asound/cards")
ALSA_SETTINGS = ("/etc/asound.conf", "~/.asoundrc")

Source = Callable[[int], "array[int]"]
"""Gives this many 16-bit mono samples. It is called from the audio thread."""

_CAUSES = {  # By miniaudio's result codes.
    -6: "may not be used by this user; join the audio group",
    -19: "is busy; another program is using it",
}
_importing = threading.Lock()


class SpeakerError(Exception):
    """There is no sound. The message says why."""


class Output(NamedTuple):
    """Somewhere to play. ALSA calls a card's output ":1,0"; other systems give no address."""

    name: str
    address: str | None = None
    is_default: bool = False
    handle: Any = None


def load_miniaudio() -> Any:
    """Import miniaudio without what it only wants for array output and internet radio.

    numpy and urllib.request (with OpenSSL) each weigh many times more than miniaudio itself.
    """
    with _importing:
        stand_ins: dict[str, Any] = {"numpy": None, "urllib.request": ModuleType("unused")}
        hidden = stand_ins.keys() - sys.modules.keys() if "miniaudio" not in sys.modules else ()
        sys.modules.update({name: stand_ins[name] for name in hidden})
        try:
            import miniaudio
        except ImportError as error:
            raise SpeakerError(f"miniaudio cannot be loaded: {error}") from error
        finally:
            for name in hidden:
                del sys.modules[name]
    return miniaudio


def choose(outputs: list[Output], wanted: str | None) -> Output:
    """The output whose address or name fits `wanted`, or else the likeliest to have a speaker."""
    if wanted is None:
        if real := [output for output in outputs if _makes_sound(output)]:
            return min(real, key=_rank)
        raise SpeakerError("no sound card was found")
    fitting = [output for output in outputs if output.address == wanted] or [
        output for output in outputs if wanted.casefold() in output.name.casefold()
    ]
    if fitting:
        return min(fitting, key=_rank)
    if ":" in wanted and sys.platform == "linux":  # ALSA has more names than it lists.
        return Output(wanted, address=wanted)
    names = ", ".join(repr(output.name) for output in outputs if _makes_sound(output))
    raise SpeakerError(f"no sound card is called {wanted!r}; found {names or 'none'}")


def _makes_sound(output: Output) -> bool:
    """Both PulseAudio and ALSA list outputs that play to nowhere."""
    if output.address is None:
        return output.name != "Dummy Output"
    return output.address.startswith(":") or output.is_default


def _rank(output: Output) -> int:
    name = output.name.casefold()
    if "hdmi" in name:  # Checked first, since a Pi's HDMI output has "i2s" in its name too.
        return 5
    if output.is_default and output.address is None:  # A person chose it on the desktop.
        return 0
    if any(word in name for word in ("i2s", "max98357", "hifiberry", "voicehat", "usb")):
        return 1
    if not output.is_default:
        return 3
    # Unless a person has set it, ALSA's default is only a slower way to the first card.
    return 2 if any(map(os.path.exists, map(os.path.expanduser, ALSA_SETTINGS))) else 4


@cache
def _quieten_alsa() -> object:
    """Stop ALSA printing a line for each name that it fails to open. The cache keeps it loaded."""
    import ctypes

    with suppress(OSError, AttributeError):
        alsa = ctypes.CDLL("libasound.so.2")
        # Any harmless C function will do. A Python one would need the GIL in the audio thread.
        alsa.snd_lib_error_set_handler(alsa.getpid)
        return alsa
    return None


def _cards() -> bytes:
    with suppress(OSError):
        return ALSA_CARDS.read_bytes()
    return b""


def _has_sound_server() -> bool:
    """Asking PulseAudio's library instead would load megabytes on a Pi that has no desktop."""
    socket = Path(os.environ.get("XDG_RUNTIME_DIR", "/run"), "pulse", "native")
    return "PULSE_SERVER" in os.environ or os.access(socket, os.F_OK)


def _list_outputs(miniaudio: Any, backend: Any) -> list[Output]:
    """As `Devices.get_playbacks`, which fails altogether if one card is busy or has no screen."""
    ffi, lib = miniaudio.ffi, miniaudio.lib
    context = ffi.new("ma_context *")
    if lib.ma_context_init([backend.value], 1, ffi.NULL, context) != lib.MA_SUCCESS:
        return []
    try:
        infos, count = ffi.new("ma_device_info **"), ffi.new("ma_uint32 *")
        lib.ma_context_get_devices(context, infos, count, ffi.NULL, ffi.NULL)
        outputs = []
        for info in (infos[0][index] for index in range(count[0])):
            handle = ffi.new("ma_device_id *", info.id)
            address = None
            if backend is miniaudio.Backend.ALSA:
                address = ffi.string(ffi.cast("char *", handle)).decode(errors="replace")
            name = ffi.string(info.name).decode(errors="replace")
            outputs.append(Output(name, address, bool(info.isDefault), handle))
        return outputs
    finally:
        lib.ma_context_uninit(context)


def _find(miniaudio: Any, wanted: str | None) -> tuple[Any, Output]:
    """The first of the machine's sound systems with a fitting output, and that output."""
    kinds = miniaudio.Backend
    if wanted == NULL_DEVICE:
        return kinds.NULL, Output(NULL_DEVICE)
    _quieten_alsa()
    problem = SpeakerError("this machine has no sound system")
    servers = [kinds.PULSEAUDIO] if _has_sound_server() else []
    for backend in (kinds.WASAPI, kinds.COREAUDIO, *servers, kinds.ALSA):
        if not miniaudio.is_backend_enabled(backend):
            continue
        try:
            return backend, choose(_list_outputs(miniaudio, backend), wanted)
        except SpeakerError as error:
            problem = error
    raise problem


def _handles(miniaudio: Any, output: Output) -> list[Any]:
    """The ways to open an output, best first."""
    if output.address is None:
        return [output.handle]
    names = [output.address]
    if output.address.startswith(":"):
        # dmix shares a busy card, at twice the delay. A Pi's HDMI takes only IEC958 frames.
        names = [plugin + output.address for plugin in ("hw", "dmix", "hdmi")]
    handles = [miniaudio.ffi.new("ma_device_id *") for _ in names]
    for handle, name in zip(handles, names, strict=True):
        address = name.encode()[: miniaudio.ffi.sizeof("ma_device_id") - 1]
        miniaudio.ffi.memmove(handle, address, len(address))
    return handles


class Speaker:
    """Plays `source` in both channels, from now until `close`."""

    def __init__(self, device: str | None, source: Source) -> None:
        miniaudio = load_miniaudio()
        self._cards = _cards() if device is None else None
        self._checks_since_pull = 0
        backend, output = _find(miniaudio, device)
        self._name = output.name
        errors = []
        for handle in _handles(miniaudio, output):
            try:
                self._open(miniaudio, backend, handle, source)
                return
            except miniaudio.MiniaudioError as error:
                errors.append(error)
        why = _CAUSES.get(errors[0].args[-1], "cannot be opened")
        raise SpeakerError(f"the sound card {self._name!r} {why}") from errors[0]

    def _open(self, miniaudio: Any, backend: Any, handle: Any, source: Source) -> None:
        stream = self._in_stereo(source)
        next(stream)
        self._device = miniaudio.PlaybackDevice(
            nchannels=2,
            sample_rate=RATE,
            buffersize_msec=PERIOD_MS,
            callback_periods=PERIODS,
            device_id=handle,
            backends=[backend],
            app_name="sharktoy",
        )
        try:
            self._device.start(stream)
        except miniaudio.MiniaudioError:
            self.close()
            raise

    def _in_stereo(self, source: Source) -> Generator["array[int]", int, None]:
        stereo = array("h")
        while True:
            frames = yield stereo
            self._checks_since_pull = 0
            mono = source(frames)
            stereo = mono * 2
            stereo[0::2] = stereo[1::2] = mono

    def set_gain(self, gain: float) -> None:
        """From 0 to 1. The MAX98357A has no volume control, so miniaudio scales the samples."""
        self._device.set_master_volume(gain)

    def check(self) -> None:
        """Raise if the stream should be opened anew. Call it about twice a second.

        miniaudio does not always report a lost card, but such a card stops asking for samples.
        """
        self._checks_since_pull += 1
        if self._checks_since_pull > 3 or not self._device.running:
            raise SpeakerError(f"the sound card {self._name!r} stopped playing")
        # An I2S card can appear late in the boot, after we have settled for a headphone socket.
        if self._cards is not None and self._cards != _cards():
            raise SpeakerError("a sound card came or went")

    def close(self) -> None:
        self._device.close()
