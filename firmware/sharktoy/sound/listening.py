"""Finds the speech in a recording, among a kitchen's hum, hiss and knocks, and measures it.

A Pi Zero has a whole voice to read as it starts, so Python never loops over single samples here.
"""

import math
from array import array
from itertools import pairwise

from sharktoy.sound.decoding import RATE, BadClip

_STEP = RATE // 50
_STRIDE = 11  # Every eleventh sample shows the loudness well enough.
# The difference between samples this far apart favours vowels (700 Hz) or hisses (8 kHz).
# Either way it leaves out most hum and rumble, and a microphone's offset.
_VOWEL_STRIDES, _HISS_LAG = 2, 2
_FAINT = 6400  # A step's level at about 2 % of full scale.
_SILENCE, _LOUD = _FAINT // 80, _FAINT * 5

# In steps
_SYLLABLE = 3  # Outlasts a click.
_STEADY = 10  # No soft sound in a word stays level for so long.
_GAP = 7  # Before the last sound of "white" or "tap".
_BEFORE, _AFTER = 2, 4  # Words start and end more softly than any threshold.
_MOST_HIDDEN = 4
_SECOND = RATE // _STEP


def find_sound(samples: "array[int]", speech: bool = True) -> slice:
    """From just before the first syllable to just after the last.

    What is not `speech` may be as short as a click, or ring on as steadily as a hum.
    """
    vowels, hisses = bands = _levels(samples)
    if max(vowels + hisses, default=0) < _SILENCE:
        raise BadClip("has no sound in it")
    held = _held(vowels) if speech else vowels
    peak = max(held)
    if len(vowels) > _SECOND and peak < min(_FAINT, 1.3 * sorted(vowels)[len(vowels) // 4]):
        if max(vowels) > _LOUD:  # Such as a clap in place of the words.
            return find_sound(samples, speech=False)
        raise BadClip("has only background noise in it")
    if not speech:
        onset = next(step for step, level in enumerate(held) if level >= peak / 8)
        bands = [band[:onset] for band in bands]
    noise, hiss_noise = _background(bands, peak)
    faintest = peak / 25
    least, least_hiss = max(faintest, 1.5 * noise), max(faintest / 2, 1.5 * hiss_noise)
    heard = [v >= least or h >= least_hiss for v, h in zip(vowels, hisses, strict=True)]
    syllables = [step for step, level in enumerate(held) if level >= max(peak / 8, least)]
    # The louder the noise, the more of a word's fading end it hides.
    hidden = min(round(3 * math.log2(least / faintest)), _MOST_HIDDEN) if faintest else 0
    start = _reach(heard, syllables[0], -1) - _BEFORE - hidden // 3
    stop = _reach(heard, syllables[-1], 1) + 1 + _AFTER + hidden
    return slice(max(start, 0) * _STEP, min(stop * _STEP, len(samples)))


def powers(samples: "array[int]", frame: int) -> list[float]:
    """The mean square of each frame."""
    starts = range(0, len(samples), frame)
    return [math.hypot(*samples[start : start + frame]) ** 2 / frame for start in starts]


def loudness(samples: "array[int]") -> float:
    """The RMS of all but the pauses, as a part of full scale."""
    frames = powers(samples, RATE // 100)
    pause = sorted(frames)[-4:][0] / 100  # The very loudest frames may be a click.
    sounding = [power for power in frames if power >= pause]
    return math.sqrt(sum(sounding) / len(sounding)) / 32768


def _levels(samples: "array[int]") -> list[list[float]]:
    """The level of each step's vowels, and of its hisses."""
    edges = [-(-start // _STRIDE) for start in range(0, len(samples) + _STEP, _STEP)]
    now = tuple(samples[::_STRIDE])
    vowel_ago = (now[:1] * _VOWEL_STRIDES + now)[: len(now)]
    hiss_ago = now[:1] + tuple(samples[_STRIDE - _HISS_LAG : -_HISS_LAG : _STRIDE])
    return [
        [math.dist(ago[a:b], now[a:b]) for a, b in pairwise(edges)] for ago in (vowel_ago, hiss_ago)
    ]


def _held(levels: list[float]) -> list[float]:
    """The level that lasts for a syllable from each step. A knock dies away too fast to count."""
    spans = zip(*(levels[n:] for n in range(_SYLLABLE)), strict=False)
    held = [min(span) if max(span) <= 2 * span[-1] else 0.0 for span in spans]
    return held if any(held) else levels  # Such as a tick, which is all that there is.


def _background(bands: list[list[float]], peak: float) -> tuple[float, ...]:
    """Each band's usual level in the stretches that are steady, and well below the peak."""
    stretches = []
    for start in range(0, len(bands[0]) - _STEADY + 1, _STEADY // 2):
        ordered = [sorted(band[start : start + _STEADY]) for band in bands]
        if ordered[0][-1] < peak / 2 and all(levels[-2] <= 2 * levels[0] for levels in ordered):
            stretches.append(tuple(levels[_STEADY // 2] for levels in ordered))
    return sorted(stretches)[len(stretches) // 2] if len(stretches) > 2 else (0.0,) * len(bands)


def _reach(heard: list[bool], step: int, direction: int) -> int:
    """The farthest step that is heard, going on from `step` over short gaps."""
    probe = step + direction
    while 0 <= probe < len(heard) and abs(probe - step) <= _GAP:
        if heard[probe]:
            step = probe
        probe += direction
    return step
