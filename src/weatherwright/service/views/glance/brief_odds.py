"""The party's odds, in few enough words for a button."""

from collections.abc import Mapping
from typing import NamedTuple

from weatherwright.service.answers import OddsAnswer
from weatherwright.service.views.questions import by_peril
from weatherwright.text.odds import percent

_BUTTONS_LETTERS = 150  # about three lines


class BriefOdds(NamedTuple):
    """A line for each of those who may be harmed, the worst off first. `in_short` is empty if they all fit a button."""

    lines: list[str]
    in_short: str
    perilous: bool  # whether anyone may go down
    notes: list[str]


def brief_odds(answers: Mapping[str, OddsAnswer]) -> BriefOdds:
    """The short form tells of the worst off in full, and of the greatest chances among the rest."""
    groups = by_peril(answers)
    harmed = [group for group in groups if not group.odds.harmless]
    lines = [f"{group.who}: {group.odds.summary}" for group in harmed]
    in_short = ""
    if len(harmed) > 1 and len(". ".join(lines)) > _BUTTONS_LETTERS:
        worst = harmed[0].odds
        name = next(name for name, odds in answers.items() if odds is worst)
        others = {other: odds for other, odds in answers.items() if other != name and not odds.harmless}
        in_short = f"{name}: {worst.summary}. {_at_worst(others)}"
    notes = dict.fromkeys(note for group in groups for note in group.odds.notes)
    return BriefOdds(lines, in_short, any(group.odds.ever_down for group in harmed), list(notes))


def _at_worst(others: Mapping[str, OddsAnswer]) -> str:
    who, bound = (next(iter(others)), "") if len(others) == 1 else ("Others", "up to ")
    down, dead = max(odds.ever_down for odds in others.values()), max(odds.dead for odds in others.values())
    fates = ", ".join(f"{percent(chance)} {fate}" for fate, chance in (("down", down), ("dead", dead)) if chance)
    return f"{who}: {bound}{fates}" if fates else f"{who} may be harmed too"
