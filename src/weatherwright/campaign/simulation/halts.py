"""Why an advance stops short: a roll that could kill, or one that the players must make."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.aboard import planned_phrase, vessel_out_of_port, with_vessel
from weatherwright.campaign.model import Orders, Unfinished
from weatherwright.campaign.records.party import Fell
from weatherwright.campaign.records.time import DeathRisk, Interruption, RollRequest
from weatherwright.campaign.simulation.legs import Schedule
from weatherwright.campaign.simulation.own_dice import TableRoll, players_roll
from weatherwright.campaign.simulation.situations import situation_now
from weatherwright.campaign.simulation.strides import Stride
from weatherwright.campaign.simulation.upcoming import falling_due, supposed_end
from weatherwright.errors import WeatherwrightError
from weatherwright.rules import Facts, Hazard, Pack, Span, State, Stay, odds_over
from weatherwright.units import MINUTE
from weatherwright.weather import Hour

_MOST_ROLLS_ASKED = 6  # of one character against one hazard, at one halt


class Lookout:
    """Looks at what has fallen due at the end of a stride, for a reason to stop before it fires."""

    def __init__(self, schedule: Schedule, orders: Orders) -> None:
        pack = schedule.game.pack
        self._schedule = schedule
        self._orders = orders
        self._hazards = list(pack.hazards.values())
        self._deadly = {one.index for one in self._hazards if orders.stops and _can_kill(pack, one)}
        self._asked = {one.index for one in self._hazards if orders.ask and players_roll(pack, one)}
        self._choosing = {one.index for one in self._hazards if orders.ask and one.offers_choice}

    def must_stop(self, stride: Stride, states: list[State]) -> bool:
        """Whether the players must roll, or a roll could kill and the GM has not yet chosen to go on."""
        if self.awaits_players(stride, states):
            return True
        return self._orders.risked != stride.end and bool(self.risks(stride, states))

    def risks(self, stride: Stride, states: list[State]) -> list[DeathRisk]:
        """Those whom the hazards that are due could kill."""
        risks = []
        for character, situation, state in zip(self._schedule.characters, stride.leg.situations, states, strict=True):
            causes = [self._hazards[index].label for index in state.due if index in self._deadly]
            chance = odds_over(Span(), state, [Stay(situation, 0)]).dead if causes else 0
            if chance > 0:
                risks.append(DeathRisk(character.name, chance, causes))
        return risks

    def awaits_players(self, stride: Stride, states: list[State]) -> bool:
        """Whether a roll or a choice is due that the players should make, and have not."""
        if not self._orders.ask:
            return False
        answers = self._orders.answers
        unrolled = any(roll.key not in answers for roll in self._due(stride, states, self._asked))
        return unrolled or bool(self._choices(stride, states))

    def _due(self, stride: Stride, states: list[State], among: set[int]) -> Iterator[TableRoll]:
        for character, situation, state in zip(self._schedule.characters, stride.leg.situations, states, strict=True):
            for hazard in (self._hazards[index] for index in state.due if index in among):
                if not hazard.completes or situation.applies(state, hazard):
                    yield TableRoll(situation.pack, character.name, hazard, stride.end, situation.env(state, hazard))

    def _choices(self, stride: Stride, states: list[State]) -> list[RollRequest]:
        """The costs to choose now. One that rests on a player's roll waits until that is made."""
        answers = self._orders.answers
        unrolled = {roll.key for roll in self._due(stride, states, self._asked & self._choosing)} - answers.keys()
        ready = [roll for roll in self._due(stride, states, self._choosing) if roll.key not in unrolled]
        requests = [roll.choice_request(answers, self._schedule.game.setup.seed) for roll in ready]
        return [request for request in requests if request]

    def requests(self, stride: Stride, states: list[State]) -> list[RollRequest]:
        """The choices that are due at a stride's end; or else the rolls of a whole watch, some of them needless."""
        schedule = self._schedule
        pack = schedule.game.pack
        requests = {request.key: request for request in self._choices(stride, states)}
        ahead = () if requests else falling_due(schedule, [character.state for character in schedule.characters])
        for due in takewhile(lambda due: due.second < stride.end + pack.watch_s, ahead):
            if due.hazard.index in self._asked:
                roll = TableRoll(
                    pack, due.character.name, due.hazard, due.second, due.situation.env(due.state, due.hazard)
                )
                if roll.key not in self._orders.answers:
                    requests |= {request.key: request for request in roll.requests()}
        return sorted(requests.values(), key=lambda request: request.who)


