"""How the race most likely ended, given that children miss moves and make them late."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

MISSED = 0.07
MOST_MISSED = 5
LONGEST_MOVE = 1.5
CHOMPS_WEIGHED = 8


class Chomp(NamedTuple):
    at: float
    gains: Mapping[str, int]
    """Each fish's gain on the shark, by the count, just after it."""
    called_at: Mapping[str, Sequence[float]]
    """When each fish was called since the chomp before."""


Odds = dict[tuple[str | None, int], float]
"""The weight of each winner, or None for a tie, together with each lead at the start."""


def weigh(
    chomps: Sequence[Chomp],
    fish: Sequence[str],
    leads: Mapping[int, float],
    endings: Sequence[float],
) -> Odds:
    """Try each lead and each last chomp, with the weights that `leads` and `endings` give them."""
    odds: Odds = defaultdict(float)
    for lead, lead_weight in leads.items():
        alive = {each: _survival(chomps, each, lead) for each in fish}
        for index, weight in [*enumerate(endings)][-CHOMPS_WEIGHED:]:
            before = {each: alive[each][index] for each in fish}
            after = {each: alive[each][index + 1] for each in fish}
            for winner, chance in _endings(before, after).items():
                odds[winner, lead] += lead_weight * weight * chance
    return odds


def fits_silence(after_last_roll: float, beat: float) -> float:
    """How well a chomp at this time explains why no other roll came."""
    if after_last_roll < 0:
        return 0.2 * math.exp(after_last_roll / beat)
    return max(min(1.0, 2 - 1.4 * after_last_roll / beat), 0.05)


def _survival(chomps: Sequence[Chomp], fish: str, lead: int) -> list[float]:
    """The chance that it still swims: at the start, and after each chomp."""
    by_missed = [1.0] + [0.0] * MOST_MISSED
    alive = [1.0]
    for chomp in chomps:
        in_time = 1.0
        for called_at in chomp.called_at.get(fish, ()):
            in_time = min((chomp.at - called_at) / LONGEST_MOVE, 1.0)
            by_missed = [
                (1 - MISSED) * same + MISSED * fewer
                for same, fewer in zip(by_missed, (0.0, *by_missed), strict=False)
            ]
        spaces = lead + chomp.gains[fish]
        for missed in range(max(spaces - 1, 0), MOST_MISSED + 1):
            # With one space to spare it is safe, unless its last move is yet to be made.
            by_missed[missed] *= in_time if missed == spaces - 1 else 0.0
        alive.append(sum(by_missed))
    return alive


def _endings(before: Mapping[str, float], after: Mapping[str, float]) -> dict[str | None, float]:
    """The chance that this very chomp ends the race, for each result."""
    endings: dict[str | None, float] = {None: math.prod(1 - chance for chance in after.values())}
    endings[None] -= math.prod(1 - chance for chance in before.values())
    for fish in before:
        gone_before = math.prod(1 - before[other] for other in before if other != fish)
        gone_after = math.prod(1 - after[other] for other in before if other != fish)
        endings[fish] = after[fish] * (gone_after - gone_before)
        endings[None] -= (before[fish] - after[fish]) * gone_before
    return endings
