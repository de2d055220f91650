"""Check the fail-safe in ngspice, with the heartbeat of a log.

python -m hardware.kit.simulate [LOG]
"""

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

from sharktoy.cli import printable
from sharktoy.log import reading
from sharktoy_sim import Rig

from .cases import LIMIT, faults, runs_through
from .circuit import FOREVER, Parts, SpiceError
from .heartbeat import HEALTHY_GAP, Drive, drives

SLOWEST_HEALTHY = Drive(10 * HEALTHY_GAP, tuple(beat * HEALTHY_GAP for beat in range(10)))


class Finding(NamedTuple):
    case: str
    figures: str
    good: bool


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m hardware.kit.simulate", description="Check the fail-safe in ngspice."
    )
    parser.add_argument(
        "log", metavar="LOG", nargs="?", type=Path, help="a log (default: a simulated game's)"
    )
    log = parser.parse_args(argv).log
    try:
        logged = drives_in(log) if log else drives_of_a_game()
        healthy = [drive for drive in logged if drive.healthy]
        if not healthy:
            raise reading.LogError("has no run of the motor with a healthy heartbeat")
        findings = check([Parts(), *Parts().corners()], healthy)
    except reading.LogError as error:
        print(printable(f"{log or 'the simulated game'}: {error}"), file=sys.stderr)
        return 2
    except SpiceError as error:
        print(error, file=sys.stderr)
        return 2
    print(table(findings))
    if late := [drive.longest_gap for drive in logged if not drive.healthy]:
        print(f"\nRuns left out for a late heartbeat: {len(late)}. Longest gap: {max(late):.3f} s.")
    return 0 if all(finding.good for finding in findings) else 1


def drives_in(log: Path) -> list[Drive]:
    with reading.open_log(log) as file:
        _, steps = reading.read(file)
        return drives(step.lines[0] for step in steps)


def drives_of_a_game() -> list[Drive]:
    rig = Rig(settings="[game]\nmode = 'classic'\nroller = 'auto'", seed=1)
    rig.tap()
    rig.wait(seconds=300)
    return drives(rig.events)


def check(builds: list[Parts], healthy: list[Drive]) -> list[Finding]:
    """The first build is the nominal one."""
    findings = []
    timeouts: dict[Parts, float] = {}
    for case, fault in faults(max(healthy, key=lambda drive: len(drive.beats))).items():
        times = {build: fault.motor_seconds(build) for build in builds}
        timeouts = timeouts or times
        least, most = min(times.values()), max(times.values())
        figures = f"{_ms(times[builds[0]])} nominal, {_ms(least)} to {_ms(most)}"
        findings.append(Finding(case, figures, most <= LIMIT))

    cuts = sum(not runs_through(build, SLOWEST_HEALTHY) for build in builds)
    case = f"a beat every {_ms(HEALTHY_GAP)}"
    findings.append(Finding(case, f"cut in {cuts} of {len(builds)} builds", cuts == 0))

    # The build that times out soonest is the first to cut a healthy run.
    by_timeout = sorted(builds, key=timeouts.__getitem__)
    extremes = {by_timeout[0], builds[0], by_timeout[-1]}
    cuts = sum(not all(runs_through(build, drive) for build in extremes) for drive in healthy)
    case = f"the log's {sum(len(drive.beats) for drive in healthy)} beats"
    findings.append(Finding(case, f"cut in {cuts} of {len(healthy)} runs", cuts == 0))
    return findings


def table(findings: list[Finding]) -> str:
    rows = [("Case", "Motor", "Verdict"), ("---",) * 3]
    rows += [(case, figures, "good" if good else "BAD") for case, figures, good in findings]
    return "\n".join(f"| {case:<31} | {figures:<32} | {end:<7} |" for case, figures, end in rows)


def _ms(seconds: float) -> str:
    return "failed" if seconds == FOREVER else f"{seconds * 1000:.0f} ms"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
