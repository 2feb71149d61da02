"""Why an advance stopped short, in words."""

from msgspec import Struct

from weatherwright.campaign.records.time import DeathRisk, Interruption, RollRequest
from weatherwright.campaign.records.values import Number
from weatherwright.text.events.party import party_words
from weatherwright.text.wording import Wording
from weatherwright.units import show_duration
from weatherwright.words import listed, lowered

_SEVERAL_ROLLS = "Give each total as it is asked here. Any penalty that an earlier roll brings is taken off for you."


class Ask(Struct):
    """A roll for a player to make, one figure of it, or a choice."""

    key: str
    who: str
    label: str
    time: str
    roll: str
    target: Number | None
    least: Number  # the lowest total of the roll as it was asked
    words: str = ""  # all of it in a sentence, but for the label and the time
    under: bool = False  # the roll must stay at or under the target
    is_total: bool = True  # and not one figure of a roll, or a choice
    options: list[str] = []  # for a choice, the answers to pick from, by their numbers from 1

    @property
    def numbered_options(self) -> dict[int, str]:
        """Each option under the number that picks it."""
        return dict(enumerate(self.options, start=1))

    def __str__(self) -> str:
        return f"{self.words} ({self.label}, {self.time})"


class Halt(Struct):
    """Why an advance stopped short, and how much of it is `left`, if that is known and more than its last rolls."""

    says: list[str]
    left: str
    asks: list[Ask]
    risks: dict[str, float]  # each character's chance of dying of the next roll
    doing: str | None = None  # the plan that carrying on follows; None is the routine's
    shelter: str | None = None
    activity: str = "on the routine"  # the same in words
    advice: str = ""  # on giving the totals

    @property
    def title(self) -> str:
        """What is happening, as a heading."""
        if not self.asks:
            return "The party halts"
        return "The players choose" if all(ask.options for ask in self.asks) else "The players roll"


def worded_halt(interruption: Interruption, wording: Wording) -> Halt:
    """A halt, as the GM is told of it."""
    fallen = [party_words(fall, wording) for fall in interruption.fallen]
    totals = [ask for ask in interruption.asks if not ask.part]
    return Halt(
        says=[*fallen, *map(_risk_words, interruption.risks)],
        left=show_duration(interruption.left_s) if interruption.left_s and not interruption.stuck else "",
        asks=[_ask(request, wording) for request in interruption.asks],
        risks={risk.who: risk.chance for risk in interruption.risks},
        doing=interruption.doing,
        shelter=interruption.shelter,
        activity=interruption.activity or "on the routine",
        advice=_SEVERAL_ROLLS if len({ask.who for ask in totals}) < len(totals) else "",
    )


def _risk_words(risk: DeathRisk) -> str:
    percent = f"{risk.chance:.0%}" if risk.chance >= 0.01 else "under 1%"
    return f"{risk.who} could die of the next roll ({listed(map(lowered, risk.causes))}): the chance is {percent}."


def _ask(request: RollRequest, wording: Wording) -> Ask:
    return Ask(
        key=request.key,
        who=request.who,
        label=request.label,
        time=wording.time(request.second),
        roll=request.roll,
        target=request.target,
        least=request.least,
        words=wording.prose(request.words),
        under=request.under,
        is_total=not request.part,
        options=[wording.prose(option) for option in request.options],
    )
