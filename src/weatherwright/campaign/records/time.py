"""What can be recorded of time passing, and of why it stopped."""

from msgspec import Struct

from weatherwright.campaign.records.firings import Firing
from weatherwright.campaign.records.journeys import JourneyRemark
from weatherwright.campaign.records.party import Fell
from weatherwright.campaign.records.values import Moved, Number, Stated, Tagged
from weatherwright.campaign.records.warnings import RanOut, RoundsOnly


class CampFailed(Tagged):
    """The party had to sleep with no camp, and the rules that forbade one."""

    reasons: list[str]


class Slowed(Tagged):
    """For some seconds of a day, the weather held the party to a share of its pace."""

    share: float
    seconds: int


class Delayed(Tagged):
    """A hazard cost the party some seconds of travel."""

    label: str
    seconds: int


Remark = Fell | RanOut | RoundsOnly | CampFailed | Slowed | Delayed | JourneyRemark


class Fared(Struct, frozen=True):
    """How a whole advance left some characters who fared alike: their net changes, and whether they are down."""

    names: list[str]
    everyone: bool
    moves: tuple[Moved, ...]
    status: str


class Headway(Struct, frozen=True):
    """How far a whole advance took the party on its journey, and toward what place, if any."""

    km: float
    to: str | None
    arrived: bool
    afloat: bool = False


class TimePassed(Tagged):
    """The clock moved, while the party did as the GM said."""

    seconds: int
    activity: str | None  # in the pack's words; None is the routine
    unsheltered: bool  # the routine was followed with no shelter
    facts: list[Stated]
    fared: list[Fared]
    headway: Headway | None = None


class TimeStood(Tagged):
    """An advance that got nowhere, though it may have made the rolls that were due."""

    rolled: bool
    fared: list[Fared]


class Toll(Struct, frozen=True):
    """All that one hazard did to someone in a day. With no moves, they withstood it."""

    label: str
    moves: tuple[Moved, ...]
    damage_type: str
    recovery: bool
    assumed: bool = False  # it stands for healing that the game does in ways we do not follow


class Harm(Struct, frozen=True):
    """Characters who fared alike in a day, and how."""

    names: list[str]
    everyone: bool
    tolls: tuple[Toll, ...]


class DaysPassed(Tagged):
    """One day of an advance, or a run of days on each of which the same harms and remarks came."""

    first_day: int
    last_day: int
    temperatures_c: tuple[float, float] | None  # the lowest and the highest
    levels: list[str] | None  # the worst, in the game's words; None if no time passed
    travelled_s: int
    harms: list[Harm]
    remarks: list[Remark]
    has_party: bool
    distance_km: float | None = None  # on a journey: how far they went each day
    afloat: bool = False  # that distance is a vessel's run
    sea_wind_kph: float | None = None  # the strongest that they met at sea


class CountTotals(Tagged):
    """Distance and supplies, as an advance left them."""

    counts: list[Stated]


class TotalUsed(Tagged):
    """What was done with a total that a player gave. It was not needed if it `counted` as None."""

    who: str
    label: str
    second: int
    given: Number
    counted: Number | None
    target: Number | None


class EventSetOff(Tagged):
    """The GM set off one of the pack's events."""

    event: str
    label: str = ""  # of its first hazard


class Struck(Tagged):
    """What an event did to someone."""

    firing: Firing


class NothingCame(Tagged):
    """An event did nothing. If it did not even apply, `rule` says when it does."""

    rule: str | None


TimeEvent = TimePassed | TimeStood | DaysPassed | CountTotals | TotalUsed | EventSetOff | Struck | NothingCame


class RollRequest(Struct, frozen=True):
    """A roll for a player to make, one figure of it, or a choice. Their answer is filed under `key`."""

    key: str
    who: str
    label: str
    second: int
    roll: str
    target: Number | None
    least: Number  # the lowest total of the roll as it was asked
    most: Number | None = None  # and the highest
    under: bool = False  # the roll must stay at or under the target
    prompt: str = ""  # the pack's own words for it
    part: str = ""  # what is asked for, if not the total: "natural", "choice", or the name of some dice
    question: str = ""  # the same in words
    options: list[str] = []  # the answers to choose among, if it takes no number

    @property
    def words(self) -> str:
        """As halts and errors both put it: "Scout rolls d20 +2, needing 10"."""
        opening = f"{self.who} rolls {self.roll}" if self.roll else self.who
        if self.target is not None and not self.prompt:
            is_named_dice = self.part and not self.question  # which are only a part of what must meet the target
            aim = "toward a total of" if is_named_dice else "needing"
            opening += f", {aim} {self.target:g}{' or under' if self.under else ''}"
        rest = "; ".join(filter(None, [self.prompt.removesuffix("."), self.question]))
        return f"{opening}: {rest}" if rest else opening


class DeathRisk(Struct, frozen=True):
    """The chance that the next roll kills someone, and the labels of the hazards that would."""

    who: str
    chance: float
    causes: list[str]


class Interruption(Struct, frozen=True):
    """Why an advance stopped short, and how much of it is left."""

    left_s: int
    fallen: list[Fell] = []
    risks: list[DeathRisk] = []
    asks: list[RollRequest] = []
    doing: str | None = None  # the plan that it was following; None is the routine's
    shelter: str | None = None
    activity: str | None = None  # the same in the pack's words
    stuck: bool = False  # as things stand the party would never arrive, so `left_s` is only how long it would try
