"""Speech as a family records it: our own clips, and what a microphone and a room add."""

import math
import random
import wave
from array import array
from functools import cache

from sharktoy.sound.decoding import RATE
from sharktoy.sound.voice import Voice

SPEECH_RMS = 5000
FLAWS = {
    "clicks": {"click": 0.03},
    "clicks louder than the speech": {"gain": 0.05, "click": 0.8},
    "knocks": {"knock": 0.3},
    "hum": {"hum": 0.5},
    "noise": {"noise": 0.1},
    "offset": {"offset": 3000},
    "low level": {"gain": 0.01},
    "all": {"gain": 0.05, "click": 0.03, "hum": 0.3, "noise": 0.07},
}


@cache
def recorded(clip, quiet=1.0, gain=1.0, click=0.0, knock=0.0, hum=0.0, noise=0.0, offset=0):
    """Hum and noise are parts of the speech's level; clicks and knocks, of full scale."""
    dice, pause = random.Random(1), [0] * int(quiet * RATE)
    mains = [
        math.sin(n * math.tau / 640) + math.sin(3 * n * math.tau / 640) / 3 for n in range(640)
    ]
    hiss = [dice.gauss(0, 1) for _ in range(9973)]
    sound = [
        offset + gain * (sample + SPEECH_RMS * (hum * mains[n % 640] + noise * hiss[n % 9973]))
        for n, sample in enumerate([*pause, *Voice().samples(clip), *pause])
    ]
    for start in (500, len(sound) - RATE // 4) if click or knock else ():
        for n in range(RATE // 100):
            sound[start + n] += 32768 * click * dice.uniform(-1, 1)
        for n in range(RATE // 5):
            sound[start + n] += 32768 * knock * math.exp(-n / 800) * math.sin(n / 6)
    return array("h", map(round, sound))


def save(file, *channels):
    frames = channels[0] * len(channels)
    for number, channel in enumerate(channels):
        frames[number :: len(channels)] = channel
    file.parent.mkdir(exist_ok=True)
    with wave.open(str(file), "wb") as writer:
        writer.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        writer.writeframes(frames)
    return file
