"""All the games of Jaws, and which secret opens which."""

from concurrent.futures import ThreadPoolExecutor
from hmac import compare_digest

from sharktoy_table.web import limits
from sharktoy_table.web.game_files import GameFiles
from sharktoy_table.web.limits import Refused
from sharktoy_table.web.live_game import LiveGame
from sharktoy_table.web.messages import Message
from sharktoy_table.web.record import Person, Record


class Lobby:
    def __init__(self, files: GameFiles, bot_pause: float, seed: int | None) -> None:
        self._files, self._bot_pause, self.seed = files, bot_pause, seed
        self._thinker = ThreadPoolExecutor(1, "bots")
        self._games = [self._host(number, record) for number, record in files.load().items()]

    def find(self, secret: str) -> tuple[LiveGame, Person | None]:
        """The game that a secret opens, and for whom. The host is None."""
        given = secret.encode(errors="replace")
        for game in self._games:
            for person in (None, *game.record.people):
                known = person.secret if person else game.record.host_secret
                if compare_digest(given, known.encode()):
                    return game, person
        raise Refused(
            "link",
            "This link opens no game. An invitation works only once: "
            "ask whoever set up the game to invite you again.",
        )

    async def create(self, form: Message) -> LiveGame:
        record = Record.from_form(form, self.seed)
        while len(self._games) >= limits.GAMES:
            await self.delete(self._oldest_finished())
        game = self._host(self._files.new_number(), record)
        self._games.append(game)
        if not await self._files.save(game.number, record):
            self._games.remove(game)
            raise Refused("disk", "The game cannot be saved. The table's terminal says why.")
        return game

    async def delete(self, game: LiveGame) -> None:
        if game in self._games:
            self._games.remove(game)
            game.close()
            await self._files.remove(game.number)

    def close(self) -> None:
        for game in self._games:
            game.close()
        self._thinker.shutdown(cancel_futures=True)
        self._files.close()

    def _oldest_finished(self) -> LiveGame:
        for game in self._games:
            if game.record.sitting.winner:
                return game
        raise Refused(
            "full",
            f"There are {limits.GAMES} unfinished games already. Delete one on its page of "
            "invitations, or stop the table and delete a file from the folder that it printed.",
        )

    def _host(self, number: int, record: Record) -> LiveGame:
        return LiveGame(number, record, self._files, self._thinker, self._bot_pause)
