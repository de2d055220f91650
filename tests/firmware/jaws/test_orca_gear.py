"""Act 2: each gear card."""

import pytest


@pytest.fixture
def strike(orca):
    """`who` has aimed `weapon` at the shark, which is at water-8 with evade 1 and 2 dice."""

    def lay_out(who, weapon, *more_gear, ability="", attached=()):
        scene = orca().arrange(gear={who: (weapon, *more_gear)}, attached=list(attached))
        return scene.surface("z8 e1", ability, crew=f"{who} target 8 {weapon}")

    return lay_out


@pytest.mark.parametrize(
    ("who", "weapon", "roll", "wounds", "kept"),
    [
        ("brody", "baseball-bat", "1 2", 2, True),
        ("brody", "pistol", "1 2", 2, False),
        ("quint", "machete", "1 2", 3, True),
        ("hooper", "hammer", "1", 1, True),
        ("hooper", "rifle", "1 2", 3, False),
        ("quint", "harpoon-gun", "1 1 1", 3, False),
        ("quint", "hook", "1 1 1", 2, True),
        ("quint", "hook", "1 1 2", 3, False),
        ("quint", "tranq-spear", "1 1 1", 2, False),
        ("quint", "tranq-spear", "0 0 1", 0, False),
    ],
)
def test_each_weapon_has_its_dice_and_bonus_and_is_kept_or_spent(
    strike, who, weapon, roll, wounds, kept
):
    scene = strike(who, weapon).play(f"{who} attack; roll {roll}")
    assert (scene["shark_wounds"], scene.member(who, "gear")) == (wounds, [weapon] * kept)


def test_the_bat_rolls_once_more_when_it_deals_no_wound(strike):
    scene = strike("brody", "baseball-bat").play("brody attack; roll 0 1; roll 2 2")
    assert scene["shark_wounds"] == 3
    scene = strike("brody", "baseball-bat").play("brody attack; roll 0 1; roll 0 0")
    assert (scene["shark_wounds"], scene["step"]) == (0, "bite")


@pytest.mark.parametrize(("target", "hits"), [(7, True), (6, False), (4, False)])
def test_the_pistol_may_shift_to_adjacent_water_after_the_reveal(orca, target, hits):
    scene = orca().surface("z8 e1", crew=f"brody target {target} pistol; hooper target 7 rifle")
    assert (scene["waiting"], scene["step"]) == ((["brody"], "strike") if hits else ([], "bite"))


@pytest.mark.parametrize(("who", "gun"), [("brody", "pistol"), ("hooper", "rifle")])
def test_a_shot_costs_an_ammo_or_the_gun_as_the_shooter_likes(strike, who, gun):
    assert strike(who, gun, "ammo").play(f"{who} attack").member(who, "gear") == [gun]
    assert strike(who, gun, "ammo").play(f"{who} attack keep-ammo").member(who, "gear") == ["ammo"]


def test_only_the_shooters_own_ammo_counts_and_it_does_not_save_a_harpoon(strike):
    scene = strike("brody", "pistol").give("quint", "ammo")
    scene.refuses("brody attack keep-ammo", "no Ammo").refuses("brody take ammo", "does not fit")
    assert scene.play("brody attack").member("brody", "gear") == []
    scene = strike("quint", "harpoon-gun", "ammo").play("quint attack")
    assert scene.member("quint", "gear") == ["ammo"]


def test_the_flare_attaches_with_no_roll_and_burns_at_each_rounds_end_despite_evade(strike):
    scene = strike("quint", "flare", ability="hard-target").play("quint attack")
    assert (scene["attached"], scene.member("quint", "gear")) == (["flare"], [])
    assert scene.play("pass; roll 2")["shark_wounds"] == 2
    scene.arrange(shark_wounds=17).surface("z1 e1").play("pass; roll 1")
    assert scene["winner"] == "crew"


def test_the_net_lowers_evade_at_once_for_later_attackers(orca):
    aims = "brody target 8 fishing-net; quint target 8 machete"
    scene = orca().give("brody", "fishing-net").surface("z8 e1", crew=aims)
    assert scene.play("brody attack; quint attack; roll 0 0")["shark_wounds"] == 1


def test_the_pole_makes_the_sharks_twos_count_as_ones_but_not_the_flares(strike):
    scene = strike("quint", "fishing-pole", attached=["flare"]).play("quint attack")
    scene.arrange(at={"brody": "water-8"}).play("attack brody; roll 2 2; roll 2; roll 2")
    assert (scene.member("brody", "wounds"), scene["shark_wounds"]) == (3, 2)


@pytest.mark.parametrize(
    ("who", "weapon", "roll", "wounds", "attached"),
    [
        ("brody", "pistol", "1 1", 4, []),
        ("hooper", "rifle", "0 1", 4, []),
        ("brody", "pistol", "0 1", 0, ["canister"]),
        ("quint", "harpoon-gun", "0 0 1", 1, ["canister"]),
    ],
)
def test_the_canister_bursts_when_a_pistol_or_rifle_wounds(
    strike, who, weapon, roll, wounds, attached
):
    scene = strike(who, weapon, attached=["canister"]).play(f"{who} attack; roll {roll}")
    assert (scene["shark_wounds"], scene["attached"]) == (wounds, attached)


def test_a_canister_works_at_once_for_a_later_shot(orca):
    aims = "quint target 8 canister; hooper target 8 rifle"
    scene = orca().give("quint", "canister").surface("z8 e1", crew=aims)
    assert scene.play("quint attack; hooper attack; roll 0 1")["shark_wounds"] == 4