def _can_kill(pack: Pack, hazard: Hazard) -> bool:
    return not hazard.recovery and any(pack.tracks[name].can_kill for name in hazard.reaches)


@contextmanager
def keeping_halt_true(game: Game) -> Iterator[None]:
    """Whatever the block does to the party, the weather or the rules, any halt is true of them afterwards."""
    unfinished = game.clock.unfinished
    weather = _present_weather(game) if unfinished and not game.rules_fault else None
    yield
    if unfinished and game.clock.unfinished is unfinished:
        if unfinished.held and weather != _present_weather(game):
            unfinished.held.weather_changed = True
        review_halt(game, unfinished)


def _present_weather(game: Game) -> list[tuple[Hour, Facts]]:
    """The weather of the party's place, and of any other where someone is."""
    places = {place.id: place for place in [game.here, *map(game.place_of, game.present)]}
    stretches = [game.timeline(place).at(game.now) for place in places.values()]
    return [(stretch.hour, stretch.levels) for stretch in stretches]


def review_halt(game: Game, unfinished: Unfinished) -> None:
    """Works out afresh what stands in an unfinished advance's way, so that it is true after any change."""
    left_s = unfinished.orders.end - game.now
    stuck = False
    fallen = list(_still_down(game, unfinished.halt.fallen))
    try:
        risks, asks = ([], []) if fallen else _rolls_ahead(game, unfinished.orders)
        if unfinished.orders.until_arrival:
            schedule = Schedule.of(game, unfinished.orders)
            left_s = supposed_end(schedule) - game.now
            stuck = schedule.traveller is not None and schedule.traveller.stuck
    except WeatherwrightError:  # a fact is missing, and carrying on will ask for it
        risks, asks = [], []
    plan = unfinished.orders.plan
    doing, shelter = (str(plan[name]) if name in plan else None for name in ("doing", "shelter"))
    vessel = vessel_out_of_port(game)
    activity = planned_phrase(game.pack, vessel, plan)
    unfinished.halt = Interruption(left_s, fallen, risks, _first_few(asks), doing, shelter, activity, stuck)


def _first_few(requests: list[RollRequest]) -> list[RollRequest]:
    """Each character's first rolls against each hazard. A watch of one that fires every minute is too many to ask."""
    moments: dict[tuple[str, str], set[int]] = defaultdict(set)
    few = []
    for request in requests:
        so_far = moments[request.who, request.label]
        so_far.add(request.second)
        if len(so_far) <= _MOST_ROLLS_ASKED:
            few.append(request)
    return few


def rolls_put_off(game: Game, unfinished: Unfinished) -> list[RollRequest]:
    """The rolls of the coming watch that a halt has left for a later one, so as not to ask too many at once."""
    asked = {ask.key for ask in unfinished.halt.asks}
    if len(asked) < _MOST_ROLLS_ASKED:
        return []
    _, requests = _rolls_ahead(game, unfinished.orders)
    return [request for request in requests if request.key not in asked]


def _still_down(game: Game, fallen: list[Fell]) -> Iterator[Fell]:
    names = {fall.who for fall in fallen}
    for character in with_vessel(game, game.present):
        if character.name in names:
            status = situation_now(game, character).standing(character.state).status
            if status:
                yield Fell(character.name, status)


def _rolls_ahead(game: Game, orders: Orders) -> tuple[list[DeathRisk], list[RollRequest]]:
    """The risks and the players' rolls of the first hazards to fall due, if those are at hand."""
    schedule = Schedule.of(game, orders)
    lookout = Lookout(schedule, orders)
    states = [character.state for character in schedule.characters]
    # A campaign of format 1 may have halted a minute short.
    for stride in takewhile(lambda stride: stride.end <= game.now + MINUTE, schedule.strides(states)):
        states[:] = stride.elapsed(states)
        if any(state.due for state in states):
            risks = lookout.risks(stride, states)
            if risks:
                orders.risked = stride.end
            return risks, lookout.requests(stride, states) if lookout.awaits_players(stride, states) else []
    return [], []
