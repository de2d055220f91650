"""Two games that differ only in the shark's secrets must send the crew the same bytes."""

import asyncio
import itertools
import json
import re
from random import Random

from sharktoy.jaws import Game
from sharktoy_table.web import live_game, record


def sent_to_the_crew(server, monkeypatch, play, acts="both"):
    """Every byte on the crew's socket, from its first, except the time of day."""
    # The crew's own link is the same in each game. Every other secret is random.
    seat_secrets = iter([record.new_secret(), "the-same-secret-for-the-crew"])
    monkeypatch.setattr(live_game, "new_secret", seat_secrets.__next__)
    _, shark, crew = server.game(acts=acts)

    def turn(wire, *moves):
        for move in moves:
            if move == "undo":
                assert wire.ask("undo")["type"] == "seat"
            else:
                wire.play(move)
        shark.settle()
        crew.settle()

    play(turn, shark, crew)
    return re.sub(rb"Date: [^\r]*", b"", crew.received)


def on_the_island(*turns):
    def play(turn, shark, crew):
        for moves in turns:
            turn(shark, *moves[:-1])
            # Even a refusal must be the same, whatever the shark has done so far.
            for probe in ("move 2", "eat", "end", "quint move 4"):
                assert crew.ask("move", move=probe)["code"] == "move"
            assert crew.ask("undo")["code"] == crew.ask("suggest")["code"] == "move"
            turn(shark, moves[-1])
            while crew.screen["moves"]:
                turn(crew, crew.screen["moves"][-1]["text"])

    return play


def test_the_start_route_power_and_number_of_actions_stay_secret(serve, monkeypatch):
    idle = on_the_island(["start 1"], ["power out-of-sight", "end"], ["end"], ["end"])
    busy = on_the_island(
        ["start 4"],
        ["power speed-burst", "burst 2", "move 1", "move 3", "move 4", "move 2", "end"],
        ["move 1", "undo", "move E", "move 6", "end"],
        ["move N", "end"],
    )
    first = sent_to_the_crew(serve("idle"), monkeypatch, idle)
    assert first.count(b"shark_report") == 3
    assert first == sent_to_the_crew(serve("busy"), monkeypatch, busy)


def test_what_the_rules_do_tell_the_crew_shows_in_the_bytes(serve, monkeypatch):
    quiet = on_the_island(["start 1"], ["end"])
    loud = on_the_island(["start 1"], ["power out-of-sight", "end"])
    first = sent_to_the_crew(serve("quiet"), monkeypatch, quiet)
    assert first != sent_to_the_crew(serve("loud"), monkeypatch, loud)


def test_the_hand_the_option_and_the_card_stay_secret_until_the_reveal(serve, monkeypatch):
    def on_the_boat(pick):
        def play(turn, shark, crew):
            while crew.screen["moves"]:
                turn(crew, crew.screen["moves"][0]["text"])
            hands.append(shark.screen["view"]["hand"])
            turn(shark, [move["text"] for move in shark.screen["moves"] if move["card"]][pick])
            assert crew.ask("suggest")["type"] == "suggestion"
            turn(crew, "brody pass", "quint pass")

        return play

    hands = []
    first = sent_to_the_crew(serve("one"), monkeypatch, on_the_boat(0), "orca")
    draw = Game._seeded_outcome

    def another_hand(game):
        secret = game.view("crew")["chance"]["secret"]
        return game.legal_actions()[-1] if secret else draw(game)

    monkeypatch.setattr(Game, "_seeded_outcome", another_hand)
    assert first == sent_to_the_crew(serve("other"), monkeypatch, on_the_boat(-1), "orca")
    assert hands[0] != hands[1]
    assert b"shark_chose" in first


def test_a_whole_game_sends_the_crew_their_own_view_and_nothing_in_secret_turns(server):
    _, shark, crew = server.game(acts="island")
    twin, random, secret_actions = Game(seed=1, acts="island"), Random(1), 0
    while twin.to_move:
        wire = shark if twin.to_move == "shark" else crew
        move = str(
            random.choice(
                [a for a in twin.legal_actions() if a.verb == "eat"] or twin.legal_actions()
            )
        )
        known, heard = twin.view("crew"), len(crew.received)
        wire.play(move)
        twin.apply(move)
        shark.settle()
        crew.settle()
        assert (crew.screen["view"], crew.events) == (twin.view("crew"), twin.events("crew"))
        if twin.view("crew") == known:
            secret_actions += 1
            assert json.loads(crew.received[heard + 2 :])["type"] == "refused"  # That of `settle`.
    assert secret_actions > 10
    assert crew.screen["view"]["route"]


def test_nobody_is_sent_another_link(server):
    host, shark, crew = server.game()
    assert len({host.secret, shark.secret, crew.secret}) == 3
    for one, other in itertools.permutations((host, shark, crew), 2):
        assert other.secret.encode() not in one.received
    for invitation in re.findall(rb"jaws#([\w-]+)", host.received):
        assert invitation not in crew.received + shark.received
        assert server.open(invitation.decode()).receive()["code"] == "link"


def test_the_host_is_sent_nothing_of_the_play(server):
    host, shark, _ = server.game()
    shark.play("start 1", "end")
    host.send({"type": "move", "move": "quint end", "stamp": ""})
    assert host.receive()["code"] == "message"
    assert b'"view"' not in host.received


def test_a_new_invitation_ends_the_old_link_and_everyone_is_told(server):
    host, shark, crew = server.game()
    host.send({"type": "invite", "role": "shark"})
    assert [shark.receive()["code"], shark.receive()["type"]] == ["link", "closed"]
    assert crew.receive()["people"][0]["invited_again"]
    link = host.receive()["people"][0]["invitation"]["link"]
    server.open(link.partition("#")[2]).play("start 1")
    assert server.open(shark.secret).receive()["code"] == "link"


def test_a_bot_shark_shows_the_crew_only_whole_turns(server, mocker):
    pause = mocker.patch.object(live_game, "asyncio", wraps=asyncio).sleep
    _, crew = server.game(shark="hard")
    crew.until(lambda screen: screen["view"]["step"] == "crew")
    assert (
        crew.received.count(b'"type": "seat"') <= 3
    )  # Before its start, after it, and its report.
    assert b"secret_" not in crew.received
    assert (server.folder / "game-1.json").read_text().count(". shark: ") > 2
    assert pause.call_count == 2  # Before `start` and `end`, and none for the actions between.
