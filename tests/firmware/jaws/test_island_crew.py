"""Act 1: the crew's turns."""

import pytest


@pytest.fixture
def crew(island):
    """The crew phase of the first round, with the crew at the places given."""

    def lay_out(shark="1", **at):
        return island(shark).arrange(at=at).play("end")

    return lay_out


def test_each_takes_one_whole_turn_of_up_to_four_actions_in_any_order(crew):
    scene = crew().play("hooper move 1").refuses("quint move 4", "Hooper must finish his turn")
    scene.play("hooper move 2; hooper move 1; hooper move 2")
    scene.refuses("hooper move 1", "Hooper has no action left")
    scene.play("hooper end; quint end").refuses("hooper finder", "already had his turn")
    assert scene["waiting"] == ["brody"]


def test_quint_sails_one_space_hooper_two_and_brody_walks_one(crew):
    scene = crew()
    assert scene.offers("quint move") == {"4", "E", "S"}
    assert scene.offers("hooper move") == {"1", "N", "W", "2", "3", "6", "7"}
    assert scene.offers("brody move") == {"S", "W", "5", "shop"}
    scene.refuses("hooper move 4", "cannot get from 5 to 4")
    scene.refuses("brody move 3", "keeps to the land").refuses("quint move shop", "only Brody")


@pytest.mark.parametrize("who", ["brody", "quint", "hooper"])
def test_a_rescued_swimmer_goes_back_to_the_supply(crew, who):
    scene = crew(**{who: "N"}).play(f"{who} rescue").refuses(f"{who} rescue", "no swimmer at N")
    assert (scene["swimmers"]["N"], scene["supply"], scene["eaten"]) == (0, 10, 0)
    assert scene.member(who, "actions_left") == 3


def test_nobody_blocks_anybody_and_sharing_a_space_shows_nothing(crew):
    scene = crew("S", brody="S", hooper="S").play("quint move S")
    assert (scene.member("quint", "at"), scene["sighting"]) == ("S", None)


def test_quint_launches_here_or_into_adjacent_water_and_a_miss_floats(crew):
    scene = crew().arrange(floating={"8": 1})
    assert scene.offers("quint launch") == {"8", "4", "E", "S"}
    scene.refuses("quint launch 6", "only into").play("quint launch 8")
    assert scene["barrels"] == {"shop": 6, "docks": {"5": 0, "8": 0}, "floating": {"8": 2}}
    assert (scene.member("quint", "barrels"), scene.last("launch")["hit"]) == (1, False)


def test_a_hit_is_announced_and_the_barrel_is_neither_a_sensor_nor_recoverable(crew):
    scene = crew("8").play("quint launch 8").refuses("quint pickup", "no barrel at 8")
    assert (scene["barrels_attached"], scene["sighting"]) == (1, {"round": 1, "place": "8"})
    scene.next_round(13).play("move 4; move 8; move E; end")
    assert scene.last("shark_report")["sensors"] == []
    assert scene["sighting"] == {"round": 1, "place": "8"}


def test_the_second_barrel_ends_the_act_at_once(crew):
    scene = crew("S").play("quint launch S").next_round(13).play("end; quint launch S")
    assert (scene["winner"], scene["reason"], scene["to_move"]) == ("crew", "barrels", None)


def test_quint_launches_once_a_round_unless_set_otherwise(island):
    island().play("end; quint launch S").refuses("quint launch 4", "already launched 1 barrel")
    for limit in 2, None:
        scene = island(launches_per_round=limit).play("end; quint launch S; quint launch 4")
        scene.refuses("quint launch E", "Quint has no barrel")


def test_one_action_picks_up_every_barrel_from_water_dock_and_hooper(crew):
    scene = crew(hooper="8").arrange(floating={"8": 2}, docked={"8": 1}, carried={"hooper": 2})
    scene.play("quint pickup")
    assert scene.last("pickup")["barrels"] == {"water": 2, "dock": 1, "hooper": 2}
    assert (scene.member("quint", "barrels"), scene.member("quint", "actions_left")) == (7, 3)


def test_one_action_may_instead_pick_up_only_some(crew):
    scene = crew().arrange(floating={"5": 2}, docked={"5": 2}, actions={"hooper": 1})
    scene.play("hooper pickup dock; hooper pickup water; hooper pickup dock")
    assert (scene.member("hooper", "barrels"), scene["barrels"]["floating"]) == (3, {"5": 1})
    scene.refuses("hooper pickup dock", "no barrel on a dock")


def test_picking_up_again_after_another_action_costs_another(crew):
    scene = crew().arrange(floating={"5": 2})
    scene.play("hooper pickup water; hooper finder; hooper pickup water")
    assert scene.member("hooper", "actions_left") == 1


def test_hooper_gives_all_his_barrels_to_quint_in_the_same_space(crew):
    scene = crew().refuses("hooper give", "carries no barrel").arrange(carried={"hooper": 3})
    scene.refuses("hooper give", "must be in Quint's space").refuses(
        "hooper launch 5", "only Quint"
    )
    scene.play("hooper move 6; hooper move 8; hooper give")
    assert [scene.member(who, "barrels") for who in ("hooper", "quint")] == [0, 5]


def test_brody_carries_one_barrel_from_the_shop_to_a_dock_and_may_retake_it(crew):
    scene = crew(brody="shop").refuses("brody drop", "carries no barrel").play("brody pickup")
    scene.refuses("brody pickup", "Brody already carries a barrel")
    scene.refuses("brody drop", "only at a dock").play("brody move 5; brody drop")
    assert scene["barrels"] == {"shop": 5, "docks": {"5": 1, "8": 0}, "floating": {}}
    assert scene.play("brody pickup").member("brody", "barrels") == 1


