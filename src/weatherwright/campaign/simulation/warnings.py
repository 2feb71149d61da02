"""What the GM should know before the party goes on."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from weatherwright.almanac.dangers import causes, is_dangerous, is_no_worse, perils
from weatherwright.almanac.storms import during
from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.aboard import present_vessel
from weatherwright.campaign.model import Character, Place
from weatherwright.campaign.records.warnings import (
    Caution,
    CycloneAhead,
    Danger,
    DustAhead,
    GlazeAhead,
    NoCamp,
    RanOut,
    RoundsOnly,
)
from weatherwright.campaign.simulation.indoor_spells import foreseeing_spells_end
from weatherwright.campaign.simulation.legs import Schedule
from weatherwright.campaign.simulation.routine import stint_at
from weatherwright.campaign.simulation.situations import known_facts, situation_now, surroundings
from weatherwright.errors import WeatherwrightError
from weatherwright.rules import RAW_SKY, Env, Facts, Hazard, Pack, Rules, Situation, round_costs
from weatherwright.thresholds import GLAZE_MM
from weatherwright.timeline import Stretch
from weatherwright.units import DAY, HOUR
from weatherwright.words import lowered

_SOON_S = 3 * DAY
_MONTH_H = 30 * 24


class _Threat(NamedTuple):
    """One weather that could put someone down: its levels, in words and as facts, and whom it can harm."""

    weather: list[str]
    levels: Facts
    at_risk: list[str]
    in_camp: set[str]  # those of them whom a camp would not spare


def warnings(game: Game, month: bool = True, place: Place | None = None) -> list[Caution]:
    """Danger in the next days, and with `month` the worst cold and heat to come. A `place` is warned of too."""
    places = {one.id: one for one in [game.here, *map(game.place_of, game.present), place or game.here]}
    ahead: list[Caution] = []
    for one in places.values():
        soon = weather_ahead(game, one, game.now + _SOON_S)
        ahead += [*_dangers_ahead(game, one, soon, month), *_storms_ahead(game, one, soon)]
    return [*ahead, *_no_camp(game), *_rounds_only(game), *_run_out(game)]


def _rounds_only(game: Game) -> Iterable[RoundsOnly]:
    # Hail costs each character a different amount; one warning a hazard is enough.
    by_label: dict[str, RoundsOnly] = {}
    for character in game.present:
        for cost in round_costs(situation_now(game, character), character.state):
            by_label.setdefault(cost.label, RoundsOnly(cost))
    return by_label.values()


def _run_out(game: Game) -> list[RanOut]:
    counts = game.pack.counts.values() if game.party else ()
    return [RanOut(count.runs_out) for count in counts if count.runs_out and not game.count(count.name)]


def _storms_ahead(game: Game, place: Place, soon: list[Stretch]) -> Iterator[CycloneAhead | DustAhead | GlazeAhead]:
    """A cyclone, and the next day's dust storm, and freezing rain that leaves a glaze. They matter in any game."""
    name = None if place is game.here else place.name
    if cyclone := during("cyclone", soon):
        wind_kph = max(stretch.hour.wind_kph for stretch in cyclone)
        yield CycloneAhead(name, cyclone[0].start, wind_kph, soon[0].hour.at_sea)
    next_day = [stretch for stretch in soon if stretch.start < game.now + DAY]
    if dusty := during("dust storm", next_day):
        yield DustAhead(name, dusty[0].start, min(stretch.hour.visibility_m for stretch in dusty))
    freezing = during("freezing rain", next_day)
    ice_mm = max((stretch.hour.ice_mm for stretch in freezing), default=0)
    if ice_mm >= GLAZE_MM:
        yield GlazeAhead(name, freezing[0].start, ice_mm)


def _dangers_ahead(game: Game, place: Place, soon: list[Stretch], month: bool) -> Iterator[Danger]:
    """Each weather that could put someone down, at its first coming."""
    dangerous = [hazard for hazard in game.pack.hazards.values() if is_dangerous(game.rules, hazard)]
    if not dangerous:
        return
    reads = frozenset[str]().union(*(hazard.reads for hazard in dangerous))
    there = [one for one in game.present if game.place_of(one) is place]
    ahead = [*soon, *_extremes(game, place)] if month else soon
    told: list[_Threat] = []
    for stretch in _first_of_each_kind(game.rules, ahead, reads):
        is_soon = stretch.start < game.now + _SOON_S
        for threat in _threats(game, place, there, stretch):
            if not is_soon and any(is_no_worse(game.rules, threat.levels, earlier.levels) for earlier in told):
                continue
            if not any(_repeats(threat, earlier) for earlier in told) and not _is_told_in_parts(threat, told):
                told.append(threat)
                yield Danger(
                    place=None if place is game.here else place.name,
                    start=stretch.start if is_soon else None,
                    weather=threat.weather,
                    at_risk=threat.at_risk,
                    present=len(there),
                    in_camp=0 < len(threat.in_camp) == len(threat.at_risk),
                )


