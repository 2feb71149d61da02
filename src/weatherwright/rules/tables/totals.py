"""What an amount with dice in it can come to."""

from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice, product

from weatherwright.errors import WeatherwrightError
from weatherwright.expressions import THROW, Term, Throw, Value, every_way
from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.parts.env import Env

_MOST_WAYS = 5_000
_MOST_SETTINGS = 100


@lru_cache(maxsize=256)
def possible_totals(amount: Term) -> frozenset[float] | None:
    """Every value that it can have. None if that depends on some fact, or its dice fall in too many ways to try."""
    if amount.reads - {THROW}:
        return None
    try:
        return frozenset(total for _, total in every_way(lambda throw: amount.run({THROW: throw}), most=_MOST_WAYS))
    except WeatherwrightError:
        return None


def modified_totals(roll: Term, pack: Pack) -> frozenset[float]:
    """Values that a roll can have, as each fact that takes words or a yes or no varies. Numbers keep their defaults."""
    varied: dict[str, tuple[Value, ...]] = {}
    for name in sorted(roll.reads - {"shelter"}):
        fact = pack.inputs.get(name.removeprefix("previous."))
        if fact:
            varied[name] = (fact.default,) if fact.is_number else fact.choices or (False, True)

    def total(env: Env, throw: Throw) -> float:
        env[THROW] = throw
        return float(roll.run(env))

    totals: set[float] = set()
    with suppress(WeatherwrightError):  # a fact has no default, or the dice fall in too many ways
        for values in islice(product(*varied.values()), _MOST_SETTINGS):
            env = pack.env({name: value for name, value in zip(varied, values, strict=True) if value is not None})
            totals.update(found for _, found in every_way(partial(total, env), most=_MOST_WAYS))
    return frozenset(totals)
