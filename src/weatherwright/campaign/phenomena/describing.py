"""A phenomenon as the GM is told of it."""

from weatherwright.campaign.game import Game
from weatherwright.campaign.phenomena.inventions import Invention, in_force
from weatherwright.campaign.records.phenomena import PhenomenonDescribed
from weatherwright.campaign.records.values import stated
from weatherwright.rules.compile.weather.phenomena import USUAL_LENGTH
from weatherwright.rules.source.phenomena import length_spelt_out
from weatherwright.rules.source.sentences.wording import PlainWords


def invention_of(game: Game, key: str) -> Invention | None:
    """How the GM defined a phenomenon, or None if it comes with the rules."""
    return next((one for one in in_force(game.setup.inventions) if one.key == key), None)


def described_phenomenon(game: Game, key: str) -> PhenomenonDescribed:
    """One of the campaign's phenomena, with the sentences of the rules and hazards that read it."""
    pack = game.pack
    phenomenon = pack.phenomena[key]
    invention = invention_of(game, key)
    when = invention.when if invention else phenomenon.when
    only = dict(invention.only) if invention else {}
    if "phenomenon" in only:
        only["phenomenon"] = pack.phenomena[only["phenomenon"]].name
    region = invention.region if invention else None
    on_checks = [rule.says for rule in pack.rules.values() if key in rule.reads]
    hazards = [hazard.says for hazard in pack.hazards.values() if key in hazard.reads]
    return PhenomenonDescribed(
        name=phenomenon.name,
        says=phenomenon.says,
        chance=phenomenon.chance,
        lasts=length_spelt_out(pack.written["phenomena"][key].get("lasts", USUAL_LENGTH)),
        only=only,
        when=PlainWords(pack.written).expression(when) if when else "",
        near=invention.near if invention else "",
        radius_km=region.radius_km if region else None,
        everywhere=phenomenon.everywhere,
        weather=phenomenon.weather,
        adds=stated(pack, dict(phenomenon.adds)),
        sets=stated(pack, phenomenon.sets),
        rules=on_checks + hazards,
    )
