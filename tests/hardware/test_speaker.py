import ctypes.util
import os
import subprocess
import sys
import threading
from array import array

import pytest

from sharktoy_hardware import speaker as module
from sharktoy_hardware.speaker import RATE, Output, Speaker, SpeakerError, choose

NOWHERE = Output("Discard all samples (playback) or generate zero samples (capture)", "null")
PLUGIN = Output("Plugin for channel upmix (4,6,8)", "upmix")
DEFAULT = Output("Default Audio Device", "default", is_default=True)
HDMI = Output("vc4-hdmi-0, MAI PCM i2s-hifi-0", ":0,0")
JACK = Output("bcm2835 Headphones, bcm2835 Headphones", ":1,0")
I2S = Output("MAX98357A, bcm2835-i2s-HiFi HiFi-0", ":2,0")
USB = Output("USB Audio Device, USB Audio", ":3,0")
DESKTOP_CHOICE = Output("Built-in Audio Analog Stereo", is_default=True)

needs_alsa = pytest.mark.skipif(not ctypes.util.find_library("asound"), reason="needs ALSA")


def silence(count):
    return array("h", [0]) * count


def python(script, **environment):
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=os.environ | environment
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_amplifier_accepts_the_rate():
    assert RATE in (8000, 16000, 32000, 44100, 48000)


@pytest.mark.parametrize(
    ("outputs", "wanted", "chosen"),
    [
        ([NOWHERE, DEFAULT, HDMI, JACK, I2S], None, I2S),
        ([NOWHERE, DEFAULT, HDMI, JACK, USB], None, USB),
        ([NOWHERE, PLUGIN, HDMI, JACK], None, JACK),
        ([NOWHERE, PLUGIN, HDMI], None, HDMI),
        ([Output("USB dock"), DESKTOP_CHOICE], None, DESKTOP_CHOICE),
        ([Output("Built-in HDMI", is_default=True), Output("USB box")], None, Output("USB box")),
        ([HDMI, I2S], "Hdmi", HDMI),
        ([HDMI, I2S], "i2s", I2S),
        ([DEFAULT, I2S], "default", DEFAULT),
    ],
)
def test_the_likeliest_output_is_chosen(outputs, wanted, chosen):
    assert choose(outputs, wanted) == chosen


@pytest.mark.parametrize("outputs", [[], [NOWHERE, PLUGIN], [Output("Dummy Output", None, True)]])
def test_an_output_to_nowhere_is_never_chosen(outputs):
    with pytest.raises(SpeakerError, match="no sound card was found"):
        choose(outputs, None)


def test_alsas_default_beats_a_plain_card_only_if_a_person_has_set_it(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "ALSA_SETTINGS", [tmp_path / "asound.conf"])
    assert choose([DEFAULT, HDMI, JACK], None) == JACK
    (tmp_path / "asound.conf").touch()
    assert choose([DEFAULT, HDMI, JACK], None) == DEFAULT


def test_a_wrong_name_lists_the_cards():
    with pytest.raises(SpeakerError, match=r"called 'usb'; found 'MAX98357A, [^']*'$"):
        choose([NOWHERE, I2S], "usb")


def test_the_null_device_pulls_small_blocks():
    counts, pulled = [], threading.Event()

    def source(count):
        counts.append(count)
        pulled.set()
        return silence(count)

    speaker = Speaker("null", source)
    assert pulled.wait(30)
    speaker.check()
    speaker.close()
    assert max(counts) <= RATE // 100


def test_a_card_that_stops_asking_for_samples_is_noticed():
    pulled, thawed = threading.Event(), threading.Event()

    def source(count):
        pulled.set()
        thawed.wait()
        return silence(count)

    speaker = Speaker("null", source)
    try:
        assert pulled.wait(30)
        for _ in range(3):
            speaker.check()
        with pytest.raises(SpeakerError, match="stopped playing"):
            speaker.check()
    finally:
        thawed.set()
        speaker.close()


