"""The actions that change who is in the party, and what is true of them."""

from collections.abc import Mapping

from msgspec.structs import replace

from weatherwright.almanac.forecast import SKILLS
from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.aboard import stated_aboard
from weatherwright.campaign.journeys.vessels import vessels_own
from weatherwright.campaign.model import Character, PassingFacts
from weatherwright.campaign.moments import parse_duration
from weatherwright.campaign.names import clean_name
from weatherwright.campaign.plans import refuse_counts
from weatherwright.campaign.records import Event, Record
from weatherwright.campaign.records.party import (
    Attendance,
    BackToUsual,
    CharacterChange,
    CharacterChanged,
    CharacterRemoved,
    CharactersAdded,
    CharactersChanged,
    EndedEarly,
    FactsLacking,
    Fell,
    ForAWhile,
    Forecasting,
    Renamed,
    Restored,
    Stationed,
    TrackCleared,
    TracksMoved,
)
from weatherwright.campaign.records.values import moved, stated
from weatherwright.campaign.simulation.firing import track_changes
from weatherwright.campaign.simulation.situations import missing_facts, situation_now
from weatherwright.errors import WeatherwrightError, choose
from weatherwright.rules import Change, Fact, Facts, Pack, State, fresh_state
from weatherwright.units import MAX_NUMBER, parse_quantity, under_own_names

MAX_PARTY = 100
_ABSENT = Fact(name="absent", label="Absent", kind="yes-no", about="character")
# What the GM can say of a character in any game, besides the pack's facts and tracks.
_OWN_KEYS = ("place", "absent", "forecasting")


def add_characters(game: Game, party: Mapping[str, Mapping[str, object]]) -> Record:
    """Adds several characters as one action."""
    if len(game.party) + len(party) > MAX_PARTY:
        raise WeatherwrightError(f"A party has at most {MAX_PARTY} characters. Remove some first.", "name")
    names = []
    details: list[Event] = []
    for typed, facts in party.items():
        character = Character(clean_name(typed, game.names()), fresh_state(game.pack))
        game.party.append(character)
        names.append(character.name)
        if changes := update(game, character, facts):
            details.append(CharacterChanged(character.name, changes))
        if missing := missing_facts(game.pack, character):
            details.append(FactsLacking(character.name, missing, [game.pack.facts[name].label for name in missing]))
        for count in game.pack.counts.values():
            if count.start:
                game.set_count(count.name, game.count(count.name) + count.start)
    return Record(CharactersAdded(names), details)


def set_character(
    game: Game, name: str, facts: Mapping[str, object], duration: str | None, rename: str | None
) -> Record:
    """Changes a character's facts, for good or for a `duration`, or their name."""
    character = game.character(name)
    if not facts and not rename:
        raise WeatherwrightError("Say what to change, as name=value.", on_screen="Nothing was changed.")
    old_name = character.name
    changes = [_give_for_a_while(game, character, facts, duration)] if duration else update(game, character, facts)
    if rename and rename != old_name:
        if game.battle:
            raise WeatherwrightError("A battle is on. Rename them once it has ended.", "rename")
        character.name = clean_name(rename, [other for other in game.names() if other != old_name], "rename")
        changes.append(Renamed(character.name))
    return Record(CharacterChanged(old_name, changes))


def set_characters(game: Game, party: Mapping[str, Mapping[str, object]]) -> Record:
    """Changes the facts of several characters as one action."""
    if not party:
        raise WeatherwrightError("Say whose facts to change.", "who")
    records = [set_character(game, name, facts, None, None) for name, facts in party.items()]
    if len(records) == 1:
        return records[0]
    names = [game.character(name).name for name in party]
    return Record(CharactersChanged(names), [record.headline for record in records])


def _give_for_a_while(game: Game, character: Character, typed: Mapping[str, object], duration: str) -> CharacterChange:
    facts = game.pack.parse_facts(typed)
    refuse_counts(game.pack, facts)
    end = game.now + parse_duration(game, duration)
    track = next((name for name in facts if name in game.pack.tracks), None)
    if track:
        label = game.pack.tracks[track].label
        raise WeatherwrightError(f"{label} is a track, which changes by the rules. Set it without a time.", track)
    character.for_now.append(PassingFacts(facts, end))
    return ForAWhile(stated_aboard(game, character, facts), end)


def end_fact(game: Game, name: str, fact: str | None = None) -> Record:
    """Ends a fact that a character was given for a while, or all of them. What they have for good stays."""
    character = game.character(name)
    passing = {key: value for facts, _ in character.for_now for key, value in facts.items()}
    if not passing:
        raise WeatherwrightError(f"{character.name} has nothing that was given for a while.", "who")
    ended = [choose("fact", fact, passing, "fact")] if fact else list(passing)
    for key in ended:
        _drop_passing(character, key)
    update(game, character, {})  # a maximum may have fallen
    changes: list[CharacterChange] = [EndedEarly(stated(game.pack, {key: passing[key] for key in ended}))]
    return Record(CharacterChanged(character.name, changes))


def _drop_passing(character: Character, name: str) -> None:
    for passing in character.for_now:
        passing.facts.pop(name, None)
    character.for_now = [passing for passing in character.for_now if passing.facts]


