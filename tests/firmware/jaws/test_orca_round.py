"""Act 2: the hand-over and the six steps of a round."""

import pytest

from sharktoy import jaws


@pytest.mark.parametrize(("eaten", "abilities", "gear"), [(n, n + 1, 12 - n) for n in range(10)])
def test_the_swimmers_eaten_decide_the_cards_dealt(scene, eaten, abilities, gear):
    new = scene(seed=1, acts="orca", eaten=eaten)
    assert (len(new.secret("hand")), len(new["unshared"])) == (abilities, gear)


def test_act_two_alone_deals_as_for_five_eaten_on_a_whole_boat(scene):
    new = scene(seed=1, acts="orca")
    assert (new["act"], new["ability_count"], len(new["unshared"])) == (2, 6, 7)
    assert list(new["tiles"].values()) == ["intact"] * 8
    assert [new["shark_wounds"], *(it["wounds"] for it in new["crew"].values())] == [0] * 4


def test_only_the_swimmer_count_carries_over_from_the_island(island):
    scene = island("S", acts="both", barrels_to_win=1).play("eat; eat; end; quint launch S")
    assert (scene["act"], scene["winner"], scene["route"]) == (2, None, None)
    assert (scene.last("orca_begins")["abilities"], scene.last("orca_begins")["gear"]) == (3, 10)


def test_more_than_nine_eaten_deals_as_for_nine(island):
    scene = island("S", acts="both", swimmers_to_win=12).arrange(eaten=11).play("eat; end")
    assert scene.last("orca_begins")["abilities"] == 10


def test_the_crew_share_the_gear_add_their_own_and_each_choose_a_boat_space(scene):
    new = scene(acts="orca", eaten=9, chance="manual")
    while new["step"] == "deal-ability":
        new.game.apply(new.game.legal_actions()[0])
    new.play("draw hook").refuses("draw hook", "no Hook left").play("draw ammo; draw ammo")
    new.refuses("brody board 1", "First share out").refuses("brody take chum", "no Chum")
    new.play("quint take ammo; brody take hook; quint take ammo")
    assert {who: it["gear"] for who, it in new["crew"].items()} == {
        "brody": ["baseball-bat", "pistol", "hook"],
        "quint": ["machete", "flare", "ammo", "ammo"],
        "hooper": ["hammer", "rifle"],
    }
    new.play("hooper board 3").refuses("hooper board 4", "already aboard")
    new.play("quint board 3; brody board 8")
    assert (new.member("quint", "at"), new["round"]) == ("boat-3", 1)


def test_three_cards_become_options_and_two_may_show_one_zone(orca):
    scene = orca().play("draw z3 e1").refuses("draw z3 e1", "already one of this round's")
    scene.play("draw z3 e2; draw z8 e1")
    assert [it["place"] for it in scene["options"].values()] == ["water-3", "water-3", "water-8"]
    assert (list(scene["options"]), scene["to_move"]) == (["A", "B", "C"], "shark")


def test_the_last_card_is_drawn_before_the_discards_are_shuffled(orca):
    scene = orca()
    for _ in range(5):
        scene.surface(scene["resurface_deck"][0]).play("pass")
    (last,) = scene.offers("draw")
    scene.play(f"draw {last}")
    assert len(scene.offers("draw") - {last}) == len(scene.offers("draw")) == 15
    scene.play("draw z8 e1; draw z8 e2")
    assert len(scene["resurface_deck"]) == 13


def test_the_choice_is_hidden_until_the_crew_have_aimed_and_the_card_then_leaves_the_game(orca):
    scene = orca().arrange(hand=["big-mouth", "hard-target"]).options("z1 e1")
    scene.refuses("surface A maul-again", "does not hold").play("surface A big-mouth")
    scene.play("brody pass; quint pass")
    assert (scene["ability_played"], scene["option"], scene["ability"]) == (True, None, None)
    scene.play("hooper pass")
    assert (scene["option"], scene["ability"], scene["shark_at"]) == ("A", "big-mouth", "water-1")
    scene.play("pass")
    assert (scene.secret("hand"), scene["abilities_played"]) == (["hard-target"], ["big-mouth"])


def test_a_crew_member_moves_up_to_two_spaces_on_the_boat_or_into_the_water(orca):
    scene = orca(brody="boat-1").options("z1 e1").play("surface A")
    boats, waters = {"boat-2", "boat-3", "boat-5", "boat-6"}, {"water-1", "water-2", "water-5"}
    assert scene.offers("brody move") == boats | waters
    scene.refuses("brody move 3", "is not an action").refuses("quint move 3", "Name the deck or")
    scene.play("brody move boat-2").refuses("brody move boat-3", "already moved")
    assert scene.member("brody", "at") == "boat-2"
    scene.play("brody pass; quint pass; hooper pass; pass").options("z2 e1").play("surface A")
    assert scene.play("brody move water-2").member("brody", "at") == "water-2"