def test_a_new_card_is_noticed(tmp_path, monkeypatch):
    find = module._find
    monkeypatch.setattr(module, "_find", lambda miniaudio, _: find(miniaudio, "null"))
    monkeypatch.setattr(module, "ALSA_CARDS", tmp_path / "cards")
    speaker = Speaker(None, silence)
    try:
        speaker.check()
        (tmp_path / "cards").write_text(" 1 [MAX98357A      ]: simple-card - MAX98357A")
        with pytest.raises(SpeakerError, match="came or went"):
            speaker.check()
    finally:
        speaker.close()


def test_a_busy_card_is_called_busy(mocker):
    miniaudio = module.load_miniaudio()
    busy = miniaudio.MiniaudioError("failed to init device", miniaudio.lib.MA_BUSY)
    mocker.patch.object(miniaudio, "PlaybackDevice", side_effect=busy)
    with pytest.raises(SpeakerError, match="'null' is busy"):
        Speaker("null", silence)


def test_miniaudio_loads_without_numpy_or_openssl_and_leaves_both_importable(tmp_path):
    (tmp_path / "numpy.py").write_text("print('numpy')")
    script = """
import sys
from sharktoy_hardware.speaker import load_miniaudio
load_miniaudio()
print("ssl" in sys.modules)
import numpy
from urllib.request import urlopen
"""
    assert python(script, PYTHONPATH=str(tmp_path)) == "False\nnumpy\n"


@needs_alsa
def test_a_missing_card_is_one_reason_and_no_chatter():
    script = """
from sharktoy_hardware.speaker import Speaker, SpeakerError
try:
    Speaker("hw:CARD=absent", None)
except SpeakerError as error:
    print(error)
"""
    assert python(script) == "the sound card 'hw:CARD=absent' cannot be opened\n"


@needs_alsa
@pytest.mark.parametrize("working", [["hw", "dmix", "hdmi"], ["dmix", "hdmi"], ["hdmi"]])
def test_a_card_is_opened_directly_or_else_shared_or_else_as_hdmi(tmp_path, working):
    (tmp_path / "alsa.conf").write_text(
        "".join(
            f"pcm.{name} {{ @args [ CARD DEV ] @args.CARD.type string @args.DEV.type integer "
            f'type file format raw file "{tmp_path / name}" slave.pcm {{ type null }} }}\n'
            for name in working
        )
    )
    script = """
from array import array
from sharktoy_hardware import speaker
speaker._list_outputs = lambda *_: [speaker.Output("vc4-hdmi-0", ":0,0")]
speaker._has_sound_server = lambda: False
speaker.Speaker("HDMI", lambda count: array("h", [0]) * count).close()
"""
    python(script, ALSA_CONFIG_PATH=str(tmp_path / "alsa.conf"))
    assert [name for name in working if (tmp_path / name).exists()] == working[:1]


@needs_alsa
def test_alsa_receives_every_sample_in_both_channels_at_the_gain(tmp_path):
    ramp, sent = array("h", range(2, 4000, 2)), threading.Event()
    waiting = array("h")

    def source(count):
        block = waiting[:count]
        del waiting[: len(block)]
        if block and not waiting:
            sent.set()
        gain_is_set.wait()
        return block + silence(count - len(block))

    gain_is_set = threading.Event()
    capture = tmp_path / "capture.raw"
    speaker = Speaker(f"file:FILE={capture},FORMAT=raw", source)
    speaker.set_gain(0.5)
    # Silence leads, because a pull that is already under way has read the old gain.
    waiting.extend(silence(RATE // 2) + ramp + silence(RATE // 2))
    gain_is_set.set()
    assert sent.wait(30)
    speaker.close()
    received = array("h", capture.read_bytes())
    assert received[0::2] == received[1::2]
    assert list(filter(None, received[0::2])) == list(range(1, 2000))