def update(game: Game, character: Character, typed: Mapping[str, object]) -> list[CharacterChange]:
    """Gives a character facts and tracks as typed, and says what was set. None or "" restores the usual."""
    pack = game.pack
    changes: list[CharacterChange] = []
    tracks: Facts = {}
    # An error lists only the first few.
    likeliest = [*(fact.name for fact in pack.character_facts), *pack.character_tracks, *_OWN_KEYS]
    known = dict.fromkeys([*likeliest, *pack.inputs])
    for key, given in under_own_names(typed, pack.inputs).items():
        name = choose("fact", key, known, key)
        value = None if given == "" else given
        if name not in pack.inputs:
            changes.append(_set_own_key(game, character, name, value))
        elif name in pack.vessel_tracks:
            raise vessels_own(pack.vessel_tracks[name])
        elif name in pack.tracks:
            tracks[name] = pack.inputs[name].default if value is None else pack.inputs[name].parse(value)
        else:
            changes.append(_set_fact(game, character, name, value))
    # Every track is set afresh, since a new maximum may be lower than what it holds.
    before = character.state
    character.state = situation_now(game, character).set_tracks(before, character.tracks(pack) | tracks)
    _note_entered_damage(pack, character, before)
    reached = character.tracks(pack)
    return [*changes, *stated(pack, {name: reached[name] for name in tracks})]


def _note_entered_damage(pack: Pack, character: Character, before: State) -> None:
    """Damage that the GM adds is theirs, and what they heal comes off theirs first."""
    if track := pack.tracks.get("damage"):
        had = before.tracks[track.index]
        change = character.state.tracks[track.index] - had
        character.entered_damage = max(min(character.entered_damage, had) + change, 0)


def _set_fact(game: Game, character: Character, name: str, value: object) -> CharacterChange:
    """Sets a fact for good, in place of any value that it had for a while."""
    refuse_counts(game.pack, [name])
    _drop_passing(character, name)
    fact = game.pack.inputs[name]
    if value is None:
        character.facts.pop(name, None)
        return BackToUsual(name, fact.label)
    character.facts[name] = fact.parse(value)
    return stated_aboard(game, character, {name: character.facts[name]})[0]


def _set_own_key(game: Game, character: Character, name: str, value: object) -> CharacterChange:
    if name == "absent":
        character.absent = value is not None and bool(_ABSENT.parse(value))
        return Attendance(character.absent)
    if name == "forecasting":
        character.forecasting = None if value is None else choose("skill", value, SKILLS, name)
        return Forecasting(character.forecasting)
    place = game.kept_place(None if value is None else str(value))
    character.place = None if place is game.here else place.id
    return Stationed(place.name if character.place else None)


def remove_character(game: Game, name: str) -> Record:
    """Takes a character out of the party."""
    character = game.character(name)
    if game.battle:
        raise WeatherwrightError(f"A battle is on. Remove {character.name} once it has ended.", "who")
    game.party.remove(character)
    return Record(CharacterRemoved(character.name))


def hurt(game: Game, name: str, amount: object = 1, track: str | None = None) -> Record:
    """Adds to a track: by default, the pack's first."""
    return _shift_track(game, name, track, _whole_amount(amount))


def heal(game: Game, name: str, amount: object = None, track: str | None = None) -> Record:
    """Takes from a track; with no amount, all of it. With no track either, it clears every track."""
    if amount is None and track is None:
        character = game.character(name)
        update(game, character, dict.fromkeys(game.pack.character_tracks))
        return Record(Restored(character.name))
    return _shift_track(game, name, track, -_whole_amount(MAX_NUMBER if amount is None else amount))


def clear_track(game: Game, track: str) -> Record:
    """Clears one track, such as being lost, for everyone in the party."""
    cleared = game.pack.tracks[choose("track", track, game.pack.tracks, "track")]
    affected = [character for character in game.party if character.state.tracks[cleared.index]]
    if not affected:
        raise WeatherwrightError(f"“{cleared.label}” is already clear for everyone.", "track")
    healed = [heal(game, character.name, track=cleared.name) for character in affected]
    details = [event for record in healed for event in (record.headline, *record.details)]
    return Record(TrackCleared(cleared.name, cleared.label), details)


def _whole_amount(typed: object) -> int:
    amount = parse_quantity("amount", typed)
    if not isinstance(amount, int) or amount < 0:
        raise WeatherwrightError(f"The amount is a whole number, 0 or more, not {amount:g}.", "amount")
    return amount


def _shift_track(game: Game, name: str, track: str | None, by: int) -> Record:
    pack = game.pack
    character = game.character(name)
    track = choose("track", track or next(iter(pack.character_tracks), "damage"), pack.tracks, "track")
    if track in pack.vessel_tracks:
        raise vessels_own(pack.vessel_tracks[track])
    situation = situation_now(game, character)
    before = character.state
    # The marks stay, since the GM's word is no gain in a stop or a rest.
    character.state = replace(situation.change(before, [Change(track, "add", by)]), marks=before.marks)
    _note_entered_damage(pack, character, before)
    moves = moved(pack, track_changes(pack, before, character.state))
    status = situation.standing(character.state).status
    return Record(TracksMoved(character.name, moves), [Fell(character.name, status)] if status else [])