def test_climbing_back_takes_the_whole_move(orca):
    scene = orca(brody="water-2").tiles(damaged=[2]).options("z1 e1").play("surface A")
    boats, waters = {"boat-1", "boat-2", "boat-3"}, {"water-1", "water-3", "water-4"}
    assert scene.offers("brody move") == boats | waters
    scene.refuses("brody move boat-6", "Climbing aboard takes the whole move")


def test_nobody_crosses_a_gap_by_deck_water_deck(orca):
    scene = orca(brody="boat-1").tiles(destroyed=[2, 6]).options("z1 e1").play("surface A")
    scene.refuses("brody move boat-3", "cannot get").refuses("brody move boat-2", "destroyed")


def test_melee_and_attachable_weapons_reach_adjacent_water_and_firearms_any(orca):
    scene = orca("boat-2", "water-2", "boat-2").options("z1 e1").play("surface A")
    near = {f"water-{zone} {weapon}" for zone in (1, 2, 3) for weapon in ("machete", "flare")}
    assert scene.offers("quint target") == near
    assert scene.offers("hooper target") == {
        "water-2 hammer",
        *(f"water-{zone} rifle" for zone in range(1, 9)),
    }
    scene.refuses("hooper target 3 hammer", "reaches only water-2")
    scene.refuses("hooper target 2 hook", "Hooper has no Hook").play("hooper target 2 hammer")
    scene.refuses("hooper target 2 rifle", "already made his choice")
    scene.refuses("hooper move boat-1", "already made his choice")


def test_those_who_targeted_the_shark_attack_in_any_order_each_against_evade(orca):
    aims = "brody target 1 baseball-bat; quint target 2 machete; hooper target 2 rifle"
    scene = orca("boat-1", "boat-2").surface("z2 e2", crew=aims)
    scene.refuses("brody attack", "Brody has no attack to make")
    assert scene.play("hooper attack; roll 2 2")["shark_wounds"] == 3
    assert scene.play("quint attack; roll 0 1")["shark_wounds"] == 3


def test_attacking_is_optional_and_then_nothing_is_spent(orca):
    scene = orca().surface("z2 e2", crew="hooper target 2 rifle").play("hooper pass")
    assert (scene.member("hooper", "gear"), scene["step"]) == (["hammer", "rifle"], "bite")


def test_the_crew_win_at_eighteen_wounds_before_the_shark_attacks(orca):
    scene = orca().arrange(shark_wounds=16).surface("z8 e1", crew="hooper target 8 hammer")
    scene.play("hooper attack; roll 2")
    assert (scene["winner"], scene["reason"], scene["shark_wounds"]) == ("crew", "shark-killed", 18)


def test_the_shark_attacks_an_adjacent_tile_or_someone_in_nearby_water_or_nothing(orca):
    scene = orca("water-3", "boat-2", "water-4").tiles(damaged=[2]).surface("z2 e1")
    assert scene.offers("attack") == {"boat-1", "boat-2", "boat-3", "brody"}
    scene.refuses("attack quint", "on deck").refuses("attack hooper", "too far")
    assert scene.refuses("attack boat-6", "not next to").offers("pass") == {""}


def test_the_shark_rolls_the_cards_dice_and_hits_do_not_carry_over(orca):
    scene = orca().surface("z2 e1").play("attack boat-2").refuses("roll 1 1", "3 dice")
    scene.play("roll 0 0 1").surface("z2 e2").play("attack boat-2; roll 0 1")
    assert scene["tiles"]["boat-2"] == "intact"


@pytest.mark.parametrize(
    ("rules", "roll", "tile", "brody"),
    [
        ("standard", "1 1", "damaged", "boat-1"),
        ("standard", "1 2", "destroyed", "water-1"),
        ("box", "1 1", "damaged", "water-1"),
    ],
)
def test_the_crew_fall_from_a_destroyed_tile_and_in_the_box_from_a_damaged_one(
    orca, rules, roll, tile, brody
):
    scene = orca(brody="boat-1", rules=rules).surface("z1 e1").play(f"attack boat-1; roll {roll}")
    assert (scene["tiles"]["boat-1"], scene.member("brody", "at")) == (tile, brody)


def test_against_a_person_hits_are_wounds_and_the_bonus_die_follows(orca):
    scene = orca(brody="water-1").surface("z1 e1").play("attack brody; roll 1 2")
    assert scene.member("brody", "wounds") == 3
    assert scene.play("roll 1").member("brody", "wounds") == 4


def test_a_bonus_die_is_rolled_at_each_in_reach_even_one_who_just_fell(orca):
    scene = orca("boat-1", "water-2", "water-3").surface("z1 e1")
    scene.play("attack boat-1; roll 2 2; roll 1; roll 2")
    assert [it["wounds"] for it in scene["crew"].values()] == [1, 2, 0]
    assert scene["step"] == "resurface"


