"""One game of Jaws being played: its people's moves, its bots, and the screens that watch."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from sharktoy.jaws import Action
from sharktoy.jaws.bots import make_bot
from sharktoy_table.fair_play import SECRET_VERBS, may_take_back
from sharktoy_table.web import limits, screens
from sharktoy_table.web.game_files import GameFiles
from sharktoy_table.web.limits import Refused
from sharktoy_table.web.record import Person, Record, new_secret


class LiveGame:
    """Each change is made with no `await` in it, so nothing here needs a lock."""

    def __init__(
        self, number: int, record: Record, files: GameFiles, thinker: Executor, bot_pause: float
    ) -> None:
        self.number, self.record = number, record
        self.closed = False
        self._files, self._thinker, self._bot_pause = files, thinker, bot_pause
        self._watchers: dict[asyncio.Event, Person | None] = {}
        self._bots: asyncio.Task[None] | None = None

    @contextmanager
    def watched_by(self, person: Person | None) -> Iterator[asyncio.Event]:
        """An event that is set when the game may have changed. The host is None."""
        if list(self._watchers.values()).count(person) >= limits.SCREENS_FOR_A_LINK:
            most = limits.SCREENS_FOR_A_LINK
            raise Refused("full", f"This link is open on {most} screens already. Close one.")
        changed = asyncio.Event()
        self._watchers[changed] = person
        self._wake()
        try:
            yield changed
        finally:
            del self._watchers[changed]

    async def seat(self, person: Person) -> str:
        """Spend an invitation, and return the seat's own secret, which the host never sees."""
        secret = new_secret()
        person.secret, person.seated = secret, True
        await self.store()
        return secret

    async def invite_again(self, person: Person) -> None:
        """For a lost link. It ends the old one and all are told, so it is no way to peek."""
        person.invited_again |= person.seated
        person.secret, person.seated = new_secret(), False
        await self.store()

    async def move(self, person: Person, text: str, stamp: str) -> None:
        self._require_fresh(person, stamp)
        sitting = self.record.sitting
        if text not in map(str, screens.moves(sitting, person)):
            raise Refused("move", "That is not one of your moves now.")
        sitting.apply(text, person.side)
        await self._store_or_say()

    async def undo(self, person: Person, stamp: str) -> None:
        self._require_fresh(person, stamp)
        if not may_take_back(self.record.sitting, person.side, person.roles):
            raise Refused("move", "That move cannot be taken back.")
        self.record.sitting.undo(person.side)
        await self._store_or_say()

    async def suggest(self, person: Person, stamp: str) -> Action:
        self._require_fresh(person, stamp)
        sitting, side = self.record.sitting, person.side
        moves = screens.moves(sitting, person)
        if not moves:
            raise Refused("move", "It is not your turn.")
        choose = make_bot("hard", side, seed=0).choose
        return await asyncio.get_running_loop().run_in_executor(
            self._thinker, choose, sitting.view(side), sitting.events(side), moves
        )

    async def store(self) -> bool:
        try:
            return self.closed or await self._files.save(self.number, self.record)
        finally:
            self._wake()

    def close(self) -> None:
        self.closed = True
        if self._bots:
            self._bots.cancel()
        self._wake()

    def _require_fresh(self, person: Person, stamp: str) -> None:
        if stamp != screens.stamp(self.record.sitting, person.side):
            raise Refused("stale", "The game has moved on. Look again, then choose.")

    async def _store_or_say(self) -> None:
        if not await self.store():
            raise Refused("disk", "The move was made but not saved: a restart would lose it.")

    def _wake(self) -> None:
        for changed in self._watchers:
            changed.set()
        idle = self._bots is None or self._bots.done()
        if idle and not self.closed and self.record.sitting.waiting_for == "bot":
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        sitting, loop = self.record.sitting, asyncio.get_running_loop()
        due = loop.time() + self._bot_pause
        while sitting.waiting_for == "bot":
            action = await loop.run_in_executor(self._thinker, sitting.bot_task())
            # A pause for each secret action would let the crew count them on a clock.
            if action.side == "crew" or action.verb not in SECRET_VERBS:
                await asyncio.sleep(due - loop.time())
                due = loop.time() + self._bot_pause
            sitting.bot_move(action)
            await self.store()
