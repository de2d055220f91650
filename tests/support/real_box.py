"""A second engine that stands in for the real board, and a family who tell the phone about it."""

from random import Random

from sharktoy.jaws import Action, Game
from sharktoy.jaws.bots import make_bot
from sharktoy.jaws.data import CREW, cards

# What the phone is never told, since it changes nothing: idle actions, and aims that missed.
UNTOLD = ("actions_left", "overboard", "weapon", "target", "moved")
ON_THE_BOARD = (
    *("act", "round", "winner", "eaten", "barrels_attached", "swimmers", "supply", "michael"),
    *("sign", "barrels", "tiles", "shark_wounds", "attached", "ability_count", "unshared"),
)


def pieces(view):
    crew = {
        who: {key: value for key, value in member.items() if key not in UNTOLD}
        for who, member in view["crew"].items()
    }
    return {key: view.get(key) for key in ON_THE_BOARD} | {"crew": crew}


class RealBox:
    """The family move by a bot's lights, and draw and roll for themselves.

    `phone` has `tap(text)`, `offers()`, `view()`, and `history()`: the phone's own game, from
    which the box learns the shark's moves.
    """

    def __init__(self, phone, seed, *, crew="easy", acts="both", phone_rolls=False, shark=None):
        self.game = Game(acts=acts, rules="box", chance="manual")
        self.rounds_compared = 0
        self._phone, self._phone_rolls, self._luck = phone, phone_rolls, Random(seed)
        self._bots = {"crew": make_bot(crew, "crew", seed)}
        if shark:  # A person, for whom the phone is the pad.
            self._bots["shark"] = make_bot(shark, "shark", seed)
        self._copied = 0

    def play(self):
        game = self.game
        while game.to_move:
            step = game.view("crew")["step"]
            if self._is_the_phones(game.legal_actions()[0], step):
                self._copy_from_the_phone()
            elif step in ("crew", "prepare", "deal-gear"):
                getattr(self, f"_{step.replace('-', '_')}")()
            elif step == "strike":
                self._strike()
            else:
                self._enter(self._act())
        assert pieces(self._phone.view()) == pieces(game.view("crew"))

    def _is_the_phones(self, action, step):
        if action.side == "shark":
            return "shark" not in self._bots
        its_own = step in ("resurface", "bite-roll", "flare-roll") and self._phone_rolls
        return its_own or action.card in cards.ABILITIES

    def _copy_from_the_phone(self):
        twin, its_own = Game(acts=self.game.view("crew")["acts"], rules="box", chance="manual"), []
        for action in self._phone.history():
            if self._is_the_phones(action, twin.view("crew")["step"]):
                its_own.append(action)
            twin.apply(action)
        self.game.apply(its_own[self._copied])
        self._copied += 1

    def _act(self, legal=None):
        game, side = self.game, self.game.to_move
        if side == "chance":
            outcomes, odds = zip(*game.chance_outcomes(), strict=True)
            action = self._luck.choices(outcomes, odds)[0]
        else:
            legal = legal or game.legal_actions()
            action = self._bots[side].choose(game.view(side), game.events(side), legal)
        forced = side != "shark" and len(game.legal_actions()) == 1
        game.apply(action)
        return None if forced else action

    def _enter(self, action):
        if action and "look" in self._phone.offers():
            self._phone.tap("look")
        if action:
            self._phone.tap(str(action))

    def _compare(self):
        assert pieces(self._phone.view()) == pieces(self.game.view("crew"))
        self.rounds_compared += 1

    def _crew(self):
        self._compare()
        phone, walk = self._phone, None
        while self.game.view("crew")["step"] == "crew":
            action = self._act() or self.game.history[-1]
            if walk and action.verb != "move":
                if phone.view()["crew"][walk.who]["at"] != walk.place:
                    phone.tap(str(walk))
                walk = None
            if action.verb == "move":
                walk = action
            elif action.verb != "end":
                offered = str(action) in phone.offers()
                phone.tap(str(action) if offered else f"{action.who} pickup")  # Of a last barrel.
        if "next round" in phone.offers():
            phone.tap("next round")

    def _deal_gear(self):
        while self.game.view("crew")["step"] == "deal-gear":
            self._act()
        takes = []
        while self.game.view("crew")["step"] == "share":
            takes.append(self._act())
        for take in sorted(takes, key=lambda take: CREW.index(take.who)):
            self._phone.tap(f"{take.who} draw {take.card}")

    def _prepare(self):
        self._compare()
        game, aims = self.game, []
        while (step := game.view("crew")["step"]) in ("prepare", "chum"):
            if step == "chum" and "shark" not in self._bots:
                self._copy_from_the_phone()
            elif (action := self._act() or game.history[-1]).verb == "target":
                aims.append(action)
            elif action.verb != "pass":
                self._enter(action)
        self._phone.tap("come up")
        self._attacks = self._who_attacks()
        water, crew = game.view("crew")["shark_at"], game.view("crew")["crew"]
        for attack in self._attacks:
            self._phone.tap(f"{attack.who} target {water} {crew[attack.who]['weapon']}")
        if "nobody" in self._phone.offers():
            self._phone.tap("nobody")

    def _who_attacks(self):
        """The family agree on this before any of them rolls."""
        view = self.game.view("crew")
        if view["step"] != "strike":
            return []
        attacks = []
        for who in self._luck.sample(view["waiting"], len(view["waiting"])):
            own = [action for action in self.game.legal_actions() if action.who == who]
            attacks.append(self._bots["crew"].choose(view, self.game.events("crew"), own))
        return [action for action in attacks if action.verb == "attack"]

    def _strike(self):
        if not self._attacks:
            self.game.apply(f"{self.game.view('crew')['waiting'][0]} pass")
            return
        attack = self._attacks.pop(0)
        if Action.parse(f"{attack.who} attack keep-ammo") in self.game.legal_actions():
            self._phone.tap(str(attack))
        self.game.apply(attack)