def test_the_bonus_dice_are_rolled_even_when_the_shark_does_not_attack(orca):
    scene = orca(brody="water-2").surface("z1 e1").play("pass; roll 2")
    assert scene.member("brody", "wounds") == 2


def test_then_the_shark_submerges_and_the_targets_come_back(orca):
    scene = orca().surface("z1 e1", crew="quint target 8 machete").play("pass")
    assert (scene["shark_at"], scene["options"], scene["round"]) == (None, {}, 2)
    assert scene.member("quint", "target") is None
    scene.refuses("draw z1 e1", "already been drawn")


def test_six_wounds_put_a_character_out_with_his_gear_but_not_what_he_attached(orca):
    scene = orca(quint="water-1").arrange(wounds={"quint": 4})
    scene.surface("z1 e1", crew="quint target 1 flare").play("quint attack; attack quint; roll 2 2")
    quint = scene["crew"]["quint"]
    assert (quint["out"], quint["at"], quint["wounds"], quint["gear"]) == (True, None, 6, [])
    assert (scene["attached"], quint["target"]) == (["flare"], None)
    scene.play("roll 0").options("z2 e2").play("surface A").refuses("quint pass", "out of the game")


def test_the_shark_wins_by_killing_all_three_at_once_and_no_flare_is_rolled(orca):
    scene = orca("water-1", "water-1", "water-1").arrange(attached=["flare"], shark_wounds=17)
    scene.arrange(wounds={"brody": 5, "quint": 5, "hooper": 5})
    scene.surface("z1 e1").play("pass; roll 1; roll 1; roll 1")
    assert (scene["winner"], scene["reason"]) == ("shark", "crew-killed")


def test_the_shark_wins_by_destroying_all_eight_tiles_and_cut_off_tiles_float_on(orca):
    scene = orca(*["boat-4"] * 3).tiles(destroyed=[2, 3, 5, 6, 7, 8]).surface("z1 e1")
    assert scene.play("attack boat-1; roll 2 2")["winner"] is None
    scene.surface("z4 e1").play("attack boat-4; roll 2 2")
    assert (scene["winner"], scene["reason"]) == ("shark", "orca-sunk")


def test_a_stalemate_is_a_draw_at_the_round_limit_unless_there_is_none(orca):
    assert orca(orca_rounds=1).surface("z1 e1").play("pass")["winner"] == "draw"
    scene = orca(orca_rounds=None).arrange(round=5000).surface("z1 e1").play("pass")
    assert scene["winner"] is None
    assert jaws.Rules().orca_rounds == 100


def test_all_may_share_a_space_and_a_target_and_one_who_passes_has_none(orca):
    aims = "brody target 8 baseball-bat; quint target 8 machete; hooper pass"
    scene = orca().surface("z8 e1", crew=aims)
    assert (scene["waiting"], scene.member("hooper", "weapon")) == (["brody", "quint"], None)


def test_a_shark_with_no_tile_in_reach_may_still_attack_a_swimmer_or_ram(orca):
    def wreck(**at):
        return orca(**at).tiles(destroyed=[1, 2, 5])

    assert wreck(brody="water-2").surface("z1 e1").offers("attack") == {"brody"}
    assert wreck().surface("z1 e1", "ramming-speed").offers("ram") == {"water-2", "water-5"}
    assert wreck().surface("z1 e1")["round"] == 2


def test_a_roll_with_no_hit_wounds_nobody(orca):
    scene = orca(brody="water-1").arrange(attached=["flare"]).surface("z1 e1")
    assert scene.play("attack brody; roll 0 0; roll 0; roll 0").heard("wounds") == []


def test_a_game_that_is_won_stops_at_once(orca):
    scene = orca().arrange(shark_wounds=17, attached=["canister"])
    scene.surface("z8 e1", crew="hooper target 8 rifle; quint target 8 machete")
    assert scene.play("hooper attack; roll 2 2")["to_move"] is None
    assert scene["attached"] == ["canister"]
    scene = orca().arrange(shark_wounds=17, attached=["flare"]).surface("z1 e1")
    assert scene.play("pass; roll 1")["to_move"] is None
    scene = orca().tiles(destroyed=[1, 2, 3, 4, 5, 6, 7]).surface("z8 e1")
    assert scene.play("attack boat-8; roll 2 2")["to_move"] is None


def test_a_round_with_no_ability_card_says_so(orca):
    scene = orca().surface("z1 e1").refuses("ram 2", "only with Ramming Speed")
    assert (scene["ability_played"], scene.last("shark_chose")["ability"]) == (False, False)
    assert scene.play("pass")["abilities_played"] == []
