"""What the table is told, word for word."""


def test_the_meals_are_reported_in_an_order_that_hides_the_route(island):
    for start, route in ("W", "move 7; move S"), ("S", "move 7; move W"):
        table = island(start).arrange(shark_actions=4).play(f"eat; {route}; eat; end")
        report = table.last("shark_report")
        assert (list(report["ate"]), report["emptied"]) == (["S", "W"], [])
        assert report["text"].startswith("The shark ate 1 swimmer at S and 1 swimmer at W.")