def test_a_shake_off_card_sheds_everything_attached_before_the_crew_attack(orca):
    scene = orca(quint="boat-2").arrange(attached=["fishing-net", "canister"])
    scene.surface("z2 e1", crew="quint target 2 flare")
    assert (scene["attached"], scene["evade"]) == ([], 1)
    assert scene.play("quint attack")["attached"] == ["flare"]


def test_a_tranq_spear_that_wounds_leaves_the_shark_one_die_for_the_round(strike):
    scene = strike("quint", "tranq-spear", ability="second-helping")
    assert (scene["bite_dice"], scene.play("quint attack; roll 1 1 1")["bite_dice"]) == (2, 1)
    scene.play("attack boat-8; roll 0; attack boat-8; roll 0")
    assert scene.surface("z1 e1").play("attack boat-1")["chance"]["dice"] == 2
    scene = strike("quint", "tranq-spear").play("quint attack; roll 0 0 1; attack boat-8")
    assert scene["chance"]["dice"] == 2


def test_chum_makes_the_shark_show_an_option_it_did_not_take_once_a_round(orca):
    scene = orca().give("brody", "chum", "chum").options("z1 e1").play("surface B; brody pass")
    scene.refuses("quint chum", "Quint has no Chum").play("brody chum")
    assert (scene["to_move"], scene.offers("show")) == ("shark", {"A", "C"})
    scene.refuses("show B", "did not take").play("show C").refuses("brody chum", "already been")
    assert (scene["ruled_out"], scene.member("brody", "gear").count("chum")) == ("C", 1)
    scene.play("quint pass; hooper pass; pass").options("z2 e1").play("surface A; brody chum")
    assert scene.offers("show") == {"B", "C"}


def test_chum_may_be_played_before_anyone_has_moved_and_its_holder_still_takes_his_turn(orca):
    scene = orca().give("brody", "chum").options("z8 e1").play("surface A; brody chum; show B")
    scene.play("brody move boat-7; brody target 8 pistol; quint pass; hooper pass")
    assert (scene["step"], scene["waiting"]) == ("strike", ["brody"])


def test_the_cage_protects_its_holder_in_the_water_for_the_round(orca):
    scene = orca("water-1", "water-1").give("brody", "shark-cage").surface("z1 e1")
    scene.play("attack brody").refuses("quint cage", "does not hold").play("brody cage; roll 2")
    assert [it["wounds"] for it in scene["crew"].values()] == [0, 2, 0]
    scene.surface("z1 e2").play("attack brody; roll 1")
    assert scene.member("brody", "wounds") == 1


def test_the_cage_may_be_kept_for_a_later_roll(orca):
    scene = orca("water-1").give("brody", "shark-cage").surface("z1 e1")
    scene.play("attack brody; brody pass; roll 0 1; brody cage")
    assert (scene.member("brody", "wounds"), scene["round"]) == (1, 2)


def test_the_cage_may_be_played_before_a_reroll(orca):
    scene = orca("water-1").give("brody", "shark-cage").surface("z1 e1", "maul-again")
    scene.play("attack brody; brody pass; roll 0 2; reroll 0; brody cage")
    assert (scene.member("brody", "wounds"), scene["round"]) == (0, 2)


def test_the_cage_blocks_big_mouth_only_in_the_box_and_never_the_fall(orca):
    def attacked(rules):
        scene = orca("boat-1", rules=rules).give("brody", "shark-cage")
        return scene.surface("z1 e1", "big-mouth").play("attack boat-1")

    scene = attacked("box").play("brody cage; roll 2 2")
    assert (scene.member("brody", "wounds"), scene.member("brody", "at")) == (0, "water-1")
    assert attacked("standard").play("roll 2 2; brody cage").member("brody", "wounds") == 1


def test_the_cage_cannot_be_wasted_before_the_shark_attacks(orca):
    scene = orca().give("brody", "shark-cage").options("z8 e1").play("surface A")
    scene.refuses("brody cage", "offered before each roll").refuses("quint cage", "does not hold")
    scene.play("brody pass; hooper pass; quint target 8 machete")
    scene.refuses("brody cage", "offered before each roll")


@pytest.mark.parametrize(
    ("rules", "ability", "brody"),
    [("standard", "big-mouth", "boat-1"), ("box", "", "boat-1"), ("box", "big-mouth", "boat-2")],
)
def test_the_cage_is_not_offered_before_a_roll_that_it_cannot_block(orca, rules, ability, brody):
    scene = orca(brody, rules=rules).give("brody", "shark-cage").surface("z1 e1", ability)
    assert scene.play("attack boat-1")["step"] == "bite-roll"


def test_in_the_box_big_mouth_still_wounds_those_outside_the_cage(orca):
    scene = orca("boat-1", "boat-1", rules="box").give("brody", "shark-cage")
    scene.surface("z1 e1", "big-mouth").play("attack boat-1; brody cage; roll 0 1")
    assert [scene.member(who, "wounds") for who in ("brody", "quint")] == [0, 1]


def test_a_card_that_changes_nothing_is_not_announced(orca):
    scene = orca().surface("z2 e1").play("pass").arrange(attached=["fishing-pole"])
    scene.surface("z3 e1", "extra-strength").play("attack boat-3; roll 0 0 1")
    scene.arrange(attached=[]).surface("z1 e1", "extra-strength").play("attack boat-1; roll 2 2")
    assert scene.heard("shake_off") == scene.heard("effect") == []
