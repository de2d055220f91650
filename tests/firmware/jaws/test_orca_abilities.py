"""Act 2: each of the shark's ability cards."""

import pytest


def places(scene):
    return [it["at"] for it in scene["crew"].values()]


def wounds(scene):
    return [it["wounds"] for it in scene["crew"].values()]


@pytest.mark.parametrize(("roll", "tile"), [("1 1", "destroyed"), ("0 1", "intact")])
def test_extra_strength_destroys_a_tile_that_would_be_damaged(orca, roll, tile):
    scene = orca().surface("z2 e2", "extra-strength").play(f"attack boat-2; roll {roll}")
    assert scene["tiles"]["boat-2"] == tile


def test_second_helping_attacks_the_boat_again_with_two_dice_and_hits_are_not_pooled(orca):
    scene = orca("water-2").surface("z2 e1", "second-helping").play("attack boat-2; roll 0 0 1")
    scene.refuses("attack brody", "only the boat").play("attack boat-2; roll 0 1")
    assert (scene["tiles"]["boat-2"], scene["attack"]["attack"]) == ("intact", "bonus")


def test_second_helping_may_go_to_another_adjacent_tile_and_follows_only_a_boat_attack(orca):
    scene = orca().surface("z2 e1", "second-helping").play("attack boat-2; roll 2 2 2")
    assert scene.offers("attack") == {"boat-1", "boat-3", "boat-6"}
    assert scene.play("pass")["round"] == 2
    scene = orca("water-2").surface("z2 e2", "second-helping").play("attack brody; roll 0 0")
    assert scene["attack"]["attack"] == "bonus"


def test_maul_again_rerolls_any_dice_of_one_attack_and_the_new_roll_stands(orca):
    scene = orca("water-2").surface("z2 e1", "maul-again").play("attack brody; roll 1 2 1")
    assert scene.offers("reroll") == {"1", "2", "1 1", "1 2", "1 1 2"}
    scene.refuses("reroll 0", "faces, which are 1, 1 and 2").play("reroll 1 1; roll 0 0; roll 0")
    assert (wounds(scene), scene["round"]) == ([2, 0, 0], 2)


def test_maul_again_may_be_kept_for_a_bonus_die_and_the_shark_picks_their_order(orca):
    scene = orca("water-2", "water-1").surface("z2 e2", "maul-again")
    scene.play("attack boat-2; roll 0 0; keep").refuses("attack hooper", "for Brody and Quint")
    scene.play("attack quint; roll 0; reroll 0; roll 2; roll 1")
    assert wounds(scene) == [1, 2, 0]


@pytest.mark.parametrize(("roll", "hurt"), [("0 1", [1, 1, 0]), ("0 0", [0, 0, 0])])
def test_big_mouth_wounds_everyone_on_a_tile_that_it_harms(orca, roll, hurt):
    scene = orca("boat-1", "boat-1").surface("z1 e1", "big-mouth")
    assert wounds(scene.play(f"attack boat-1; roll {roll}")) == hurt


def test_ramming_speed_may_move_one_space_for_two_more_hits_on_the_main_attack(orca):
    scene = orca("water-3").surface("z1 e2", "ramming-speed")
    scene.refuses("ram 3", "only to water-2").play("ram 2").refuses("ram 3", "only once")
    assert wounds(scene.play("attack brody; roll 1; roll 1")) == [4, 0, 0]
    scene = orca("water-1").surface("z1 e2", "ramming-speed").play("attack brody; roll 1; roll 0")
    assert wounds(scene) == [1, 0, 0]


def test_ramming_comes_after_the_crews_attacks_so_a_pistol_cannot_follow_it(orca):
    scene = orca().surface("z1 e2", "ramming-speed", crew="brody target 3 pistol")
    assert scene.play("ram 2")["to_move"] == "shark"


