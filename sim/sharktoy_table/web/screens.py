"""What each link is shown. Nothing else about a game ever leaves the server."""

import json
from functools import lru_cache
from hashlib import blake2b

import segno

from sharktoy.jaws import Action
from sharktoy.jaws.bots import possible_places
from sharktoy.jaws.data import CREW, cards, island, orca
from sharktoy.jaws.sitting import Sitting
from sharktoy_table.briefing import briefing, card_note, hits_needed
from sharktoy_table.fair_play import belongs_to, may_take_back
from sharktoy_table.web.messages import Message
from sharktoy_table.web.record import Person, Record

FACTS: Message = {
    "crew": CREW,
    "names": island.NAMES,
    "land": island.LAND,
    "beaches": island.BEACHES,
    "docks": island.DOCKS,
    "shark_wounds": orca.SHARK_WOUNDS,
    "crew_wounds": orca.CREW_WOUNDS,
    "cards": {
        card_id: {"name": card.name, "note": card_note(card_id)}
        for deck in (cards.EVENTS, cards.POWERS, cards.ABILITIES, cards.GEAR)
        for card_id, card in deck.items()
    },
}


def moves(sitting: Sitting, person: Person) -> tuple[Action, ...]:
    return tuple(a for a in sitting.legal_actions(person.side) if belongs_to(person.roles, a))


def stamp(sitting: Sitting, side: str) -> str:
    """Names the position that a move was chosen in.

    It is made from what the side knows, since a count of moves would betray the shark's.
    """
    known = json.dumps([sitting.view(side), len(sitting.events(side))])
    return blake2b(known.encode(), digest_size=8).hexdigest()


def for_seat(record: Record, person: Person) -> Message:
    sitting = record.sitting
    view = sitting.view(person.side)
    return {
        "type": "seat",
        "roles": person.roles,
        "people": [_in_public(other) for other in record.people],
        "seats": sitting.seats,
        "stamp": stamp(sitting, person.side),
        "view": view,
        "briefing": briefing(view),
        "hits_needed": {boat: hits_needed(view, boat) for boat in view.get("tiles", ())},
        "events": sitting.events(person.side),
        "moves": [_move(action) for action in moves(sitting, person)],
        "can_undo": may_take_back(sitting, person.side, person.roles),
        "maybe": possible_places(sitting.view("crew"), sitting.events("crew")),
    }


def for_host(record: Record, address: str, lan: bool) -> Message:
    return {
        "type": "host",
        "lan": lan,
        "seats": record.sitting.seats,
        "people": [
            _in_public(person) | {"invitation": _invitation(person, address)}
            for person in record.people
        ],
    }


def only_new_events(screen: Message, shown: Message | None) -> Message:
    """The screen, less the events that the page has: it keeps the first `kept` of its own."""
    if shown is None or "events" not in screen:
        return screen
    kept = 0
    for old, new in zip(shown["events"], screen["events"], strict=False):
        if old != new:
            break
        kept += 1
    return screen | {"kept": kept, "events": screen["events"][kept:]}


def _move(action: Action) -> Message:
    fields = ("who", "verb", "place", "target", "card", "dice")
    return {"text": str(action), **{name: getattr(action, name) for name in fields}}


def _in_public(person: Person) -> Message:
    return {
        "name": person.name,
        "roles": person.roles,
        "seated": person.seated,
        "invited_again": person.invited_again,
    }


def _invitation(person: Person, address: str) -> Message | None:
    if person.seated:
        return None
    link = f"{address}/jaws#{person.secret}"
    return {"link": link, "qr": _qr_code(link)}


@lru_cache(maxsize=16)
def _qr_code(link: str) -> str:
    return str(segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True))
