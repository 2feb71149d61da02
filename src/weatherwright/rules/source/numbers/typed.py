"""Reads what a GM types for a figure, in their own units, into what a pack would have there."""

import re
from fractions import Fraction

from weatherwright.errors import WeatherwrightError
from weatherwright.rules.source.numbers.figures import Figure, counted_time, digits
from weatherwright.rules.source.numbers.finding import PackFigures, is_sole_limit, value_at
from weatherwright.units import DAY, System, display_unit, measured_by, parse_quantity, with_unit_given

FIELD = "to"
_LARGEST = 1_000_000
_LONGEST_S = 1_000 * DAY
_MOST_DICE = 100
_DICE = re.compile(r"(?P<count>\d{0,4})d(?P<sides>\d{1,4}|%)(?:!|(?P<bonus>[-+]\d{1,4}))?")
_ROLLS = re.compile(r"(?P<low>-?\d{1,6})(?:\+|or(?P<side>more|less)|-(?P<high>-?\d{1,6}))?")
_FRACTION = re.compile(r"-?\d{1,6}/[1-9]\d{0,5}")
_DICE_SECTIONS = ("hazards", "tables")
_TAKES_DICE = frozenset(("add", "set", "dice", "pull", "roll"))
_WHOLE_KEYS = frozenset(("critical_by", "sides", "succeeds_on"))  # a file with a fraction there would not load


def written_for(book: Figure, now: Figure, typed: str, units: System, found: PackFigures) -> str:
    """What to write in the place of the `book`'s figure. A bare number is in the unit that it is `now` shown in."""
    text = typed.strip().lower().replace("−", "-").replace("–", "-").removeprefix("about ")
    text = re.sub(r"^([-+]) ", r"\1", text)
    if book.kind == "rolls":
        return _rolls(text.replace(" to ", "-").replace(" ", ""))
    if book.kind == "chance":
        return _chance(text)
    if book.kind == "time":
        return _time(book, now, text, found)
    if book.kind == "quantity":
        return _quantity(book, text, units, found)
    dice = _DICE.fullmatch(text.replace(" ", ""))
    if dice and _takes_dice(book):
        return _dice(dice)
    return _number(book, text, found)


def _refused(mend: str) -> WeatherwrightError:
    return WeatherwrightError(mend, FIELD)


def _rolls(text: str) -> str:
    found = _ROLLS.fullmatch(text)
    if not found:
        raise _refused("Give a roll or a range of rolls, such as 7, 2-5 or 10+.")
    if found["side"]:
        return f"{found['low']} or {found['side']}"
    if found["high"] not in (None, "00") and int(found["high"]) < int(found["low"]):
        raise _refused("Put the lower roll first.")
    return text


def _chance(text: str) -> str:
    if not re.fullmatch(r"\d{1,6} ?(/|in) ?\d{1,6}|[\d.]{1,8}%?", text):
        raise _refused("Give a chance, such as 1 in 6 or 15%.")
    return text


def _time(book: Figure, now: Figure, text: str, found: PackFigures) -> str:
    if text == "0" and book.amount == 0:
        return book.text
    unit = counted_time(now.amount)[1] if now.amount else "hour"
    try:
        seconds = found.seconds(f"{text} {unit}" if re.fullmatch(r"[\d.]+", text) else text)
    except WeatherwrightError:
        raise _refused("Give a length of time, such as 30 minutes, 2 hours or 1 day.") from None
    if seconds > _LONGEST_S:
        raise _refused(f"Give a time of at most {_LONGEST_S // DAY:,} days.")
    count, unit = counted_time(seconds)
    return f"{count}{unit[0]}"


def _quantity(book: Figure, text: str, units: System, found: PackFigures) -> str:
    unit = display_unit(book.unit, units)
    measure = measured_by(unit)
    try:
        amount = parse_quantity(f"typed_{unit}", with_unit_given(text.removesuffix("°"), unit))
    except WeatherwrightError:
        example = book._replace(amount=round(book.amount_in(unit)) or 1, unit=unit).stated()
        raise _refused(f"Give {'an' if measure == 'angle' else 'a'} {measure}, such as {example}.") from None
    may_be_negative = measure == "temperature" or book.amount < 0 or "elevation" in book.shape
    if amount < 0 and not may_be_negative:
        raise _refused("This cannot be below 0. Leave out the minus sign.")
    _check_size(book, amount, found)
    # One sum, or one choice, cannot mix °C and °F.
    keeps_degrees = measure == "temperature" and book.shape.count("#") > 1 and _is_in_a_sum_or_choice(book)
    if book.is_bare or keeps_degrees or unit == "m":  # `30m` might be taken for minutes
        own = digits(book._replace(amount=amount, unit=unit).amount_in(book.unit))
        return own if book.is_bare else own + _suffix(book.unit)
    return digits(amount) + _suffix(unit)


