"""A character in the present weather, outside any battle."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from weatherwright.campaign.game import Game
from weatherwright.campaign.mapped import local_facts
from weatherwright.campaign.model import Character, Place
from weatherwright.campaign.simulation.counting import counts_as_facts
from weatherwright.errors import WeatherwrightError
from weatherwright.rules import NEVER, Facts, Hazard, MissingFact, Pack, Situation, State, Track
from weatherwright.sky import Climate
from weatherwright.timeline.time_and_place import time_of_year
from weatherwright.units import DAY, HOUR
from weatherwright.words import listed, lowered


class RaisedTrack(NamedTuple):
    """A track that is above zero, with its ceiling and the value that kills, if it has them."""

    track: Track
    value: int
    most: int | None
    dead_at: int | None


def surroundings(game: Game, place: Place, second: int, climate: Climate | None = None) -> Facts:
    """The facts of a time and place. It is quicker if the place's `climate` is at hand."""
    climate = climate or game.sky(place).climate
    of_world = game.pack.reading.of_world
    facts = {
        **time_of_year(game.calendar, second // DAY, climate, game.rules, of_world),
        "hour": second % DAY // HOUR,
        "elevation_m": climate.elevation_m or 0,
        **counts_as_facts(game),
        **(local_facts(game.pack, place, climate) if "terrain" in of_world else place.facts),
    }
    return facts | {"weather_is_rolled": game.setup.rolled} if "weather_is_rolled" in of_world else facts


def situation_now(game: Game, character: Character | None, facts: Facts | None = None) -> Situation:
    """A character, or nobody in particular, in the present weather. `facts` override all else."""
    place = game.place_of(character)
    stretch = game.timeline(place).at(game.now)
    own = character.facts_at(game.now) if character else {}
    return Situation(game.pack, surroundings(game, place, game.now) | own | (facts or {}), stretch.hour, stretch.levels)


def known_facts(situation: Situation, state: State) -> Facts:
    """A character's facts as the rules would find them, with their usual gear filled in."""
    env = situation.standing(state).env
    facts: Facts = {}
    for fact in situation.pack.character_facts:
        try:
            facts[fact.name] = env[fact.name]
        except WeatherwrightError:
            continue
    return facts


def raised_tracks(situation: Situation, state: State) -> list[RaisedTrack]:
    """What ails a character."""
    tracks = zip(situation.pack.tracks.values(), state.tracks, situation.standing(state).limits, strict=True)
    return [
        RaisedTrack(track, value, _if_ever(limits.most), _if_ever(limits.dead_at))
        for track, value, limits in tracks
        if value
    ]


def _if_ever(limit: int) -> int | None:
    return limit if limit < NEVER else None


def missing_facts(pack: Pack, character: Character) -> list[str]:
    """What the weather's hazards or a track's limit may ask about a character, and has no value and no default."""
    wanted = [fact for fact in pack.character_facts if fact.default is None and not fact.has_usual]
    missing = [fact.name for fact in wanted if fact.name in pack.harm_reads and fact.name not in character.facts]
    if not missing:
        return []
    reads = [term.reads for track in pack.tracks.values() for term in track.limits if term]
    reads += [hazard.reads for hazard in pack.hazards.values() if not _waits_for_the_gm(pack, hazard, character)]
    return [name for name in missing if any(name in some for some in reads)]


def _waits_for_the_gm(pack: Pack, hazard: Hazard, character: Character) -> bool:
    """Whether a hazard cannot apply until the GM says more of a character, such as that they are in the water."""
    for name in hazard.when.reads:
        fact = pack.facts.get(name)
        if fact is None or fact.about not in ("character", "action") or name in ("doing", "shelter"):
            return False
    try:
        return not hazard.when.run(pack.env(character.facts))
    except MissingFact:
        return False


def unknown_limits(game: Game, character: Character) -> dict[str, str]:
    """For each track that could put a character down, the fact that it would take to tell when, if they lack it."""
    missing = [name for name in missing_facts(game.pack, character) if name not in character.facts_at(game.now)]
    unknown: dict[str, str] = {}
    for track in game.pack.tracks.values():
        for limit in (track.limits.down_at, track.limits.dead_at):
            for name in missing:
                if limit and name in limit.reads:
                    unknown[track.name] = name
    return unknown


@contextmanager
def naming_who_lacks(pack: Pack, characters: Sequence[Character]) -> Iterator[None]:
    """Within the block, the error for a missing fact names those characters who lack it."""
    try:
        yield
    except MissingFact as missing:
        fact = missing.field or ""
        names = [character.name for character in characters if fact not in character.facts]
        if not names or pack.inputs[fact].about != "character":
            raise
        raise lacking(pack, names, fact) from None


def lacking(pack: Pack, names: list[str], fact: str) -> WeatherwrightError:
    """The error for characters who lack a fact that a rule needs."""
    first = f'"{names[0]}"' if " " in names[0] else names[0]
    return WeatherwrightError(
        f"The rules need {fact} for {', '.join(names)}. Give it first: party set {first} {fact}=...",
        fact,
        on_screen=f"The rules need the {lowered(pack.inputs[fact].label)} of {listed(names)}. "
        "Fill that in under Edit, on the Party page.",
    )
