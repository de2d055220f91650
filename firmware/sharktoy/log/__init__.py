"""The log: its format, and what writes, reads, replays and draws it."""
