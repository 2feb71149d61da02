"""Ending the spells that cannot outlast the party's going indoors."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from weatherwright.campaign.castings import Casting, castings, cut_short
from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.aboard import present_vessel, stint_aboard
from weatherwright.campaign.model import Orders
from weatherwright.campaign.records.weather import SpellEnded
from weatherwright.campaign.simulation.routine import stint_at
from weatherwright.campaign.storage.pins import WIDE, PlacedPin
from weatherwright.rules import Facts


class _Cut(NamedTuple):
    """A casting that has been cut short at a second, and the one by which the weather is its own again."""

    casting: Casting
    second: int
    normal_by: int


@contextmanager
def ending_spells_indoors(game: Game, orders: Orders) -> Iterator[list[SpellEnded]]:
    """Lets an advance run with such spells cut short. Once it has run, the list tells of those that it did end.

    They are cut short beforehand, so that the advance meets the right weather, and put back if it stops too soon.
    """
    cut = _cut_short(game, orders.plan, orders.end)
    ended: list[SpellEnded] = []
    yield ended
    for casting, second, normal_by in cut:
        if game.now > second:
            ended.append(SpellEnded(casting.hold.label, normal_by, went_indoors=True))
        else:
            _put_back(game, casting, second)


@contextmanager
def foreseeing_spells_end(game: Game, plan: Facts, end: int) -> Iterator[None]:
    """Within the block, the coming weather is what an advance by this plan would meet."""
    cut = _cut_short(game, plan, end)
    try:
        yield
    finally:
        for casting, second, _ in cut:
            _put_back(game, casting, second)


def _cut_short(game: Game, plan: Facts, end: int) -> list[_Cut]:
    cut = []
    for casting in castings(game) if game.pack.spells else ():
        second = _going_indoors(game, plan, min(end, casting.hold.ends)) if _ends_indoors(game, casting) else None
        if second is not None:
            cut.append(_Cut(casting, second, cut_short(game, casting, second)))
    return cut


def _ends_indoors(game: Game, casting: Casting) -> bool:
    """One that was cast away from the party has a caster whose shelter is not known."""
    spell = game.pack.spells.get(casting.hold.spell)
    reach = casting.pins[-1].reach
    return bool(spell and spell.ends_indoors and reach and reach.follows)


def _going_indoors(game: Game, plan: Facts, before: int) -> int | None:
    """The first second at which a plan has the whole party indoors. Anyone who stays out may be the caster."""
    vessel = present_vessel(game)
    own_shelters = [one.facts_at(game.now).get("shelter") for one in game.present if one.is_with_the_party]
    second = game.now
    while second < before:
        stint = stint_aboard(game, vessel, plan, second) if vessel else stint_at(game, plan, second)
        shelters = [str(own or stint.shelter) for own in own_shelters] or [stint.shelter]
        if all(game.pack.shelter(shelter).encloses for shelter in shelters):
            return second
        second = stint.until
    return None


def _put_back(game: Game, casting: Casting, second: int) -> None:
    """Undoes the cutting short of a casting at a second that has not passed."""
    originals = {pin.id: pin for pin in casting.pins if pin.end > second}
    for pin in game.pins.during(WIDE, second, second + 1):
        if pin.id in originals:
            game.pins.remove(PlacedPin(WIDE, pin))
    for pin in originals.values():
        game.pins.put(PlacedPin(WIDE, pin))
