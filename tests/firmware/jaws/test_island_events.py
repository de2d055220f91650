"""Act 1: the sixteen event cards."""

import pytest

from sharktoy.jaws.data import cards


def beaches(scene):
    return [scene["swimmers"][beach] for beach in "NSEW"]


def actions(scene):
    return [scene.member(who, "actions_left") for who in ("brody", "quint", "hooper")]


def test_a_short_supply_is_dealt_one_at_a_time_round_the_beaches(island):
    scene = island(card=None).arrange(supply=5).play("draw bounty-on-the-shark")
    assert (beaches(scene), scene["supply"]) == ([1, 2, 1, 1], 0)


def test_a_card_is_not_drawn_again_until_the_deck_runs_out(island):
    scene = island(card=11).play("end; brody end; quint end; hooper end")
    scene.refuses("draw 11", "already been drawn").arrange(deck=[])
    assert len(scene.play("draw 11")["event_deck"]) == 15
    assert scene.last("reshuffle")["deck"] == "event"


def test_ben_gardners_boat_lets_the_shark_tip_each_captain_whose_space_it_enters(island):
    scene = island("5", "ben-gardners-boat").arrange(at={"quint": "1"})
    scene.refuses("knock hooper", "must first swim into 5").refuses("knock quint", "must first")
    scene.play("move 1; knock quint").refuses("knock quint", "already overboard")
    scene.play("move 5; move N; end")
    assert scene.last("shark_report")["knocked"] == {"quint": "1"}
    assert actions(scene) == [4, 2, 4]
    assert (scene.member("quint", "overboard"), scene.member("quint", "barrels")) == (True, 2)
    scene.next_round(11).play("move 1").refuses("knock quint", "only in the round of Ben")
    assert actions(scene) == [4, 4, 4]


def test_amity_in_the_news_gives_a_fifth_action_to_the_first_who_takes_it(island):
    scene = island(card="amity-island-in-the-news").play("end; brody end")
    scene.play("quint move 4; quint move 8; quint move 4; quint move 8; quint move 4")
    scene.refuses("quint move 8", "no action left").play("quint end")
    scene.play("hooper move 1; hooper move 5; hooper move 1; hooper move 5")
    scene.refuses("hooper move 1", "no action left")


def test_holiday_roast_shuts_the_docks_but_not_the_water_or_the_shop(island):
    def roast(**pieces):
        scene = island(card="holiday-roast").arrange(docked={"5": 1, "8": 1}, floating={"8": 1})
        return scene.arrange(**pieces).play("end")

    roast().refuses("hooper pickup", "Holiday Roast").refuses("quint pickup dock", "Holiday Roast")
    roast(at={"brody": "5"}).refuses("brody pickup", "Holiday Roast")
    scene = roast().play("brody move shop; brody pickup; brody move 5")
    scene.refuses("brody drop", "Holiday Roast").play("brody end; quint pickup")
    assert scene.last("pickup")["barrels"] == {"water": 1}


def test_mayor_vaughn_empties_and_closes_the_beach_that_the_crew_pick(island):
    scene = island(card=None).arrange(closed="W", michael="S").play("draw mayor-vaughn-steps-in")
    assert (scene["to_move"], scene.offers("close")) == ("crew", set("NSEW"))
    scene.play("close S")
    assert (beaches(scene), scene["supply"], scene["michael"]) == ([2, 0, 1, 0], 12, None)
    assert (scene["sign"], scene["eaten"]) == ({"beach": "S", "state": "closed"}, 0)


def test_the_wrong_shark_sends_brody_and_hooper_to_a_dock_and_gives_the_shark_four_actions(island):
    scene = island(card="caught-the-wrong-shark").arrange(carried={"hooper": 1})
    assert scene.offers("gather") == {"5", "8"}
    scene.play("gather 8; move 2; move 1; move 2; move 1").refuses("move 2", "no action left")
    assert [scene.member(who, "at") for who in ("brody", "hooper")] == ["8", "8"]
    assert (scene.member("hooper", "barrels"), actions(scene)) == (1, [4, 4, 4])


