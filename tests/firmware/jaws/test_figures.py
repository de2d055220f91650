"""The figures, written out a second time so that a slip in a table is caught."""

from collections import Counter
from itertools import product

import pytest

from sharktoy.jaws.data import cards, island, orca


def edges(graph):
    assert all(a in graph[b] for a in graph for b in graph[a]), "a border goes one way only"
    return {frozenset((a, b)) for a in graph for b in graph[a]}


def pairs(text):
    return {frozenset(pair.split("-")) for pair in text.split()}


def test_the_water_has_twenty_borders_and_no_diagonal():
    sea = "1-2 1-3 2-4 3-4 1-5 1-N 2-6 2-E 3-7 3-W 4-8 4-S"
    assert edges(island.WATER) == pairs(f"{sea} N-6 6-E E-8 8-S S-7 7-W W-5 5-N")


def test_the_land_has_sixteen_borders():
    inland = "5-7 6-8 6-S 5-shop 6-shop 7-shop N-shop S-shop"
    assert edges(island.LAND) == pairs(f"{inland} N-6 6-E E-8 8-S S-7 7-W W-5 5-N")


def test_the_sixteen_event_cards_place_these_swimmers():
    printed = "2102 1220 1012 2211 0111 1111 1120 2102 1221 0212 0102 1111 0210 2001 1020 2021"
    deck = list(cards.EVENTS.values())
    assert [card.number for card in deck] == list(range(1, 17))
    assert ["".join(str(c.swimmers.count(b)) for b in "NSEW") for c in deck] == printed.split()
    assert Counter("".join(card.swimmers for card in deck)) == dict.fromkeys("NSEW", 17)
    assert Counter("".join(card.extra_swimmers for card in deck)) == dict.fromkeys("NSEW", 3)


def test_each_zone_has_two_resurface_cards():
    for zone, evade in product(range(1, 9), (1, 2)):
        card = cards.RESURFACE[f"zone-{zone}-evade-{evade}"]
        assert card.dice == (3 if zone in (1, 4, 5, 8) else 4) - evade
        assert card.shake_off == ((zone, evade) in [(2, 1), (3, 2), (6, 2), (7, 1)])
    assert len(cards.RESURFACE) == 16


def test_there_are_two_each_of_eight_abilities_and_22_gear_cards():
    assert [card.copies for card in cards.ABILITIES.values()] == [2] * 8
    common = {card: gear.copies for card, gear in cards.GEAR.items() if gear.copies}
    singles = "pistol shark-cage harpoon-gun hook tranq-spear fishing-net fishing-pole canister"
    assert common == {"ammo": 5, "chum": 3, **dict.fromkeys(singles.split(), 1)}
    assert sum(common.values()) + sum(map(len, cards.PERSONAL_GEAR.values())) == 22


@pytest.mark.parametrize("zone", range(1, 9))
def test_hits_must_exceed_what_a_tile_withstands(zone):
    intact, damaged = ("iddxx", "dxxxx") if zone in (1, 4, 5, 8) else ("iiddx", "ddxxx")
    letter = {"intact": "i", "damaged": "d", "destroyed": "x"}
    for tile, wanted in ("intact", intact), ("damaged", damaged):
        assert "".join(letter[orca.after_hits(zone, tile, hits)] for hits in range(5)) == wanted


# For zones a and b, each i(ntact), d(amaged) or x (destroyed): when do their spaces touch?
TOUCHING = {
    "1-2 2-3 3-4 5-6 6-7 7-8": {"waters": "ii id ix di dd dx xi xd xx", "deck": "ix dx id"},
    "1-5 4-8": {"waters": "dd dx xd xx", "deck": "ix dx id"},
    "2-6 3-7": {"waters": "xx", "deck": "ix dx"},
}


def test_adjacency_changes_with_damage_and_is_never_diagonal():
    rule = {pair: when for text, when in TOUCHING.items() for pair in pairs(text)}
    states = {"i": "intact", "d": "damaged", "x": "destroyed"}
    for a, b, one, other in product(range(1, 9), range(1, 9), states, states):
        tiles = tuple(states[{b: other, a: one}.get(zone, "i")] for zone in range(1, 9))

        def touch(here, there, tiles=tiles):
            touching = there in orca.neighbours(tiles, here)
            assert touching == (here in orca.neighbours(tiles, there))
            return touching

        if a == b:
            assert touch(f"boat-{a}", f"water-{a}") == (one != "x")
            continue
        when, both = rule.get(frozenset((str(a), str(b)))), one + other
        assert touch(f"boat-{a}", f"boat-{b}") == bool(when and "x" not in both)
        assert touch(f"water-{a}", f"water-{b}") == bool(when and both in when["waters"].split())
        assert touch(f"boat-{a}", f"water-{b}") == bool(when and both in when["deck"].split())
