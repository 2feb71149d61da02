"""What is noted beside each character, with whatever most of them share said only once."""

from collections.abc import Sequence
from typing import NamedTuple

from weatherwright.service.views.characters import CharacterView
from weatherwright.words import listed

_FEWEST_SHARING = 3


class PartyNotes(NamedTuple):
    """The notes that most share, under words for who they are, and the rest under each character's name."""

    shared: dict[str, list[str]]
    own: dict[str, list[str]]


def party_notes(characters: Sequence[CharacterView]) -> PartyNotes:
    """A note is shared if more than half of the party have it, and it would be said three times or more."""
    own = {one.name: [*one.notes, *(coming.says for coming in one.coming)] for one in characters}
    shared: dict[str, list[str]] = {}
    for note in dict.fromkeys(note for notes in own.values() for note in notes):
        without = [name for name, notes in own.items() if note not in notes]
        if len(own) - len(without) >= max(_FEWEST_SHARING, len(without) + 1):
            shared.setdefault(f"All but {listed(without)}" if without else "Everyone", []).append(note)
    said = {note for notes in shared.values() for note in notes}
    return PartyNotes(shared, {name: [note for note in notes if note not in said] for name, notes in own.items()})
