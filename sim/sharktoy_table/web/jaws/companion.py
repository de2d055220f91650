"""One phone beside the real box. It keeps the shark's secrets, and asks for as little as it can.

A tap may stand for several of the engine's actions: a walk of three spaces, or the end of one
member's turn and the start of the next. An aim that missed is entered as a pass, since it changes
nothing.
"""

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from random import Random

from sharktoy.jaws import Action, Game
from sharktoy.jaws.data import CREW, orca
from sharktoy.jaws.sitting import PERSON, Sitting
from sharktoy.jaws.words import name
from sharktoy_table.fair_play import SECRET_STEPS, SECRET_VERBS
from sharktoy_table.web.jaws.board import View
from sharktoy_table.web.jaws.moves import Move, move_for, worth_offering
from sharktoy_table.web.jaws.play import Play, Roles
from sharktoy_table.web.jaws.story import Beat, Story

_LOOK = Move("look", "look", "I am the shark", "the crew look away", "shark")
_SURFACE = Move("come up", "reveal", "All have aimed", "the shark comes up", "shark")


class Companion(Play):
    def __init__(self, sitting: Sitting, rolls_for_the_shark: bool) -> None:
        super().__init__(sitting)
        self._rolls_for_the_shark = rolls_for_the_shark
        self._story = Story(sitting.game, "crew", untold=("target", "passed", "gear_taken"))
        # None of these is stored. After a restart the phone asks again.
        self._looking = False  # A person who plays the shark has the phone.
        self._surfaced = False  # The crew have been shown the option, and are naming who hit.
        self._owners: dict[int, str] = {}  # Of each gear card, in the order drawn.

    def side(self, roles: Roles) -> str:
        return "shark" if self._looking else "crew"

    def view(self, roles: Roles) -> View:
        view = super().view(roles)
        if self._is_up():
            secrets = self.sitting.view("shark")
            view |= {key: secrets[key] for key in ("option", "ability")}
            view["shark_at"] = self._sharks_water()
        return view

    def story(self, roles: Roles) -> list[Beat]:
        history = self.sitting.game.history
        beats = self._story.beats(history)
        if self._is_up():
            return self._story.branch().beats((*history, *self._for_the_rest("pass")))
        return beats

    def moves(self, roles: Roles) -> list[Move]:
        if self.sitting.waiting_for != PERSON:
            return []
        view, legal = self.view(roles), self.sitting.legal_actions()
        if view["step"] in SECRET_STEPS and not self._looking:
            return [_LOOK]
        match view["step"]:
            case "crew":
                return self._on_the_island()
            case "event":
                return sorted((move_for(action, view) for action in legal), key=attrgetter("label"))
            case "deal-gear":
                drawn = [move_for(action, view) for action in legal]
                return [replace(m, text=f"{who} {m.text}", who=who) for who in CREW for m in drawn]
            case "prepare":
                return self._hitters() if self._is_up() else self._before_the_shark_comes_up()
            case "strike":
                legal = self._attacks()
        return [move_for(action, view) for action in legal]

    def prompt(self, view: View, who: str) -> str:
        if view["step"] in SECRET_STEPS and not self._looking:
            return "Pass the phone to the shark."
        if view["step"] == "deal-gear":
            drawn, dealt = view["unshared"], orca.GEAR_DEALT[view["eaten"]]
            done = (
                f"{name(drawn[-1])} entered."
                if drawn
                else f"Draw {dealt} gear cards and share them."
            )
            return (
                f"{done} Card {len(drawn) + 1} of {dealt}: tap it for {name(who)}, or another name."
            )
        if view["step"] == "prepare":
            if view["shark_at"]:
                return "Who aimed at the shark, and attacks with what?"
            return f"If {name(who)} moved, tap where to. " * bool(who) + "Aim on your board."
        if view["step"] == "crew":
            return (
                f"Tap where {name(who)} goes, however far, and what he does. Or tap another name."
            )
        return super().prompt(view, who)

    def make(self, move: Move) -> None:
        if move.verb == "draw" and move.who:
            self._owners[len(self._public()["unshared"])] = move.who
        for action in move.steps:
            self.sitting.apply(action)
        in_mid_turn = self._looking and move.verb in SECRET_VERBS
        self._looking = move == _LOOK or in_mid_turn
        self._surfaced = move == _SURFACE
        self.skip_what_is_forced()

    def skip_what_is_forced(self) -> None:
        while action := self._forced():
            self.sitting.apply(action)
            self._surfaced = False

    def may_undo(self, roles: Roles) -> bool:
        return self._looking or (self.sitting.waiting_for != "bot" and self.sitting.can_undo)

    def undo(self, roles: Roles) -> None:
        if self._looking:
            history = self.sitting.game.history
            if history and _is_secret(history[-1]):
                self.sitting.undo("shark")
            else:
                self._looking = False
            return
        self._step_back()
        while self._forced():
            self._step_back()

    def _step_back(self) -> None:
        if self._surfaced:
            self._surfaced = False
            return
        undone = self.sitting.undo()
        # An unfinished secret turn goes as a whole, so that nobody can count its actions.
        while _is_secret(undone) or self._goes_with_the_last(undone):
            undone = self.sitting.undo()
        self._surfaced = undone.verb in ("target", "pass") and self._nobody_has_aimed()

    def _goes_with_the_last(self, undone: Action) -> bool:
        history = self.sitting.game.history
        if undone.side != "crew" or history[-1].side != "crew":
            return False
        last, step = history[-1], self._public()["step"]
        if last.verb == "end":  # Unless it was forced, the next member's tap implied it.
            before = self.sitting.game.copy()
            before.undo()
            return len(before.legal_actions()) > 1
        return (step, last.verb) in (
            ("crew", "move"),
            ("prepare", "pass"),
        ) and last.verb == undone.verb

    def _forced(self) -> Action | None:
        if self.sitting.waiting_for != PERSON or self.sitting.to_move == "shark":
            return None
        view, legal = self._public(), self.sitting.legal_actions()
        if view["chance"] and self._is_the_sharks_chance(view):
            return self._by_chance()
        match view["step"]:
            case "deal-gear":
                return None
            case "share":
                return self._next_share(view)
            case "prepare" if self._is_up() and len(self._hitters()) == 1:
                return self._for_the_rest("pass")[0]
            case "strike":
                legal = self._attacks()
        return legal[0] if len(legal) == 1 else None

    def _is_the_sharks_chance(self, view: View) -> bool:
        its_own = view["step"] in ("resurface", "bite-roll", "flare-roll")
        return its_own and self._rolls_for_the_shark

    def _by_chance(self) -> Action:
        game = self.sitting.game
        earlier = sum(action.side == "chance" for action in game.history)
        outcomes, odds = zip(*game.chance_outcomes(), strict=True)
        outcome: Action = Random(f"{game.seed} {earlier}").choices(outcomes, odds)[0]
        return outcome

    def _next_share(self, view: View) -> Action | None:
        taken = sum(action.verb == "take" for action in self.sitting.game.history)
        if len(self._owners) != taken + len(view["unshared"]):
            return None
        return Action.parse(f"{self._owners[taken]} take {view['unshared'][0]}")

    def _on_the_island(self) -> list[Move]:
        """Any member who is still to go may act, which ends the turn of the one before."""
        game, view = self.sitting.game, self._public()
        moves = list(_actions_and_walks(game, ()))
        if view["active"] and len(view["waiting"]) > 1:
            end = Action.parse(f"{view['active']} end")
            moves += _actions_and_walks(_after(game, end), (end,))
        steps = self._for_the_rest("end")
        return [*moves, Move("next round", "end", "Next round", "all have moved", steps=steps)]

    def _before_the_shark_comes_up(self) -> list[Move]:
        view, legal = self._public(), self.sitting.legal_actions()
        moves = [move_for(action, view) for action in legal if action.verb in ("move", "chum")]
        return [*(replace(move, tool="") for move in moves), _SURFACE]

    def _hitters(self) -> list[Move]:
        water, view = self._sharks_water(), self._public()
        moves = [
            Move(str(aim), "attack", name(aim.card), name(aim.who), aim.who, steps=(aim,))
            for aim in self.sitting.legal_actions()
            if aim.verb == "target" and aim.place == water
        ]
        label = "Nobody else" if any(m["target"] for m in view["crew"].values()) else "Nobody"
        return [*moves, Move("nobody", "pass", label, steps=self._for_the_rest("pass"))]

    def _attacks(self) -> tuple[Action, ...]:
        """Those who were named attack in that order."""
        waiting = self._public()["waiting"]
        aims = [action for action in self.sitting.game.history if action.verb == "target"]
        latest = {aim.who: index for index, aim in enumerate(aims)}
        who = min(waiting, key=latest.__getitem__)
        return tuple(a for a in self.sitting.legal_actions() if (a.who, a.verb) == (who, "attack"))

    def _for_the_rest(self, verb: str) -> tuple[Action, ...]:
        view = self._public()
        waiting = sorted(view["waiting"], key=lambda who: who != view.get("active"))
        return tuple(Action.parse(f"{who} {verb}") for who in waiting)

    def _is_up(self) -> bool:
        """The crew know the shark's option, though the engine waits for all their aims."""
        preparing = self._public()["step"] == "prepare"
        return preparing and (self._surfaced or not self._nobody_has_aimed())

    def _nobody_has_aimed(self) -> bool:
        view = self._public()
        aboard = [who for who, member in view["crew"].items() if member["at"]]
        return bool(view["step"] == "prepare" and view["waiting"] == aboard)

    def _sharks_water(self) -> str:
        secrets = self.sitting.view("shark")
        return str(secrets["options"][secrets["option"]]["place"])

    def _public(self) -> View:
        return self.sitting.view("crew")


def _is_secret(action: Action) -> bool:
    return action.side == "shark" and action.verb in SECRET_VERBS


def _after(game: Game, action: Action) -> Game:
    game = game.copy()
    game.apply(action)
    return game


def _actions_and_walks(game: Game, first: tuple[Action, ...]) -> Iterator[Move]:
    """What the crew can do after the actions `first`, with the shortest walk to each place."""
    view = game.view("crew")
    for action in game.legal_actions():
        if action.verb not in ("move", "end") and worth_offering(action, view):
            yield replace(move_for(action, view), steps=(*first, action))
    reached = {(who, member["at"]) for who, member in view["crew"].items()}
    walks = [(game, first)]
    for position, steps in walks:
        for action in position.legal_actions():
            if action.verb == "move" and (action.who, action.place) not in reached:
                reached.add((action.who, action.place))
                walks.append((_after(position, action), (*steps, action)))
                yield replace(move_for(action, view), steps=(*steps, action))
