"""The rules of Shark Attack!. No I/O."""

COLOURS = ("red", "yellow", "green", "white")
