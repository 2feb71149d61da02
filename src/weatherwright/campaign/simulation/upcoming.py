"""What is coming, without rolling any dice: the next hazards for each character."""

from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from weatherwright.campaign.game import Game
from weatherwright.campaign.model import Character
from weatherwright.campaign.records.values import Moved, moved
from weatherwright.campaign.simulation.firing import total_of
from weatherwright.campaign.simulation.legs import Schedule
from weatherwright.campaign.simulation.strides import Stride
from weatherwright.expressions import THROW, KeyedDice
from weatherwright.rules import Hazard, Pack, Situation, State, sorted_hazards
from weatherwright.units import HOUR

_LOOK_AHEAD_S = 12 * HOUR
_MOST_STRIDES = 300
_MOST_FOR_EACH = 3


class Due(NamedTuple):
    """A hazard that will fall due on a character, with their state before and after it."""

    second: int
    character: Character
    hazard: Hazard
    situation: Situation
    state: State
    after: State


class Upcoming(NamedTuple):
    """A hazard that the routine will bring. `moves` is what it does, or None if that is up to the dice."""

    second: int
    hazard: Hazard
    moves: list[Moved] | None
    secret: bool


def falling_due(schedule: Schedule, states: list[State]) -> Iterator[Due]:
    """The next hazards ahead, supposing that what is certain happens and that no dice do any harm."""
    for _, dues in islice(_harmless_strides(schedule, states, ()), _MOST_STRIDES):
        yield from dues


def supposed_strides(schedule: Schedule) -> Iterator[tuple[Stride, list[Due]]]:
    """Each stride with what falls due in it, if no dice do any harm. A run of rolls is told once, at its end."""
    states = [character.state for character in schedule.characters]
    return _harmless_strides(schedule, states, sorted_hazards(schedule.game.pack).left_to_dice)


def _harmless_strides(
    schedule: Schedule, states: list[State], passing_over: Container[int]
) -> Iterator[tuple[Stride, list[Due]]]:
    """It moves `states` as it goes."""
    for stride in schedule.strides(states, passing_over=passing_over):
        dues = []
        delays_s: dict[str, int] = {}  # by the hazard
        for index, (situation, later) in enumerate(zip(stride.leg.situations, stride.elapsed(states), strict=True)):
            if len(later.due) > 1:
                later = replace(later, due=tuple(dict.fromkeys(later.due)))
            state, hazard = situation.next_due(later)
            while hazard:
                certain = THROW not in hazard.reads
                changes = hazard.resolve(situation.env(state, hazard), KeyedDice()).changes if certain else ()
                after = situation.fire(state, hazard, changes)
                if delay_s := total_of("delay", changes):
                    delays_s[hazard.name] = max(delay_s, delays_s.get(hazard.name, 0))
                dues.append(Due(stride.end, schedule.characters[index], hazard, situation, state, after))
                state, hazard = situation.next_due(after)
            states[index] = state
        schedule.delay_s += sum(delays_s.values())
        yield stride, dues


def supposed_end(schedule: Schedule) -> int:
    """The second at which a schedule ends, or its journey does, if no dice do any harm."""
    return max((stride.end for stride, _ in supposed_strides(schedule)), default=schedule.start)


def upcoming(game: Game, characters: Sequence[Character]) -> dict[str, list[Upcoming]]:
    """By name, the next few hazards that the routine will bring on some characters, each at its first coming."""
    found: dict[str, dict[str, Upcoming]] = {character.name: {} for character in characters}
    wanted = _MOST_FOR_EACH * len(characters)
    schedule = Schedule(game, characters, {}, game.now + _LOOK_AHEAD_S)
    for due in falling_due(schedule, [character.state for character in characters]):
        own = found[due.character.name]
        if due.hazard.name in own or len(own) == _MOST_FOR_EACH:
            continue
        moves = None if THROW in due.hazard.reads else _news(game.pack, due.character.state, due)
        if moves != []:
            own[due.hazard.name] = Upcoming(due.second, due.hazard, moves, is_secret(game.pack, due.hazard))
            wanted -= 1
        if not wanted:
            break
    return {name: list(own.values()) for name, own in found.items()}


def _news(pack: Pack, present: State, due: Due) -> list[Moved]:
    """What a hazard will do. Relief from what has not happened yet is no news."""
    values = zip(pack.tracks, present.tracks, due.state.tracks, due.after.tracks, strict=True)
    return moved(pack, {track: new - old for track, has, old, new in values if new > old or (has and new < old)})


def is_secret(pack: Pack, hazard: Hazard) -> bool:
    """Whether a hazard changes a track that players must not see."""
    return any(pack.tracks[change.name].secret for change in hazard.changes if change.name in pack.tracks)


def secret_hazard_labels(pack: Pack) -> set[str]:
    """The labels of the hazards that players must not hear of."""
    return {hazard.label for hazard in pack.hazards.values() if is_secret(pack, hazard)}
