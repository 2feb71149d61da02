"""A hazard's roll: its named dice, its pools, and how well it went."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from operator import add
from typing import Literal, NamedTuple

from msgspec import Struct

from weatherwright.expressions import THROW, Context, Dice, PlainRoll, Term, Throw, every_way
from weatherwright.expressions.dice import chances, successes_and_ones, totals_and_chances
from weatherwright.expressions.functions import floor
from weatherwright.rules.parts.env import Env

# Dice that were thrown, as the names that a hazard reads them by: (("roll", 14), ("natural", 12), ...).
Shown = tuple[tuple[str, float], ...]
# What the players said that their dice showed, by the same names.
Called = Mapping[str, float]
Rolls = dict[Shown, float]  # each with its probability
NamedDice = tuple[tuple[str, Term], ...]

EXTREME = "#extreme"  # -1 if the roll's first dice showed their lowest, 1 if their highest, and else 0
PUSHED = "pushed"
DEGREES = ("critical-failure", "failure", "success", "critical-success")
_CRITICAL_FAILURE, _FAILURE, _SUCCESS, _CRITICAL_SUCCESS = range(len(DEGREES))


def throw_named(dice: NamedDice, env: Env, throw: Throw) -> None:
    """Throws some named dice, and notes in `env` what each came to."""
    env[THROW] = throw
    for name, term in dice:
        env[name] = term.run(env)


def followed_by(ways: Rolls, env: Env, work: Callable[[Env, Throw], Shown], step: Callable[[], None]) -> Rolls:
    """What some more dice can make of each of some ways. `step` is called as it goes, and may give up."""
    found: Rolls = {}

    def go_on(shown: Shown, throw: Throw) -> Shown:
        env.update(shown)
        return work(env, throw)

    for shown, share in ways.items():
        for chance, result in every_way(partial(go_on, shown)):
            found[result] = found.get(result, 0) + share * chance
            step()
    return found


class Pool(NamedTuple):
    """A handful of dice whose successes and ones are counted."""

    name: str
    number: Term
    sides: int
    succeeds_on: int
    keep_ones: bool  # ones stay on the table when the roll is pushed

    @property
    def successes(self) -> str:
        """The name under which its successes are read."""
        return f"{self.name}.successes"

    @property
    def ones(self) -> str:
        """The name under which its ones are read."""
        return f"{self.name}.ones"

    def dice(self, env: Env) -> Dice:
        """The dice that this character throws."""
        return Dice(max(floor(self.number.run(env)), 0), self.sides, "pool", self.succeeds_on).checked()

    def throw(self, env: Env, throw: Throw) -> None:
        """Throws it, and notes in `env` what it showed."""
        dice = self.dice(env)
        env[self.successes], env[self.ones] = successes_and_ones(throw(dice) if dice.number else 0)

    def push(self, env: Env, throw: Throw) -> None:
        """Throws again the dice that do not stay."""
        if not self.keep_ones:
            env[self.ones] = 0
        dice = self.dice(env)
        if left := dice.number - env[self.successes] - env[self.ones]:
            successes, ones = successes_and_ones(throw(dice._replace(number=left)))
            env[self.successes] += successes
            env[self.ones] += ones


class HazardRoll(Struct, frozen=True):
    """What is rolled. The `total` throws its own dice, or else is worked out from `named` dice and `pools`."""

    total: Term
    named: NamedDice
    pools: tuple[Pool, ...]
    push: Term | None  # when the pools are thrown again
    reads: frozenset[str]
    kept: tuple[str, ...]  # the names of its parts that the hazard goes on to read

    @property
    def has_parts(self) -> bool:
        """Whether the players say what each of its parts showed, rather than their total."""
        return bool(self.named or self.pools)

    @property
    def is_plain(self) -> bool:
        """Whether it is one handful of dice and a modifier."""
        return isinstance(self.total.run, PlainRoll) and not self.has_parts

    def throw(self, env: Env, throw: Throw) -> Shown:
        """Makes the roll. It writes in `env` as it goes."""
        if not self.has_parts:
            return self._throw_whole(env, throw)
        self._throw_parts(env, throw)
        for pool in self.pools:
            self._push(pool, env, throw)
        return self._from_parts(env)

    def ways(self, env: Env, step: Callable[[], None]) -> Rolls:
        """Each way in which it can fall. Pools are pushed one at a time, so that equal results are merged early."""
        if self.is_plain:
            dice, modifier = self.dice_and_modifier(env)
            return {self._shown(natural + modifier, natural, dice): chance for natural, chance in chances(dice)}
        if not self.push:
            return followed_by({(): 1.0}, env, self.throw, step)
        ways = followed_by({(): 1.0}, env, self._throw_parts, step)
        for pool in self.pools:
            ways = followed_by(ways, env, partial(self._push, pool), step)
        return followed_by(ways, env, lambda env, _: self._from_parts(env), step)

    def passes_and_fails(self, env: Env, under: bool) -> Rolls:
        """As `ways` for a plain roll, but one total stands for all on its side of the target, apart from naturals."""
        dice, modifier = self.dice_and_modifier(env)
        naturals, shares = totals_and_chances(dice)
        find = bisect_right if under else bisect_left
        cuts = {0, find(naturals, env["target"], key=partial(add, modifier)), len(naturals)}
        if EXTREME in self.kept:
            cuts |= {1, len(naturals) - 1}
        rolls = {}
        for start, end in pairwise(sorted(cuts)):
            rolls[self._shown(naturals[start] + modifier, naturals[start], dice)] = sum(shares[start:end])
        return rolls

    def dice_and_modifier(self, env: Env) -> tuple[Dice, float]:
        """The two parts of a plain roll."""
        assert isinstance(self.total.run, PlainRoll)
        return self.total.run.parts(env)

    def _throw_parts(self, env: Env, throw: Throw) -> Shown:
        throw_named(self.named, env, throw)
        for pool in self.pools:
            pool.throw(env, throw)
        if not self.push:
            return ()
        env["roll"] = self.total.run(env)
        env[PUSHED] = bool(self.push.run(env))
        return self._parts(env)

    def _push(self, pool: Pool, env: Env, throw: Throw) -> Shown:
        if not self.push:
            return ()
        if env[PUSHED]:
            pool.push(env, throw)
        return self._parts(env)

    def _parts(self, env: Env) -> Shown:
        """All that a roll which may be pushed shows so far."""
        names = [PUSHED, *dict(self.named), *(name for pool in self.pools for name in (pool.successes, pool.ones))]
        return tuple([(name, env[name]) for name in names])

    def as_called(self, env: Env, called: Called) -> Shown:
        """The roll as it was made at the table."""
        if not self.has_parts:
            return tuple(called.items())
        env.update(called)
        return self._from_parts(env)

    def _from_parts(self, env: Env) -> Shown:
        return (("roll", self.total.run(env)), *((name, env[name]) for name in self.kept))

    def _throw_whole(self, env: Env, throw: Throw) -> Shown:
        thrown: list[tuple[Dice, int]] = []

        def watched(dice: Dice) -> int:
            thrown.append((dice, throw(dice)))
            return thrown[-1][1]

        env[THROW] = watched
        total = self.total.run(env)
        first, natural = thrown[0] if thrown else (Dice(0, 1), 0)
        return self._shown(total, natural, first)

    def _shown(self, total: float, natural: int, first: Dice) -> Shown:
        """What a roll with no parts shows, if its `first` dice come to `natural`."""
        if EXTREME not in self.kept:
            return ("roll", total), ("natural", natural)
        return ("roll", total), ("natural", natural), (EXTREME, (natural == first.highest) - (natural == first.lowest))


class Degrees(NamedTuple):
    """How a roll and its target give a degree of success."""

    under: bool  # the lower the roll, the better
    critical_by: float | None  # the margin that makes a result critical
    naturals: Literal["shift", "decide"] | None  # what the dice's lowest and highest do

    def of(self, env: Context) -> int:
        """How well the roll in `env` went, as a place in `DEGREES`."""
        better = -1 if self.under else 1
        margin = (env["roll"] - env["target"]) * better
        degree = _SUCCESS if margin >= 0 else _FAILURE
        if self.critical_by and abs(margin) >= self.critical_by:
            degree = _CRITICAL_SUCCESS if margin > 0 else _CRITICAL_FAILURE
        luck: int = env[EXTREME] * better if self.naturals else 0
        if luck and self.naturals == "decide":
            return _CRITICAL_SUCCESS if luck > 0 else _CRITICAL_FAILURE
        return min(max(degree + luck, _CRITICAL_FAILURE), _CRITICAL_SUCCESS)