def test_brody_takes_no_floating_barrel_and_none_from_an_empty_shop(crew):
    crew(brody="5").arrange(floating={"5": 1}).refuses("brody pickup", "only at the shop or")
    crew(brody="shop").arrange(shop=0).refuses("brody pickup", "no barrel left")
    crew().refuses("quint drop", "only Brody")


@pytest.mark.parametrize(("shark", "seen"), [("S", True), ("4", False)])
def test_binoculars_at_a_beach_show_the_shark_if_it_is_there_once_a_round(crew, shark, seen):
    scene = crew(shark).refuses("brody binoculars", "only at a beach")
    scene.play("brody move S; brody binoculars").refuses("brody binoculars", "already used")
    assert (scene.last("binoculars")["seen"], bool(scene["sighting"])) == (seen, seen)
    assert "binoculars" in scene.next_round(13).play("end").offers("brody")


@pytest.mark.parametrize(
    ("shark", "answer"), [("5", "here"), ("1", "nearby"), ("7", "not nearby"), ("3", "not nearby")]
)
def test_the_fish_finder_answers_by_water_once_a_round(crew, shark, answer):
    scene = crew(shark).play("hooper finder").refuses("hooper finder", "already used")
    assert (scene.last("finder")["answer"], bool(scene["sighting"])) == (answer, answer == "here")


@pytest.mark.parametrize("office", ["6", "7"])
def test_brody_closes_an_empty_beach_from_an_office_once_a_round(crew, office):
    scene = crew(brody=office).arrange(swimmers={"N": 0, "E": 0})
    scene.refuses("brody close S", "still has swimmers").play("brody close N")
    assert scene["sign"] == {"beach": "N", "state": "closed"}
    scene.refuses("brody close E", "already closed a beach")
    for elsewhere in "N", "5", "shop":
        scene = crew(brody=elsewhere).arrange(swimmers={"N": 0})
        scene.refuses("brody close N", "only from the Mayor's")


def test_the_sign_turns_away_two_cards_that_name_its_beach(island):
    scene = island(card="holiday-roast").play("end; brody close S")
    seen = []
    for card in "bounty-on-the-shark", "helicopter", "the-uss-indianapolis", "shark-alert-sse":
        scene.arrange(supply=15).next_round(card)
        if card == "helicopter":
            scene.play("brody pass")
        seen.append((scene["swimmers"]["S"], scene["sign"] and scene["sign"]["state"]))
    assert seen == [(0, "opening-soon"), (0, "opening-soon"), (0, None), (2, None)]


def test_the_sign_can_be_set_to_step_for_each_swimmer(island):
    scene = island(card="holiday-roast", sign_steps_per_swimmer=True).play("end; brody close S")
    assert scene.next_round(8)["sign"] == {"beach": "S", "state": "opening-soon"}
    assert (scene.next_round(9)["sign"], scene["swimmers"]["S"]) == (None, 1)


@pytest.mark.parametrize("beach", ["N", "E"])
def test_there_is_one_sign_and_it_is_put_down_closed_side_up(crew, beach):
    scene = crew().arrange(swimmers={"N": 0, "E": 0}, closed="N", opening_soon=True)
    assert scene.play(f"brody close {beach}")["sign"] == {"beach": beach, "state": "closed"}


def test_a_closed_beach_blocks_nothing_but_swimmers(crew):
    scene = crew("S").arrange(swimmers={"S": 0})
    scene.play("brody close S; brody move S; brody binoculars; brody end; quint launch S")
    assert (scene.last("binoculars")["seen"], scene["barrels_attached"]) == (True, 1)


@pytest.mark.parametrize(
    "action",
    [
        *("brody move S", "brody close N", "quint launch 4", "quint pickup"),
        *("hooper move 1", "hooper give", "hooper finder"),
    ],
)
def test_each_deed_costs_one_action_and_needs_one(crew, action):
    who = action.split()[0]

    def ready(actions):
        scene = crew(hooper="8").arrange(swimmers={"N": 0}, docked={"8": 1}, carried={"hooper": 1})
        return scene.arrange(actions={who: actions}, at={"hooper": "5"} if "move" in action else {})

    assert ready(actions=1).play(action).member(who, "actions_left") == 0
    ready(actions=0).refuses(action, "no action left")


def test_a_turn_may_end_early_and_its_other_actions_are_lost(crew):
    assert crew().play("quint move 4; quint end").member("quint", "actions_left") == 0


def test_quint_takes_barrels_from_hooper_only_in_the_same_space(crew):
    crew().arrange(carried={"hooper": 2}).refuses("quint pickup", "no barrel at 8")
    scene = crew(hooper="8").refuses("quint pickup hooper", "no barrel with Hooper")
    scene.refuses("hooper give", "carries no barrel").arrange(carried={"hooper": 2})
    scene.play("quint pickup hooper")
    assert [scene.member(who, "barrels") for who in ("hooper", "quint")] == [1, 3]


def test_pick_ups_in_a_row_are_one_action_but_each_captain_pays_for_his_own(crew):
    scene = crew(hooper="8").arrange(floating={"8": 3})
    scene.play("quint pickup water; quint pickup water")
    assert scene.member("quint", "actions_left") == 3
    assert scene.play("quint end; hooper pickup water").member("hooper", "actions_left") == 3
