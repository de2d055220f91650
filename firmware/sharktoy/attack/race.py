"""Where the fish should be, by the count of calls and chomps."""

from collections.abc import Iterable, Mapping

SECOND_CHANCE_LEAD = 2  # One clear space between the shark and a fish that the count had wrong.


class Race:
    def __init__(
        self, fish: Iterable[str], lead: int, lap: int, head_start: Mapping[str, int]
    ) -> None:
        self.start = lead
        self.tail = max(lap - 1, lead)
        """The longest lead: a fish there is right behind the shark, and cannot move."""
        self.leads = {each: min(lead + head_start.get(each, 0), self.tail) for each in fish}
        """For each swimming fish, the chomps that would cover it if it stayed put."""
        self.eaten: list[str] = []

    @property
    def decided(self) -> bool:
        return len(self.leads) < 2

    @property
    def winner(self) -> str | None:
        """Of a decided race. None if the last fish went together."""
        return next(iter(self.leads), None)

    @property
    def in_danger(self) -> list[str]:
        return [fish for fish, lead in self.leads.items() if lead == 1]

    def move(self, colours: Iterable[str]) -> None:
        """Each called fish swims one space, so a double swims two."""
        for colour in colours:
            if colour in self.leads:
                self.leads[colour] = min(self.leads[colour] + 1, self.tail)

    def chomp(self) -> list[str]:
        """The shark takes one step. Return the fish that it covers."""
        meal = self.in_danger
        self.leads = {fish: lead - 1 for fish, lead in self.leads.items() if lead > 1}
        self.eaten += meal
        return meal

    def ranking(self) -> list[str]:
        """All the fish, the likeliest winner first."""
        return [*sorted(self.leads, key=self.leads.__getitem__, reverse=True), *self.eaten[::-1]]

    def give_second_chance(self) -> None:
        """The children see two fish swimming, whatever the count says."""
        for fish in self.ranking()[:2]:
            self.leads[fish] = max(self.leads.get(fish, 0), SECOND_CHANCE_LEAD)
        self.eaten = [fish for fish in self.eaten if fish not in self.leads]
