"""Going hex by hex."""

import re

from weatherwright.campaign.game import Game
from weatherwright.campaign.journeys.course import position_of
from weatherwright.campaign.model import Place
from weatherwright.errors import WeatherwrightError
from weatherwright.units import parse_quantity

_SO_MANY_HEXES = re.compile(r"([1-9]\d{0,2})\s*hex(es)?", re.IGNORECASE)


def hex_to_visit(game: Game, typed: str) -> Place | None:
    """The hex with that number, if one has it. It is a stop on a journey without becoming one of the places."""
    named_hex = game.hex_named(typed)
    return named_hex if named_hex and not _is_place(game, typed) else None


def hex_on_heading(game: Game, to: str | None, heading_deg: float | None, before: Place) -> Place | None:
    """The hex that an order such as NE, or 3 hexes on a heading, leads to. None if it is another kind of order."""
    grid = game.world.hexes if game.world else None
    so_many = _SO_MANY_HEXES.fullmatch((to or "").strip())
    if not grid:
        if so_many and heading_deg is not None:
            raise WeatherwrightError(
                "This campaign has no hexes. Give a distance, such as 12mi, or lay hexes over a picture of a map."
            )
        return None
    count = 1
    if heading_deg is None:
        heading_deg = _direction_deg(game, to or "")
    elif to:
        if not so_many:
            return None
        count = int(so_many[1])
    if heading_deg is None:
        return None
    return game.hex_named(grid.name_at(grid.on_heading(position_of(before), heading_deg, count)))


def _direction_deg(game: Game, typed: str) -> float | None:
    """The heading that a word such as NE names, unless a place has that name."""
    if _is_place(game, typed) or not typed[:1].isalpha():
        return None
    try:
        return parse_quantity("heading_deg", typed)
    except WeatherwrightError:
        return None


def _is_place(game: Game, typed: str) -> bool:
    return typed.casefold() in map(str.casefold, game.places.ids_by_name())
