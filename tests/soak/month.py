"""A simulated month of play in one process, with the real log files: do memory and disk stay flat?

python tests/soak/month.py
"""

import gc
import sys
import tempfile
import threading
from pathlib import Path

from sharktoy.log.journal import LAST_GAME, FileJournal
from sharktoy.settings.schema import Settings
from sharktoy_sim.machine import Machine
from sharktoy_sim.play.children import KINDS, Children
from sharktoy_sim.world import World

DAYS, GAMES_A_DAY, DAY = 30, 10, 86_400


class Month:
    """A client of the loop, which lets the children leave after the day's last game."""

    deadline = 1e12

    def __init__(self, folder):
        self.world = World(Settings(), seed=1)
        self.machine = Machine(self.world, {}, seed=1, keep=0)
        self.children = Children(self.world, KINDS["ordinary"], seed=1)
        self.games = self.steps = 0
        self.kept_log = folder / LAST_GAME
        self.warnings = []
        loop = self.machine.loop
        self.journal = FileJournal(loop.toy.checkpoint(), None, folder, self.warnings.append)
        loop.devices = loop.devices._replace(journal=self.journal)
        loop.clients.append(self)

    def requests(self, now):
        return ()

    def observe(self, now, outputs):
        self.games += any(getattr(output, "event", "") == "result" for output in outputs)
        self.steps += 1
        if self.steps % 1000 == 0:
            self.let_the_log_catch_up()

    def let_the_log_catch_up(self):
        """Its thread lives in real time, and gives up if virtual time runs too far ahead."""
        done = threading.Event()
        self.journal._submit(done.set)
        assert done.wait(60), "the log's thread has stopped"

    def play_day(self, day):
        for game in range(self.games + 1, self.games + GAMES_A_DAY + 1):
            self.children.begin()
            self.machine.run(day * DAY, done=lambda game=game: self.games == game)
            self.children.leave()
            self.machine.run(self.world.timeline.now + 20)
            self.let_the_log_catch_up()
            assert '"event": "result"' in self.kept_log.read_text(), "the game was not logged"
        self.machine.port.send(f"set volume {40 + day}\rsave\rstatus\r".encode())
        self.machine.run(day * DAY)
        self.machine.port.take()
        self.let_the_log_catch_up()
        assert not self.warnings, self.warnings


def main():
    with tempfile.TemporaryDirectory() as name:
        folder, rows = Path(name), []
        month = Month(folder)
        print("day  games  Python blocks  files  disk kB")
        for day in range(1, DAYS + 1):
            month.play_day(day)
            gc.collect()
            sys._clear_type_cache()  # Its 4,096 slots take months to fill, which looks like a leak.
            sizes = [path.stat().st_size for path in folder.iterdir()]
            sizes += map(len, month.machine.disk.files.values())
            rows.append(
                (day, month.games, sys.getallocatedblocks(), len(sizes), sum(sizes) // 1000)
            )
            print("{:>3}{:>7}{:>15,}{:>7}{:>9}".format(*rows[-1]), flush=True)
    (_, _, blocks_then, files_then, _), (_, games, blocks, files, disk) = rows[2], rows[-1]
    flat = blocks < blocks_then + 200 and files == files_then and disk < 1000
    return 0 if flat and games == DAYS * GAMES_A_DAY else 1


if __name__ == "__main__":
    sys.exit(main())
