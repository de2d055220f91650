"""Turns a WAV or MP3 file into the one kind of samples that the toy mixes: 16-bit mono."""

import math
from array import array
from collections.abc import Callable
from contextlib import closing

from sharktoy_hardware.speaker import RATE, load_miniaudio

__all__ = ["LONGEST_SECONDS", "RATE", "BadClip", "decode", "to_mono"]

LONGEST_SECONDS = 10

_STRIDE = 62  # Every 31st pair of samples is enough to compare the channels.


class BadClip(Exception):
    """The message completes a sentence that starts with the file's name."""


def decode(data: bytes, channels: int = 1) -> "array[int]":
    """The samples of a file of any rate, depth and number of channels."""
    miniaudio = load_miniaudio()
    samples = array("h")
    try:
        blocks = miniaudio.stream_memory(
            data, nchannels=channels, sample_rate=RATE, frames_to_read=16384
        )
        with closing(blocks):
            for block in blocks:
                samples += block
                if len(samples) > LONGEST_SECONDS * RATE * channels:
                    raise BadClip(f"is longer than {LONGEST_SECONDS} seconds")
    except miniaudio.MiniaudioError as error:
        raise BadClip("is damaged, or is not really WAV or MP3") from error
    return samples


def to_mono(stereo: "array[int]", mix: Callable[[], "array[int]"]) -> "array[int]":
    """The `mix` of two channels, or the louder one if they are opposed and would cancel."""
    left, right = stereo[0::_STRIDE], stereo[1::_STRIDE]
    if left == right:
        return stereo[0::2]
    if math.dist(left, right) <= math.hypot(*left, *right):
        return mix()
    return stereo[0::2] if math.hypot(*left) >= math.hypot(*right) else stereo[1::2]
