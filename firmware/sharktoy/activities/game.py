"""One game of Shark Attack!, from the first countdown to the result."""

from sharktoy.activities import patterns, prompts
from sharktoy.activities.chase import Chase, Ending
from sharktoy.attack.scores import Scores
from sharktoy.core.buttons import Cue
from sharktoy.core.stage import Halted, Script, Stage
from sharktoy.core.status import Activity, Phase

LONGEST_SPOKEN_TALLY = 9


def play(stage: Stage, scores: Scores) -> Script[bool]:
    """Return False if everybody went away in the middle."""
    stage.activity = Activity.GAME
    scores.begin_game(stage.settings.game.mode)
    stage.note("start")
    chase = Chase(stage, scores)
    mode = chase.mode
    while True:
        ending = yield from _run_the_shark(stage, chase)
        if not chase.begun:
            return True
        if ending is Ending.DECIDED and mode.trusts_count:
            yield from _announce(stage, scores, chase.race.winner)
            return True
        at_once = ending is Ending.DECIDED or (ending is Ending.HELD and not mode.wired)
        if not at_once:
            cue = yield from prompts.offer(stage, Phase.PAUSED, patterns.paused, "paused")
            if cue is Cue.TAP:
                continue
            if cue is Cue.TIME:
                return False
            if mode.trusts_count:
                yield from _end(stage, patterns.PROMPT, "game-over")
                return True
        stage.enter(Phase.CHECK, (), "stop-and-look")
        if not (yield from prompts.ask(stage, "two-fish-swimming", patterns.two_fish())):
            yield from _announce(stage, scores, (yield from _ask_who_was_last(stage, chase)))
            return True
        chase.race.give_second_chance()


def _run_the_shark(stage: Stage, chase: Chase) -> Script[Ending]:
    try:
        if not (yield from prompts.countdown(stage)):
            return Ending.PAUSED
        ending = yield from chase.run()
    except Halted as halted:
        yield from prompts.explain(stage, halted.reason)
        return Ending.PAUSED
    stage.guard.halt(stage.now)
    return ending


def _ask_who_was_last(stage: Stage, chase: Chase) -> Script[str | None]:
    """Not who is left: the true winner is often eaten before the count stops the shark."""
    for fish in chase.race.ranking():
        if (yield from prompts.ask(stage, f"was-{fish}-last", patterns.steady(fish))):
            return fish
    return None


def _announce(stage: Stage, scores: Scores, winner: str | None) -> Script[None]:
    stage.note("result", winner=winner)
    if winner is None:
        return _end(stage, patterns.result(None), "tie")
    stage.speech.effect("fanfare")
    wins = scores.add_win(winner)
    count = wins if wins <= LONGEST_SPOKEN_TALLY else "many"
    tally = (f"tally-{count}-{winner}",) if wins > 1 else ()
    return _end(stage, patterns.result(winner), f"{winner}-wins", *tally)


def _end(stage: Stage, pattern: patterns.Pattern, *clips: str) -> Script[None]:
    stage.phase = Phase.RESULT
    stage.show(pattern)
    stage.speech.add(stage.now, *clips, "put-back")  # After the last "Red is eaten".
    yield from stage.wait_for_quiet(prompts.QUIET_AFTER_NEWS)
