"""The ways in which one firing of a hazard can go, with changes to the vector's track gathered into weights."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from weatherwright.rules.compile.harm.tracks import overflows_of
from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.odds.layout import Layout
from weatherwright.rules.odds.vectors import Spread, from_lowest
from weatherwright.rules.parts.checks import Change
from weatherwright.rules.parts.env import Env
from weatherwright.rules.parts.hazards import Hazard, Save
from weatherwright.rules.parts.rolls import Rolls
from weatherwright.rules.run.situation import Situation
from weatherwright.rules.run.standing import NEVER
from weatherwright.rules.run.state import State
from weatherwright.rules.run.track_sums import whole

_MOST_SAVES = 4_000


class FiringWay(Struct, frozen=True):
    """Results that differ only in the vector's track: they add (or set) `lowest` + i with chance `weights[i]`."""

    changes: tuple[Change, ...]  # to the other tracks
    weights: Spread
    lowest: int = 0
    sets: bool = False
    ceiling: int = NEVER  # what the track is lowered to, if it is higher


class _Firing(Struct, frozen=True):
    """All the ways in which a hazard can fire, and the tracks that any of them raises."""

    ways: list[FiringWay]
    threatened: frozenset[str]


@lru_cache(maxsize=8)
def known_saves(pack: Pack) -> dict[Save, _Firing]:
    """The saves worked out so far. A party makes the same ones in each hour's weather, and for each departure."""
    return {}


class Firings:
    """Works out, and remembers, the ways in which hazards can fire. `step` is called as it works, and may give up."""

    def __init__(self, pack: Pack, layout: Layout, step: Callable[[], None]) -> None:
        self.threatened: frozenset[str] = frozenset()  # the tracks that any of them so far could raise
        self._tracks = pack.tracks
        self._vector_name = layout.vector_track.name if layout.vector_track else None
        self._changing_reads = layout.changing_reads
        self._step = step
        self._ways: dict[tuple[object, ...], list[FiringWay]] = {}
        self._saves = known_saves(pack)
        self._rolls: dict[tuple[object, ...], Rolls] = {}

    def ways(self, situation: Situation, state: State, hazard: Hazard) -> list[FiringWay]:
        """Every way in which a hazard can fire in a state. States that it cannot tell apart share them."""
        env = situation.env(state, hazard)
        key = (situation, hazard.index, *map(env.__getitem__, self._changing_reads[hazard.index]))
        ways = self._ways.get(key)
        if ways is None:
            firing = self._firing(situation, hazard, env)
            self.threatened |= firing.threatened
            ways = self._ways[key] = firing.ways
        return ways

    def _firing(self, situation: Situation, hazard: Hazard, env: Env) -> _Firing:
        save = hazard.save_in(env)
        if save and (known := self._saves.get(save)):
            return known
        rolls = None if hazard.is_save else self._rolls_of(situation, hazard, env)
        chances = hazard.chances(env, rolls, self._step)
        firing = _Firing(self._gathered(hazard, chances), self._threatened(hazard, chances))
        if save:
            if len(self._saves) >= _MOST_SAVES:
                self._saves.clear()
            self._saves[save] = firing
        return firing

    def _rolls_of(self, situation: Situation, hazard: Hazard, env: Env) -> Rolls:
        """Within a situation, dice fall alike for as long as the tracks, gains and `times` that they read are alike."""
        key = (situation, hazard.index, *[env[name] for name in hazard.dice_depend_on])
        if key not in self._rolls:
            self._rolls[key] = hazard.rolls(env, self._step)
        return self._rolls[key]

    def _threatened(self, hazard: Hazard, chances: dict[tuple[Change, ...], float]) -> frozenset[str]:
        if hazard.recovery:
            return frozenset()
        raised = {name for changes in chances for name, _, amount in changes if amount > 0 and name in self._tracks}
        return frozenset(raised).union(*(overflows_of(name, self._tracks) for name in raised))

    def _gathered(self, hazard: Hazard, chances: dict[tuple[Change, ...], float]) -> list[FiringWay]:
        """Leaves out what is done to no track, and joins the results that differ only in the vector's."""
        if hazard.changes_only_tracks and self._vector_name not in hazard.reaches:
            return [FiringWay(changes, chance) for changes, chance in chances.items()]
        groups: dict[tuple[tuple[Change, ...], bool, int], dict[int, float]] = {}
        for changes, chance in chances.items():
            sets = False
            amount = 0
            ceiling = NEVER
            others: tuple[Change, ...] = ()
            for change in changes:
                if change.name not in self._tracks:
                    continue
                if change.name != self._vector_name:
                    others += (change,)
                elif change.how == "lower":
                    ceiling = max(whole(change.amount), 0)
                elif change.how == "set":
                    sets = True
                    amount = whole(change.amount)
                else:
                    amount += whole(change.amount)
            amounts = groups.setdefault((others, sets, ceiling), {})
            amounts[amount] = amounts.get(amount, 0) + chance
        ways = []
        for (others, sets, ceiling), amounts in groups.items():
            lowest, weights = from_lowest(amounts)
            ways.append(FiringWay(others, weights, lowest, sets, ceiling))
        return ways
