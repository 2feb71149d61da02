"""How much of a day's march the party has made, and so how much longer it can go on."""

from fractions import Fraction
from math import ceil

from weatherwright.campaign.game import Game
from weatherwright.campaign.model import Marched
from weatherwright.rules import NEVER
from weatherwright.units import DAY


class DaysMarch:
    """The march since the party last woke. With no sleep to end it, its day is over after 24 hours."""

    def __init__(self, game: Game) -> None:
        clock = game.clock
        self._usual_s = game.pack.march_s
        self._limit_s = NEVER
        self._moved_s, self._strain_s, self._began = clock.marched or Marched(0, 0, game.now)
        self.reach(game.now)
        for count in game.pack.counts.values():
            if count.km and count.daily_limit:
                self._limit_s = count.daily_limit
                counted_s = clock.counted_today.get(count.name, 0)
                since = clock.counted_since.get(count.name, game.now)
                # It also counts any march that was no part of a journey, but stands still if nobody is with the party.
                if counted_s >= self._moved_s and game.now < since + DAY:
                    self._moved_s = counted_s
                    self._began = since

    def wake(self) -> None:
        """Begins a new day's march."""
        self._moved_s = self._strain_s = 0

    def reach(self, now: int) -> None:
        """Begins a new day's march if a day has gone by, or the party has yet to move."""
        if now >= self._began + DAY or not self._moved_s:
            self.wake()
            self._began = now

    def allowed_s(self, now: int) -> int:
        """For how much longer the game lets a party travel today."""
        return min(self._limit_s - self._moved_s, self._began + DAY - now)

    def sensible_s(self, tiring: Fraction) -> int:
        """For how much longer it can march with no more effort than a usual day's. Only a tiring road cuts it short."""
        if tiring == 1 and not self._strain_s:
            return NEVER
        return (self._usual_s - self._moved_s - self._strain_s) // tiring

    def add(self, seconds: int, tiring: Fraction) -> None:
        """Counts some seconds on the march."""
        self._moved_s += seconds
        if tiring != 1:
            self._strain_s += ceil(seconds * (tiring - 1))

    def stored(self) -> Marched | None:
        """The form in which it is saved."""
        return Marched(self._moved_s, self._strain_s, self._began) if self._moved_s else None
