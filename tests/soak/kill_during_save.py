"""Kill a process at random points of its saves, and check that nothing acknowledged is lost.

    python tests/soak/kill_during_save.py [--kills 1000] [--folder DIR]

A kill leaves the kernel's cache whole, so this tests the order of the steps on a real file system.
Power cuts are tested on the simulated disk, in tests/firmware/storage/test_state.py.
"""

import argparse
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from random import Random

from sharktoy.files import RealFolder
from sharktoy.storage import state


def numbered(number):
    return {"game.seed": {"value": number}}


def save_until_killed(folder, first, pipe):
    try:
        for number in count(first):
            state.save(folder, numbered(number))
            os.write(pipe, b"%d\n" % number)
    finally:
        os._exit(1)


def kill_one(folder, first, rng):
    """Returns the last save that the killed process acknowledged."""
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        os.close(reading)
        save_until_killed(folder, first, writing)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        lines = [pipe.readline()]
        started = time.monotonic()
        lines.append(pipe.readline())
        time.sleep(rng.uniform(0, 2 * (time.monotonic() - started)))  # Up to two more saves.
        os.kill(child, signal.SIGKILL)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            sys.exit("a save failed before the kill")
        return int([*lines, *pipe][-1])


def step_reached(folder):
    waiting = [folder.exists(f"{name}.new") for name in (state.STATE, state.SPARE)]
    return {
        (True, False): "writing the first copy",
        (True, True): "writing the second copy, or renaming the first",
        (False, True): "between the renames",
        (False, False): "after the renames",
    }[tuple(waiting)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--folder", help="a folder on the file system to test")
    options = parser.parse_args()

    rng, steps, losses, acknowledged = Random(1), Counter(), 0, 0
    with tempfile.TemporaryDirectory(dir=options.folder) as path:
        folder = RealFolder(path)
        for _ in range(options.kills):
            acknowledged = kill_one(folder, acknowledged + 2, rng)
            steps[step_reached(folder)] += 1
            loaded = state.load(folder)
            if loaded not in [(numbered(acknowledged + ahead), []) for ahead in (0, 1)]:
                losses += 1
                print(f"save {acknowledged} was acknowledged, but loading gave {loaded}")
    print(f"{options.kills} kills, {losses} losses")
    for step, kills in steps.most_common():
        print(f"{kills:6} {step}")
    return 1 if losses else 0


if __name__ == "__main__":
    sys.exit(main())
