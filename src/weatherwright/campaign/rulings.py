"""Checks and odds for the real party in the real weather. They change nothing."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from weatherwright.campaign.actions.time import named_or_present, span_end
from weatherwright.campaign.battles.fight import meeting, situations_now
from weatherwright.campaign.battles.rounds import odds_of_rounds
from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.aboard import with_vessel
from weatherwright.campaign.model import Character, Place
from weatherwright.campaign.plans import parse_plan, revised_plan
from weatherwright.campaign.simulation.indoor_spells import foreseeing_spells_end
from weatherwright.campaign.simulation.legs import Schedule
from weatherwright.campaign.simulation.situations import naming_who_lacks, situation_now, unknown_limits
from weatherwright.campaign.simulation.strides import Leg
from weatherwright.errors import WeatherwrightError
from weatherwright.rules import Check, Env, Facts, Span, Stay, fresh_state, odds_over, parse_span
from weatherwright.timeline.laying.apply_levels import apply_levels
from weatherwright.units import DAY, HOUR
from weatherwright.words import lowered

if TYPE_CHECKING:
    from weatherwright.rules.odds import Odds

_LOOK_BACK_S = 3 * DAY


def check_envs(game: Game, check: Check, who: str | None, target: str | None, facts: Mapping[str, object]) -> list[Env]:
    """The facts for a check, in each present weather: in a battle, that of the square, or the worst toward a target."""
    given = game.pack.parse_facts(facts)
    character = game.character(who) if who else None
    place = game.place_of(character)
    known: Facts = {name: _hours_held(game, place, name) for name in check.reads & game.rules.levels.hours_of.keys()}
    for one in with_vessel(game, [character] if character else []):
        known |= one.tracks(game.pack)
    situations = situations_now(game, character, known | _with_qualifiers(game, place, given), target)
    return [game.pack.env(situation.given, situation.hour, situation.levels) for situation in situations]


def _hours_held(game: Game, place: Place, fact: str) -> float:
    """For how long the condition that a fact counts has held, up to now."""
    holds = game.rules.levels.hours_of[fact].run
    since = game.now
    for stretch in reversed(game.timeline(place).stretches(game.now - _LOOK_BACK_S, game.now)):
        if not holds(game.pack.env({}, stretch.hour, stretch.levels)):
            break
        since = stretch.start
    return (game.now - since) / HOUR


def _with_qualifiers(game: Game, place: Place, typed: Facts) -> Facts:
    """Typed weather with the yes or no that goes with it, as a pin would have it: in severe cold, it falls as snow."""
    rules = game.rules
    weather = {name: value for name, value in typed.items() if game.pack.is_weather(name)}
    facts = [game.pack.facts[name] for name in rules.levels.weather_facts]
    qualifiers = [fact.name for fact in facts if fact.goes_with in weather and isinstance(fact.default, bool)]
    if len(weather) < 2 or not qualifiers:
        return typed
    timeline = game.timeline(place)
    [stretch] = timeline.raw_stretches(game.now, game.now + 1)
    supposed = apply_levels(rules, stretch, weather, timeline.time_and_place.for_levels(game.now), set())
    levels = timeline.read(supposed).levels
    return {name: levels[name] for name in qualifiers} | typed


def party_odds(
    game: Game, span: str, who: Sequence[str], facts: Mapping[str, object], anyone: str
) -> dict[str, "Odds"]:
    """Each character's exact odds over the true coming weather. With no party, those of somebody called `anyone`."""
    unfinished = game.clock.unfinished
    if unfinished and not span:
        parsed = _rest_of(game, game.now + unfinished.halt.left_s)
        plan = revised_plan(game, facts)
    else:
        plan = parse_plan(game.pack, facts)
        parsed = _parse_span(game, span)
    named = named_or_present(game, who)
    characters = named or [Character(anyone, fresh_state(game.pack))]
    if not (who or parsed.event or parsed.rounds):
        characters = with_vessel(game, characters)
    tracks = {name: plan.pop(name) for name in game.pack.tracks if name in plan}
    end = game.now + parsed.seconds
    with foreseeing_spells_end(game, plan, end), naming_who_lacks(game.pack, game.present):
        schedule = Schedule(game, characters, plan, end)
        legs = [] if parsed.event or parsed.rounds else list(schedule.legs())
    answers = {}
    for index, character in enumerate(characters):
        with naming_who_lacks(game.pack, named):
            if parsed.event or parsed.rounds:
                answers[character.name] = _odds_of_a_moment(game, character, parsed, plan, tracks)
            else:
                answers[character.name] = _odds_over_legs(schedule, legs, index, tracks)
    return answers


def _rest_of(game: Game, end: int) -> Span:
    """What is left of an unfinished advance, which may be no more than the rolls that it held back."""
    return parse_span(game.pack, f"{end - game.now}s") if end > game.now else Span()


def _parse_span(game: Game, typed: str) -> Span:
    """What the pack knows as a span, or what only a campaign does: "until dusk", "1 month"."""
    try:
        return parse_span(game.pack, str(typed))
    except WeatherwrightError as error:
        try:
            end = span_end(game, typed)
        except WeatherwrightError as other:
            raise (other if typed.lower().startswith("until ") else error) from None
        return parse_span(game.pack, f"{end - game.now}s")


def _odds_of_a_moment(game: Game, character: Character, span: Span, plan: Facts, tracks: Facts) -> "Odds":
    """The odds of an event, or of some rounds."""
    situations = situations_now(game, character, {"doing": game.pack.usual.fight} | plan)
    state = situations[0].set_tracks(character.state, tracks)
    if game.battle and span.rounds:
        return odds_of_rounds(situations, state, span.rounds)
    situation = meeting(situations, state, game.pack.events.get(span.event, []))
    return odds_over(span, state, [Stay(situation, span.seconds)])


def _odds_over_legs(schedule: Schedule, legs: list[Leg], index: int, tracks: Facts) -> "Odds":
    """The odds for one of a schedule's characters, who starts with these `tracks` changed."""
    game, plan = schedule.game, schedule.plan
    character = schedule.characters[index]
    situation = situation_now(game, character, plan)
    state = situation.set_tracks(situation.expire(character.state, "round", "battle"), tracks)
    stays = [Stay(leg.situations[index], leg.end - leg.start, leg.situations[index].doing == leg.sleep) for leg in legs]
    if held := schedule.held_stride():
        situation = held.leg.situations[index]
        state = held.elapsed([situation.enter(state)] * len(schedule.characters))[index]
    odds = odds_over(Span(), state, [Stay(situation, 0), *stays] if held or not stays else stays)
    for track, fact in unknown_limits(game, character).items():
        if track in odds.threatened and fact not in plan:
            label = lowered(game.pack.facts[fact].label)
            odds.notes += (f"With no {label} given, the odds cannot tell whether anyone goes down.",)
    return odds