def test_domino_effect_may_deal_two_hits_to_any_grid_neighbour_with_no_chain(orca):
    scene = orca("boat-5").tiles(damaged=[5]).surface("z1 e1", "domino-effect")
    scene.play("attack boat-1; roll 0 1").refuses("domino 6", "beside boat-1 are boat-2 and boat-5")
    assert scene.offers("pass") == {""}
    scene.play("domino 5")
    assert (scene["tiles"]["boat-5"], places(scene)[0]) == ("destroyed", "water-5")
    assert scene["step"] == "bite-roll"


def test_domino_effect_needs_a_harmed_tile_and_can_sink_the_orca(orca):
    assert orca().surface("z1 e1", "domino-effect").play("attack boat-1; roll 0 0")["round"] == 2
    scene = orca().tiles(destroyed=[1, 2, 3, 5, 6, 7], damaged=[8])
    scene.surface("z4 e1", "domino-effect").play("attack boat-4; roll 2 2; domino 8")
    assert (scene["winner"], scene["to_move"]) == ("shark", None)


@pytest.mark.parametrize(("rules", "brody"), [("standard", "boat-5"), ("box", "water-5")])
def test_the_crew_fall_from_a_domino_as_they_do_from_a_bite(orca, rules, brody):
    scene = orca("boat-5", rules=rules).surface("z1 e1", "domino-effect")
    scene.play("attack boat-1; roll 0 1; domino 5")
    assert (scene["tiles"]["boat-5"], places(scene)[0]) == ("damaged", brody)


@pytest.mark.parametrize(
    ("who", "weapon", "attached", "evade"),
    [
        ("quint", "machete", [], 3),
        ("quint", "machete", ["fishing-net"], 2),
        ("hooper", "hammer", [], 0),
    ],
)
def test_hard_target_makes_evade_three_and_gear_still_changes_it(
    orca, who, weapon, attached, evade
):
    scene = orca().arrange(attached=attached)
    scene.surface("z8 e1", "hard-target", crew=f"{who} target 8 {weapon}").play(f"{who} attack")
    scene.game.apply(scene.game.legal_actions()[0])
    assert scene.last("strike_result")["evade"] == evade


def test_making_waves_throws_everyone_aboard_into_his_own_zones_water(orca):
    def waves(roll):
        scene = orca("boat-3", "water-6", "boat-8").surface("z1 e1", "making-waves")
        return places(scene.play(f"attack boat-1; roll {roll}"))

    assert waves("0 1") == ["water-3", "water-6", "water-8"]
    assert waves("0 0") == ["boat-3", "water-6", "boat-8"]


def test_making_waves_passes_over_those_who_are_swimming_or_out(orca):
    scene = orca("water-6", "water-6", "water-1").arrange(wounds={"hooper": 5})
    scene.surface("z1 e1").play("pass; roll 1").surface("z4 e1", "making-waves")
    scene.play("attack boat-4; roll 0 1")
    assert scene.heard("fall") == scene.heard("effect") == []


@pytest.mark.parametrize("ability", ["second-helping", "domino-effect"])
def test_a_card_with_no_tile_left_to_hit_offers_nothing(orca, ability):
    scene = orca().tiles(destroyed=[2, 5]).surface("z1 e1", ability)
    assert scene.play("attack boat-1; roll 2 2")["round"] == 2


def test_an_ability_lasts_one_round_and_its_second_copy_works_afresh(orca):
    scene = orca().surface("z1 e2", "ramming-speed").play("ram 2; pass")
    assert [scene.secret(key) for key in ("option", "ability", "rammed")] == [None, None, False]
    for card in "z1 e1", "z4 e1":
        scene.surface(card, "maul-again").play(f"attack boat-{card[1]}; roll 0 0")
        assert scene.offers("reroll") == {"0", "0 0"}
        scene.play("reroll 0; roll 0")


def test_the_order_of_the_bonus_dice_is_not_asked_when_it_cannot_matter(orca):
    scene = orca("water-1").surface("z1 e2", "maul-again").play("pass")
    assert scene["step"] == "bite-roll"
    scene = orca("water-1", "water-1").surface("z1 e2", "maul-again")
    assert scene.play("attack boat-1; roll 1; reroll 1; roll 0")["step"] == "bite-roll"