def weather_ahead(game: Game, place: Place, end: int) -> list[Stretch]:
    """The weather at a place from now until a second; for a party on a journey, wherever it will be."""
    with foreseeing_spells_end(game, {}, end):
        if place is game.here and game.clock.journey:
            schedule = Schedule(game, [], {}, end)
            with suppress(WeatherwrightError):  # a fact is missing, and travelling will ask for it
                deque(schedule.legs(), maxlen=0)
                return schedule.feeds[None].stretches
        return game.timeline(place).stretches(game.now, end)


def _repeats(threat: _Threat, earlier: _Threat) -> bool:
    """After one warning of cold, the same cold is no news, and nor is another that gear keeps off."""
    return threat.weather == earlier.weather or (not threat.at_risk and threat.levels.keys() == earlier.levels.keys())


def _is_told_in_parts(threat: _Threat, told: list[_Threat]) -> bool:
    """Whether each of its levels has had a warning, for all whom it can harm."""
    covering = [earlier for earlier in told if set(threat.at_risk) <= set(earlier.at_risk)]
    return bool(threat.weather) and set(threat.weather) <= {level for one in covering for level in one.weather}


def _first_of_each_kind(rules: Rules, stretches: Iterable[Stretch], reads: frozenset[str]) -> Iterable[Stretch]:
    """Stretches are of one kind if they agree in all that the dangers read."""
    first: dict[tuple[object, ...], Stretch] = {}
    for stretch in stretches:
        weather = rules.levels.ruled_on(stretch.levels, stretch.hour, stretch.unknown)
        first.setdefault(tuple(level for name, level in weather.items() if name in reads), stretch)
    return first.values()


def _extremes(game: Game, place: Place) -> list[Stretch]:
    """The coldest and hottest hours that the climate has in store, beyond the next few days."""
    timeline = game.timeline(place)
    if timeline.rolled:
        return []
    first = (game.now + _SOON_S) // HOUR + 1
    degrees = timeline.source.hours(first, _MONTH_H).temperature_c
    hours = [first + int(hour) for hour in (degrees.argmin(), degrees.argmax())]
    return [timeline.read(timeline.source.stretches(hour, 1)[0]) for hour in hours]


def _threats(game: Game, place: Place, there: list[Character], stretch: Stretch) -> Iterable[_Threat]:
    """What in one stretch of weather could put someone down: anyone unprepared, or those who are there."""
    rules = game.rules
    around = surroundings(game, place, stretch.start)
    ruled_on = rules.levels.ruled_on(stretch.levels, stretch.hour, stretch.unknown)
    notable = rules.levels.notable(stretch.levels)
    quiet: Facts = {name: level for name, level in stretch.levels.items() if name not in notable}
    threats: dict[tuple[str, ...], _Threat] = {}

    def threat_of(hazard: str) -> _Threat:
        levels = causes(rules, hazard, stretch.levels)
        weather = rules.levels.show(quiet | levels)
        if not weather and RAW_SKY in game.pack.hazards[hazard].reads:
            weather = [lowered(game.pack.hazards[hazard].label)]
            levels = {hazard: True}
        return threats.setdefault(tuple(weather), _Threat(weather, levels, [], set()))

    for notice in perils(rules, ruled_on):
        threat_of(notice.key)
    for character in there:
        situation = Situation(game.pack, around | character.facts_at(stretch.start), stretch.hour, stretch.levels)
        for notice in rules.in_force(ruled_on, known_facts(situation, character.state)):
            if notice.hazard and is_dangerous(rules, game.pack.hazards[notice.key]):
                threat = threat_of(notice.key)
                if character.name not in threat.at_risk:
                    threat.at_risk.append(character.name)
                if _applies_in_camp(situation, character, game.pack.hazards[notice.key]):
                    threat.in_camp.add(character.name)
    return threats.values()


def _applies_in_camp(outside: Situation, character: Character, hazard: Hazard) -> bool:
    pack = outside.pack
    camped = outside.given | {"doing": pack.usual.idle, "shelter": pack.usual.camp}
    try:
        return Situation(pack, camped, outside.hour, outside.levels).applies(character.state, hazard)
    except WeatherwrightError:  # a fact is missing, and an advance will ask for it
        return False


def _no_camp(game: Game) -> list[NoCamp]:
    second = _bedtime_in_camp(game) if game.pack.usual.camp in game.pack.checks else None
    if second is None or present_vessel(game):
        return []
    stretch = game.timeline().at(second)
    facts = surroundings(game, game.here, second) | stint_at(game, {}, second).facts
    reasons = reasons_against_camp(game.pack, game.pack.env(facts, stretch.hour, stretch.levels))
    return [NoCamp(reasons)] if reasons else []


def reasons_against_camp(pack: Pack, env: Env) -> list[str]:
    """The rules that forbid a camp, if any do. A pack's check named after the usual camp decides."""
    check = pack.checks.get(pack.usual.camp)
    if check is None:
        return []
    try:
        ruling = check.rule([env])
    except WeatherwrightError:
        return []
    return [reason.rule.says for reason in ruling.reasons] if ruling.values["outcome"] == "impossible" else []


def _bedtime_in_camp(game: Game) -> int | None:
    """The first second of the next day at which the routine has the party asleep in camp."""
    usual = game.pack.usual
    second = game.now
    while second < game.now + DAY:
        stint = stint_at(game, {}, second)
        if stint.shelter == usual.camp and stint.doing == usual.sleep:
            return second
        second = stint.until
    return None