def test_the_fourth_of_july_opens_every_beach_first_and_forbids_closing(island):
    scene = island(card=None).arrange(closed="N").play("draw the-fourth-of-july")
    assert (scene["sign"], beaches(scene)) == (None, [1, 1, 1, 1])
    scene.arrange(swimmers={"N": 0}).play("end").refuses("brody close N", "Fourth of July")


def test_michael_goes_to_the_emptiest_open_beach_after_the_swimmers(island):
    assert island(card="michael-brodys-birthday")["michael"] == "W"
    scene = island(card=None).arrange(closed="W", opening_soon=True).play("draw 7")
    assert (scene["to_move"], scene.offers("michael")) == ("crew", {"N", "S"})
    assert scene.refuses("michael W", "closed").play("michael S")["michael"] == "S"


def test_michael_is_not_placed_twice(island):
    assert island(card=None).arrange(michael="E").play("draw 7")["michael"] == "E"


def test_michael_takes_one_action_to_eat_and_counts_as_two(island):
    scene = island("W", 7).refuses("eat", "Only Michael").play("eat michael")
    scene.refuses("eat michael", "Michael is not at W")
    assert scene.secret("actions_left") == 2
    scene.play("end")
    assert (scene["eaten"], scene["michael"], scene["supply"]) == (2, None, 11)
    assert scene.last("shark_report")["michael"] == "W"


def test_the_shark_picks_whom_to_eat_and_a_frenzy_takes_michael_too(island):
    assert island("W").arrange(michael="W").play("eat; end")["michael"] == "W"
    scene = island("W").arrange(michael="W").play("power feeding-frenzy; frenzy; end")
    assert (scene["eaten"], scene["michael"]) == (4, None)


def test_only_brody_rescues_michael_and_michael_keeps_a_beach_open(island):
    scene = island(card=7).arrange(at={"hooper": "W"}).play("end")
    scene.refuses("hooper rescue", "only Brody").refuses("brody close W", "still has swimmers")
    scene.play("brody move W; brody rescue michael")
    assert (scene["michael"], scene["supply"], actions(scene)) == (None, 11, [2, 4, 4])


def test_frank_silva_makes_the_docks_free_even_with_no_action_left(island):
    scene = island(card="frank-silva-harbor-master").play("end")
    scene.play("brody move S; brody move shop; brody pickup; brody move 5")
    assert actions(scene) == [0, 4, 4]
    scene.play("brody drop; brody pickup; brody drop; brody end; hooper pickup")
    assert (scene.member("hooper", "barrels"), actions(scene)) == (1, [0, 4, 4])


def test_frank_silva_does_not_make_floating_barrels_free(island):
    def harbor():
        return island(card=8).arrange(docked={"8": 2}, floating={"8": 1}).play("end")

    assert actions(harbor().play("quint pickup")) == [4, 3, 4]
    assert actions(harbor().play("quint pickup dock; quint pickup water")) == [4, 3, 4]
    scene = harbor().arrange(actions={"quint": 0})
    assert scene.refuses("quint pickup", "no action left").offers("quint pickup") == {"dock"}


def test_brody_cannot_drop_and_retake_a_barrel_for_ever(island):
    scene = island(card=8).arrange(at={"brody": "5"}, carried={"brody": 1}).play("end")
    scene.play(";".join(["brody drop; brody pickup"] * 6)).refuses("brody drop", "no action left")


def test_the_bounty_gives_hooper_and_the_indianapolis_gives_quint_a_fifth_action(island):
    assert actions(island(card="bounty-on-the-shark")) == [4, 4, 5]
    assert actions(island(card="the-uss-indianapolis")) == [4, 5, 4]


