"""How well the crew can turn a belief about the shark's place into a hit. Both sides ask."""

from collections.abc import Collection, Mapping

from ..data import island
from .base import View
from .tasks import BY_WATER, MOVES

Belief = Mapping[str, float]  # Place -> probability.


def actions_left(view: View, who: str) -> int:
    left: int = view["crew"][who]["actions_left"] + view["spare_action"]
    return left if who in view["waiting"] else 0


def barrels_lying(view: View) -> dict[str, int]:
    """Those that a captain can take from the water or a dock this round."""
    lying = dict(view["barrels"]["floating"])
    if view["event_card"] != "holiday-roast":
        for dock, barrels in view["barrels"]["docks"].items():
            lying[dock] = lying.get(dock, 0) + barrels
    return {place: barrels for place, barrels in lying.items() if barrels}


def quints_range(view: View, actions: int) -> set[str]:
    """The spaces into which Quint can launch with so many actions, fetching a barrel if need be."""
    quint, hooper = view["crew"]["quint"], view["crew"]["hooper"]
    here = quint["at"]
    if quint["barrels"] or (hooper["barrels"] and "hooper" in view["waiting"]):
        armed = {here: actions}
    else:
        sources = [*barrels_lying(view), *[hooper["at"]] * bool(hooper["barrels"])]
        armed = {place: actions - BY_WATER[here][place] - 1 for place in sources}
    return {
        target
        for place, left in armed.items()
        for target, far in BY_WATER[place].items()
        if max(far, 1) <= left
    }


def brodys_lookouts(view: View) -> list[str]:
    """The beaches from which he can still use the binoculars this round."""
    away, left = MOVES["brody"][view["crew"]["brody"]["at"]], actions_left(view, "brody")
    return [b for b in island.BEACHES if away[b] < left and "binoculars" not in view["used"]]


def chance_of_a_hit(belief: Belief, lookouts: Collection[str]) -> float:
    """With one look from the best of these beaches, and then one launch."""
    ranked = sorted(belief, key=belief.__getitem__, reverse=True)
    if len(ranked) < 2:
        return sum(belief.values())
    if ranked[0] in lookouts:
        return belief[ranked[0]] + belief[ranked[1]]
    return belief[ranked[0]] + next((belief[p] for p in ranked if p in lookouts), 0)


def chance_with_finder(belief: Belief, finder_at: str, lookouts: Collection[str]) -> float:
    """The same, after the fish finder has split the spaces into here, nearby and the rest."""
    beside = island.WATER[finder_at]
    nearby = {place: p for place, p in belief.items() if place in beside}
    rest = {place: p for place, p in belief.items() if place not in beside and place != finder_at}
    here = belief.get(finder_at, 0)
    return here + chance_of_a_hit(nearby, lookouts) + chance_of_a_hit(rest, lookouts)
