"""What the GM is warned of."""

from weatherwright.campaign.records.values import Tagged
from weatherwright.rules import RoundCost


class Danger(Tagged):
    """Weather that could put someone down."""

    place: str | None  # None is where the party is
    start: int | None  # None is some time within a month
    weather: list[str]  # the game's levels, in its words
    at_risk: list[str]  # those whom it can harm as they are dressed
    present: int  # how many characters are there
    in_camp: bool = False  # a camp would spare none of them


class CycloneAhead(Tagged):
    """A tropical cyclone is blowing, or will be within days."""

    place: str | None  # None is where the party is
    start: int
    wind_kph: float  # at its strongest
    at_sea: bool = False


class DustAhead(Tagged):
    """A dust storm is blowing, or soon will be."""

    place: str | None  # None is where the party is
    start: int
    sight_m: float  # at its worst


class GlazeAhead(Tagged):
    """Freezing rain is glazing the ground, or soon will be."""

    place: str | None  # None is where the party is
    start: int
    ice_mm: float  # at its thickest


class NoCamp(Tagged):
    """The rules allow no camp tonight."""

    reasons: list[str]


class RoundsOnly(Tagged):
    """A hazard is in force that runs only in battle."""

    cost: RoundCost


class RanOut(Tagged):
    """A supply is used up, in the pack's words."""

    says: str


Caution = Danger | CycloneAhead | DustAhead | GlazeAhead | NoCamp | RoundsOnly | RanOut
