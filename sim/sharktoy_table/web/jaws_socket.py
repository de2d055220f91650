"""One browser's talk about a game of Jaws, as its host or from a seat."""

import asyncio
from hmac import compare_digest

from aiohttp import web

from sharktoy_table.web import screens
from sharktoy_table.web.limits import Refused
from sharktoy_table.web.lobby import Lobby
from sharktoy_table.web.messages import Message, choice, converse, field
from sharktoy_table.web.record import Person


class JawsSocket:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        greeting: Message,
        lobby: Lobby,
        address: str,
        lan: bool,
    ) -> None:
        self._socket, self._lobby, self._address, self._lan = socket, lobby, address, lan
        self._secret = field(greeting, "secret", str)
        self._game, self._person = lobby.find(self._secret)

    async def talk(self) -> None:
        person = self._person
        if person and not person.seated:
            self._secret = await self._game.seat(person)
            await self._socket.send_json({"type": "seated", "secret": self._secret})
        with self._game.watched_by(person) as changed:
            await converse(self._socket, self._obey, self._show(changed))

    async def _show(self, changed: asyncio.Event) -> None:
        """Send the screen whenever it differs. So a secret action sends the crew nothing."""
        game, record, shown = self._game, self._game.record, None
        while await changed.wait():
            changed.clear()
            self._require_link()
            if self._person:
                screen = screens.for_seat(record, game.play, self._person, game.again)
            else:
                screen = screens.for_host(record, self._address, self._lan)
            screen["number"] = game.number
            if screen != shown:
                await self._socket.send_json(screens.only_new_beats(screen, shown))
                shown = screen

    async def _obey(self, message: Message) -> None:
        self._require_link()
        if self._person:
            await self._obey_seat(self._person, message)
        else:
            await self._obey_host(message)

    async def _obey_seat(self, person: Person, message: Message) -> None:
        kind = choice(message, "type", ("move", "undo", "again", "suggest"))
        stamp = field(message, "stamp", str)
        if kind == "move":
            await self._game.move(person, field(message, "move", str), stamp)
        elif kind == "undo":
            await self._game.undo(person, stamp)
        elif kind == "again":
            await self._game.play_again(person, self._lobby.seed)
        else:
            move = str(await self._game.suggest(person, stamp))
            await self._socket.send_json({"type": "suggestion", "move": move, "stamp": stamp})

    async def _obey_host(self, message: Message) -> None:
        if choice(message, "type", ("invite", "delete")) == "delete":
            await self._lobby.delete(self._game)
            return
        people = {person.roles[0]: person for person in self._game.record.people}
        await self._game.invite_again(people[choice(message, "role", tuple(people))])

    def _require_link(self) -> None:
        if self._game.closed:
            raise Refused("link", "This game has been deleted.")
        if self._person and not compare_digest(self._person.secret, self._secret):
            raise Refused("link", "Whoever set up the game gave this seat a new invitation.")