def _is_in_a_sum_or_choice(book: Figure) -> bool:
    return book.role == "operand" or " if " in book.shape


def _suffix(unit: str) -> str:
    return unit.upper() if measured_by(unit) == "temperature" else unit


def _takes_dice(book: Figure) -> bool:
    if book.kind == "dice":
        return True
    return book.role == "result" and book.path[0] in _DICE_SECTIONS and not _TAKES_DICE.isdisjoint(book.path[2:])


def _dice(dice: re.Match[str]) -> str:
    if not 1 <= int(dice["count"] or 1) <= _MOST_DICE:
        raise _refused(f"Throw from 1 to {_MOST_DICE} dice.")
    if dice["sides"] != "%" and not 2 <= int(dice["sides"]) <= _MOST_DICE:
        raise _refused(f"Give the dice from 2 to {_MOST_DICE} sides.")
    return f"({dice[0].replace('%', '100')})" if dice["bonus"] else dice[0]


def _number(book: Figure, text: str, found: PackFigures) -> str:
    is_fraction = _FRACTION.fullmatch(text)
    is_percent = book.kind == "percent" or (text.endswith("%") and book.path[-1] in ("share", "oars"))
    try:
        amount = float(Fraction(text)) if is_fraction else parse_quantity("typed", text.removesuffix("%"))
    except WeatherwrightError:
        dice = ", or dice, such as 2d6 + 1" if _takes_dice(book) else ""
        raise _refused(f"Give a number, such as {'3' if book.kind == 'dice' else book.stated()}{dice}.") from None
    if is_percent and not is_fraction:
        amount /= 100
    if amount != int(amount) and _is_whole(book):
        raise _refused(f"Give a whole number, such as {round(amount) or 1}.")
    _check_size(book, amount, found)
    keeps_fraction = is_fraction and book.role == "result" and book.path[-1] == "share"
    return text if keeps_fraction else digits(amount)


def _is_whole(book: Figure) -> bool:
    if book.kind == "dice" or book.role == "dice" or book.path[-1] in _WHOLE_KEYS:
        return True
    return book.role == "result" and book.path[0] in ("hazards", "tracks") and book.amount == int(book.amount)


def _check_size(book: Figure, amount: float, found: PackFigures) -> None:
    """Refuses a number that would compile, and then fail or do nothing in play."""
    before = str(value_at(found.pack, book.path))[: book.span[0]].rstrip()
    if abs(amount) > _LARGEST:
        raise _refused(f"Give a number no larger than {_LARGEST:,}.")
    if amount == 0 and before.endswith(("/", "%")):
        raise _refused("The rule divides by this, so give a number other than 0.")
    if book.role == "dice" and not 1 <= amount <= _MOST_DICE:
        raise _refused(f"Give a number from 1 to {_MOST_DICE}.")
    if book.role != "result":
        return
    if book.path[-1] == "speed_kph" and amount <= 0:
        raise _refused("Give a speed above 0.")
    if book.path[0] == "tracks" and amount < 1:
        raise _refused("Give a limit of 1 or more.")
    most = 10 if book.path[-1] == "share" and value_at(found.pack, book.entry).get("vessel") else 1
    if book.kind != "quantity" and book.path[-1] in ("share", "oars") and not 0 <= amount <= most:
        raise _refused(f"Give the share of the speed that is left, from 0 to {most}, such as 3/4.")


def passed_threshold(old: Figure, new: Figure, others: list[Figure]) -> Figure | None:
    """Another level's threshold that a change would reach or pass, so that the sky never gave one of the two."""
    if not is_sole_limit(old):
        return None
    for other in filter(is_sole_limit, others):
        is_comparable = other.number == old.number or min(other.shape.count("#"), old.shape.count("#")) == 1
        if other.key != old.key and other.path != old.path and other.subject == old.subject and is_comparable:
            low, high = sorted([old.amount, new.amount_in(old.unit)])
            if low <= other.amount_in(old.unit) <= high:
                return other
    return None