@pytest.mark.parametrize(
    ("card", "early", "late"),
    [
        (11, [1, 2, 1, 2], [0, 1, 0, 2]),
        (13, [1, 2, 2, 1], [0, 2, 1, 0]),
        (14, [2, 1, 1, 2], [2, 0, 0, 1]),
        (15, [2, 1, 2, 1], [1, 0, 2, 0]),
    ],
)
def test_a_shark_alert_adds_three_swimmers_while_three_or_fewer_are_eaten(
    island, card, early, late
):
    for eaten, wanted in (3, early), (4, late):
        assert beaches(island(card=None).arrange(eaten=eaten).play(f"draw {card}")) == wanted


def test_a_shark_alert_steps_the_sign_once_although_it_names_the_beach_twice(island):
    scene = island(card=None).arrange(closed="S").play("draw 11")
    assert (scene["swimmers"]["S"], scene["sign"]["state"]) == (0, "opening-soon")


def test_the_hoax_sends_everyone_to_the_fullest_beach_counting_michael_as_one(island):
    scene = island(card=None).arrange(swimmers={"E": 2, "N": 1}, michael="N")
    assert scene.play("draw cardboard-fin-hoax").offers("gather") == {"N", "E"}
    assert {it["at"] for it in scene.play("gather E")["crew"].values()} == {"E"}
    scene = island(card=None).arrange(swimmers={"W": 1}).play("draw cardboard-fin-hoax")
    assert (scene.member("quint", "at"), scene["to_move"]) == ("W", "shark")


def test_the_helicopter_may_fly_brody_to_any_land_space_at_once_for_free(island):
    scene = island(card="helicopter").refuses("brody fly 7", "already at 7")
    assert scene.offers("brody fly") == {"5", "6", "8", "N", "S", "E", "W", "shop"}
    scene.play("brody fly E")
    assert (scene.member("brody", "at"), actions(scene)) == ("E", [4, 4, 4])
    assert island(card="helicopter").play("brody pass").member("brody", "at") == "7"


@pytest.mark.parametrize("card", cards.EVENTS)
def test_each_card_places_its_printed_swimmers(island, card):
    scene = island(card=None).arrange(eaten=4).play(f"draw {card}")
    assert beaches(scene) == [cards.EVENTS[card].swimmers.count(beach) for beach in "NSEW"]


def test_michael_is_eaten_or_rescued_only_where_he_is_and_only_once(island):
    scene = island("S").arrange(michael="W", at={"brody": "S"})
    scene.refuses("eat michael", "Michael is not at S")
    scene.play("end").refuses("brody rescue michael", "Michael is not at S")
    scene.refuses("quint rescue michael", "only Brody can rescue Michael")
    assert island("W", 7).play("power feeding-frenzy; frenzy; end")["eaten"] == 2
    scene = island("W").arrange(michael="W").play("eat michael; power feeding-frenzy; frenzy")
    assert scene.game.events("shark")[-1]["text"] == "You eat 2 swimmers at W."


def test_the_mayor_leaves_michael_alone_on_another_beach(island):
    assert island(card=None).arrange(michael="S").play("draw 4; close N")["michael"] == "S"


def test_the_shark_knocks_nobody_whose_space_it_is_not_in(island):
    island("1", "ben-gardners-boat").play("move 5").refuses("knock quint", "must first swim into 8")


def test_a_dock_pick_up_with_no_action_left_needs_frank_silva_and_a_barrel_on_the_dock(island):
    def spent(card, **barrels):
        return island(card=card).arrange(actions={"quint": 0}, **barrels).play("end")

    assert spent(8, docked={"8": 2}).play("quint pickup").member("quint", "barrels") == 4
    assert spent(8, floating={"8": 1}).offers("quint pickup") == set()
    assert spent(11, docked={"8": 1}).offers("quint pickup") == set()


def test_each_card_leaves_the_deck_and_a_sign_left_alone_is_not_announced(island):
    scene = island(card=11).arrange(closed="N").next_round(10)
    assert len(scene["event_deck"]) == 14
    assert scene.heard("sign") == scene.heard("reshuffle") == []
