"""Characters' situations as time passes. Each is made once, since it remembers all that it has worked out."""

from collections.abc import Sequence
from functools import lru_cache

from weatherwright.campaign.game import Game
from weatherwright.campaign.model import Character, Place
from weatherwright.campaign.plans import travels_in_camp
from weatherwright.campaign.simulation.routine import Stint
from weatherwright.campaign.simulation.situations import surroundings
from weatherwright.rules import KEPT_DAMAGE, RAW_SKY, TIME_FACTS, Facts, Pack, Situation
from weatherwright.sky import Climate
from weatherwright.timeline import Stretch
from weatherwright.units import MAX_NUMBER

_SITUATIONS_KEPT = 2_000


class SituationMaker:
    """Hours that have the same levels share a situation, unless it is `hourly`: an hour's own numbers can matter."""

    def __init__(self, game: Game, characters: Sequence[Character], plan: Facts) -> None:
        self._game = game
        self._made: dict[tuple[object, ...], Situation] = {}
        reads = _read_over_time(game.pack)
        # The traveller tells the speeds the hour, which would make every hour's situation a new one.
        speeds_read = game.pack.travel.reads - {"hour"} if game.clock.journey else frozenset()
        self._unread = TIME_FACTS - reads - speeds_read
        given = [plan, *(character.facts_at(game.now) for character in characters)]
        overrides_weather = any(game.pack.is_weather(name) for facts in given for name in facts)
        self.hourly = RAW_SKY in reads or "hour" in reads or overrides_weather

    def surroundings(self, place: Place, climate: Climate, second: int) -> Facts:
        """Those facts of a time and place that can matter."""
        facts = surroundings(self._game, place, second, climate)
        return {name: value for name, value in facts.items() if name not in self._unread}

    def situation(self, character: Character, stint: Stint, now: int, around: Facts, stretch: Stretch) -> Situation:
        """A character's situation, in some surroundings and weather."""
        game = self._game
        own = character.facts_at(now)
        given = around | own | stint.facts | _own_way(game.pack, own, stint)
        given[KEPT_DAMAGE] = character.entered_damage if game.setup.rest_mends else int(MAX_NUMBER)
        key = (*given.items(), *stretch.levels.items(), self.hourly and stretch.hour)
        situation = self._made.get(key)
        if situation is None:
            if len(self._made) == _SITUATIONS_KEPT:
                self._made.clear()
            situation = self._made[key] = Situation(game.pack, given, stretch.hour, stretch.levels)
        return situation


def _own_way(pack: Pack, own: Facts, stint: Stint) -> Facts:
    """A character's own activity and shelter, which hold whatever the party does. Nobody travels in camp."""
    way: Facts = {name: own[name] for name in ("doing", "shelter") if name in own}
    if way and travels_in_camp(pack, way.get("doing", stint.doing), way.get("shelter", stint.shelter)):
        way |= {"shelter": pack.usual.open_air} if "doing" in own else {"doing": pack.usual.idle}
    return way


@lru_cache(maxsize=8)
def _read_over_time(pack: Pack) -> frozenset[str]:
    """Every name that hazards, counts or the limits of tracks read."""
    terms = [term for count in pack.counts.values() for term in (count.when, count.rate)]
    return pack.harm_reads.union(*(term.reads for term in terms))
