"""What is kept of one game of Jaws: its sitting, its people and their secrets."""

import json
import secrets
from dataclasses import asdict, dataclass
from typing import Self

from sharktoy.jaws.data import CREW
from sharktoy.jaws.sitting import PERSON, Sitting
from sharktoy_table.web import limits
from sharktoy_table.web.limits import Refused
from sharktoy_table.web.messages import Message, choice, field

ROLES = ("shark", *CREW)
PLAYERS = (PERSON, "easy", "hard")
ACTS = ("both", "island", "orca")

_FORMAT, _VERSION = "sharktoy-table", 1
_SECRET_BYTES = 16
_JOINERS = "\u200c\u200d"  # Invisible, but part of some scripts and emoji.


def new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


@dataclass(eq=False)
class Person:
    name: str
    roles: list[str]
    secret: str  # An invitation, which the host may see, until it is swapped for the seat's own.
    seated: bool = False
    invited_again: bool = False

    @property
    def side(self) -> str:
        return "shark" if "shark" in self.roles else "crew"


@dataclass(eq=False)
class Record:
    host_secret: str
    people: list[Person]
    sitting: Sitting

    @classmethod
    def from_form(cls, form: Message, seed: int | None) -> Self:
        """A new game. Crew members who are given the same name are one person."""
        seats = {role: field(field(form, "seats", dict), role, dict) for role in ROLES}
        players = {role: choice(seat, "player", PLAYERS) for role, seat in seats.items()}
        people: dict[tuple[str, str], Person] = {}
        for role in (role for role in ROLES if players[role] == PERSON):
            side = "Shark" if role == "shark" else "Crew"
            name = _tidy(field(seats[role], "name", str)) or side
            person = people.setdefault((side, name.casefold()), Person(name, [], new_secret()))
            person.roles.append(role)
        if not people:
            raise Refused("seats", "Give at least one seat to a person.")
        shark = players.pop("shark")
        sitting = Sitting(shark, players, acts=choice(form, "acts", ACTS), seed=seed)
        return cls(new_secret(), list(people.values()), sitting)

    def dumps(self) -> bytes:
        stored = {
            "format": _FORMAT,
            "version": _VERSION,
            "host_secret": self.host_secret,
            "people": [asdict(person) for person in self.people],
            "sitting": self.sitting.dumps().splitlines(),
        }
        return json.dumps(stored, indent=1).encode() + b"\n"

    @classmethod
    def loads(cls, data: bytes) -> Self:
        """ValueError names the first fault in a damaged record, and quotes no link."""
        try:
            stored = json.loads(data)
        except (ValueError, RecursionError):
            raise ValueError("it is not whole JSON") from None
        if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
            raise ValueError("it is not a stored game")
        if stored.get("version") != _VERSION:
            raise ValueError(f"its version is not {_VERSION}, the one that this program reads")
        try:
            sitting = Sitting.loads("\n".join(stored["sitting"]))
            people = [_person(entry) for entry in stored["people"]]
            record = cls(_secret(stored["host_secret"]), people, sitting)
        except (KeyError, TypeError, Refused):
            raise ValueError("a field is missing or of the wrong kind") from None
        wanted = sorted(role for role, player in sitting.seats.items() if player == PERSON)
        if (
            sorted(role for person in people for role in person.roles) != wanted
            or any(person.side == "shark" and len(person.roles) > 1 for person in people)
            or sitting.chance != "seeded"
        ):
            raise ValueError("its people do not match its seats")
        return record


def _tidy(name: str) -> str:
    name = " ".join(name.split())
    if len(name) > limits.NAME_CHARACTERS:
        raise Refused("name", f"A name has at most {limits.NAME_CHARACTERS} characters.")
    if not all(letter.isprintable() or letter in _JOINERS for letter in name):
        raise Refused("name", "A name cannot hold control characters.")
    return name


def _person(entry: object) -> Person:
    if not isinstance(entry, dict):
        raise TypeError
    roles = field(entry, "roles", list)
    if not roles or any(role not in ROLES for role in roles):
        raise TypeError
    return Person(
        _tidy(field(entry, "name", str)),
        roles,
        _secret(entry["secret"]),
        field(entry, "seated", bool),
        field(entry, "invited_again", bool),
    )


def _secret(value: object) -> str:
    if not isinstance(value, str) or len(value) < _SECRET_BYTES or not value.isascii():
        raise TypeError
    return value
