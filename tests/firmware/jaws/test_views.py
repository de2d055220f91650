"""The values in a view that no rule's test reads, but a screen or a bot does."""


def picked(view, *keys):
    return [view[key] for key in keys]


def test_the_shark_sees_its_meal_before_the_crew_do(island):
    scene = island("W").arrange(michael="W").play("eat")
    assert scene.secret("michael") == "W"
    scene.play("eat michael")
    beaches = {"N": 1, "S": 2, "E": 1}
    keys = "swimmers", "supply", "michael", "eaten"
    assert picked(scene.game.view("crew"), *keys) == [beaches | {"W": 2}, 9, "W", 0]
    assert picked(scene.game.view("shark"), *keys) == [beaches | {"W": 1}, 10, None, 3]


def test_the_shark_sees_its_turn_so_far(island):
    scene = island("1", "ben-gardners-boat").play("power out-of-sight; move 5; knock hooper")
    view = scene.game.view("shark")
    assert picked(view, "shark_at", "path", "knocked") == ["5", ["1", "5"], ["hooper"]]
    assert set(view["powers"]) == {"feeding-frenzy", "evasive-moves", "speed-burst"}


def test_what_a_card_adds_to_the_round_is_in_the_view(island):
    assert island(card="amity-island-in-the-news")["spare_action"] is True
    assert island(card="caught-the-wrong-shark").play("gather 5")["shark_actions"] == 4


def test_the_route_is_shown_as_plain_data_at_the_end(island):
    scene = island("3", swimmers_to_win=1).play("move W; eat; end")
    assert scene["route"] == [
        {"round": 0, "path": ["3"], "power": None, "ate": {}, "michael": None},
        {"round": 1, "path": ["3", "W"], "power": None, "ate": {"W": 1}, "michael": None},
    ]


def test_only_the_shark_sees_its_choice_before_it_surfaces(orca):
    scene = orca().arrange(hand=["maul-again"]).options("zone-1-evade-1")
    scene.play("surface A maul-again")
    assert picked(scene.game.view("shark"), "option", "ability") == ["A", "maul-again"]
    assert picked(scene.game.view("crew"), "option", "ability") == [None, None]


def test_the_view_follows_a_members_move_aim_and_attack(orca):
    scene = orca(quint="boat-2").options("zone-1-evade-1").play("surface A")
    keys = "moved", "weapon", "target", "caged"
    assert picked(scene["crew"]["quint"], *keys) == [False, None, None, False]
    scene.play("quint move boat-1; quint target machete water-1")
    assert picked(scene["crew"]["quint"], *keys) == [True, "machete", "water-1", False]
    assert picked(scene, "attack", "dice", "tranquilised") == [None, [], False]
    scene.play("brody pass; hooper pass; quint attack")
    assert scene["attack"] == {"attacker": "quint", "victim": "shark", "attack": "machete"}


def test_an_option_shows_its_card_and_all_its_figures(orca):
    figures = {"zone": 7, "evade": 1, "dice": 3, "shake_off": True}
    option = orca().options("zone-7-evade-1")["options"]["A"]
    assert option == {"card": "zone-7-evade-1", "place": "water-7", **figures}
