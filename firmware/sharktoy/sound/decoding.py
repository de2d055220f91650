"""Turns a WAV or MP3 file into the one kind of samples that the toy mixes: 16-bit mono."""

import math
from array import array
from contextlib import closing

from sharktoy_hardware.speaker import RATE, load_miniaudio

__all__ = ["LONGEST_SECONDS", "RATE", "BadClip", "decode", "loudness", "powers", "trim"]

LONGEST_SECONDS = 10

_STEP = RATE // 100
_STEPS_BEFORE, _STEPS_AFTER = 4, 8  # Words start and end more softly than the threshold.
_SILENT_PEAK = 100


class BadClip(Exception):
    """The message completes a sentence that starts with the file's name."""


def decode(data: bytes) -> "array[int]":
    """The samples of a file of any rate, depth and number of channels."""
    miniaudio = load_miniaudio()
    samples = array("h")
    try:
        blocks = miniaudio.stream_memory(data, nchannels=1, sample_rate=RATE, frames_to_read=16384)
        with closing(blocks):
            for block in blocks:
                samples += block
                if len(samples) > LONGEST_SECONDS * RATE:
                    raise BadClip(f"is longer than {LONGEST_SECONDS} seconds")
    except miniaudio.MiniaudioError as error:
        raise BadClip("is damaged, or is not really WAV or MP3") from error
    return samples


def trim(samples: "array[int]") -> "array[int]":
    """Drop the quiet around a recording, which would make the toy seem slow."""
    # Every seventh sample shows the loudness well enough, and a Pi Zero has a whole voice to read.
    peaks = [max(samples[start : start + _STEP : 7]) for start in range(0, len(samples), _STEP)]
    loudest = max(peaks, default=0)
    if loudest < _SILENT_PEAK:
        raise BadClip("has no sound in it")
    loud = [step for step, peak in enumerate(peaks) if peak > loudest // 25]
    return samples[max(loud[0] - _STEPS_BEFORE, 0) * _STEP : (loud[-1] + 1 + _STEPS_AFTER) * _STEP]


def powers(samples: "array[int]", frame: int) -> list[float]:
    """The mean square of each frame."""
    starts = range(0, len(samples), frame)
    return [math.hypot(*samples[start : start + frame]) ** 2 / frame for start in starts]


def loudness(samples: "array[int]") -> float:
    """The RMS of all but the pauses, as a part of full scale."""
    frames = powers(samples, _STEP)
    pause = max(frames) / 100
    sounding = [power for power in frames if power >= pause]
    return math.sqrt(sum(sounding) / len(sounding)) / 32768
