"""Another wording for a description, or the GM's own."""

from typing import NamedTuple

from weatherwright.campaign.game import Game
from weatherwright.campaign.moments import parse_moment
from weatherwright.campaign.names import is_printable
from weatherwright.campaign.records import Record
from weatherwright.campaign.records.weather import Reworded
from weatherwright.campaign.storage.retellings import StoredRetelling, hour_told, level_digests, weather_digest
from weatherwright.campaign.whereabouts import party_stays
from weatherwright.errors import WeatherwrightError, blaming
from weatherwright.timeline import Stretch, Timeline
from weatherwright.timeline.narration import Retelling
from weatherwright.timeline.stays import stays_during, timeline_along
from weatherwright.units import DAY

MOST_LETTERS = 1_000


class Described(NamedTuple):
    """What a description is of: the weather of a day at a place, or of the present moment there."""

    timeline: Timeline
    place: str
    stretches: list[Stretch]
    of_day: bool

    @property
    def day(self) -> int:
        """The number of its day."""
        return self.stretches[0].start // DAY

    def is_subject_of(self, stored: StoredRetelling) -> bool:
        """Whether a retelling was made for this time and place, whatever the weather then was."""
        return stored.place == self.place and stored.hour == hour_told(self.stretches, self.of_day)


def described(game: Game, day: int | None, place: str | None) -> Described:
    """A day, or with none the present moment. With no place, a day is as the party has it, wherever they go."""
    where = game.place_named(place)
    timeline = game.timeline(where)
    if day is None:
        return Described(timeline, where.name, [timeline.at(game.now)], of_day=False)
    start = day * DAY
    name = where.name
    if not place:
        stays = party_stays(game)
        last = stays_during(stays, start, start + DAY)[-1]
        timeline = timeline_along(stays, last.timeline)
        name = last.place
    return Described(timeline, name, timeline.stretches(start, start + DAY), of_day=True)


def reword(game: Game, day: str | None = None, place: str | None = None, text: str | None = None) -> Record:
    """Gives the present moment, or a `day`, another wording or else the GM's own `text`.

    An empty `text` brings back the usual words. A moment's wording holds until the hour is out, and any holds only
    for as long as the weather that it describes is not changed.
    """
    with blaming("day"):
        subject = described(game, parse_moment(game, day, "day") // DAY if day else None, place)
    current = game.retellings.matching(subject.stretches, subject.of_day)
    wording = current.retelling.wording if current else 0
    retelling = Retelling(wording=wording + 1) if text is None else Retelling(_tidied(text))
    of_day = game.retellings.on(subject.day)
    kept = [one for one in of_day if one != current and not subject.is_subject_of(one)]
    if retelling != Retelling():
        hour = hour_told(subject.stretches, subject.of_day)
        weather = weather_digest(subject.stretches)
        kept.append(StoredRetelling(subject.place, hour, weather, retelling, level_digests(subject.stretches)))
    elif kept == of_day:
        raise WeatherwrightError("It has its usual words already. Give some words of your own.", "text")
    game.retellings.keep(subject.day, kept)
    elsewhere = subject.place if place and subject.place != game.here.name else None
    return Record(Reworded(subject.day if subject.of_day else None, elsewhere, retelling.text, retelling.wording))


def _tidied(text: str) -> str:
    words = " ".join(str(text).split())
    if len(words) > MOST_LETTERS:
        raise WeatherwrightError(f"That is {len(words):,} characters. Cut it to {MOST_LETTERS:,}.", "text")
    if not is_printable(words):
        raise WeatherwrightError("Some of those characters cannot be shown. Take them out.", "text")
    return words
