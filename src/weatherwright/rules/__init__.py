"""Facts to rulings, hazards and odds. The engine knows no game: each is a pack of data.

Imports between the rooms point one way: `parts` (what a compiled pack is made of), `source` (packs as written),
`compile` (the one from the other), `run` (playing by a pack), `odds`, `proofreading`, and last the `Rules` facade and
`reference`.
"""

from weatherwright.expressions import Value
from weatherwright.rules.asking import asked_by, essentials
from weatherwright.rules.compile.pack import Pack
from weatherwright.rules.compile.scope import RAW_SKY
from weatherwright.rules.parts.activities import Activity, Shelter, Usual
from weatherwright.rules.parts.checks import Change, Check, Ruling
from weatherwright.rules.parts.env import Env
from weatherwright.rules.parts.facts import Entry, Fact, Facts, MissingFact, show_value
from weatherwright.rules.parts.hazards import KEPT_DAMAGE, SLEEP_HEALS, Hazard, Option
from weatherwright.rules.parts.phenomena import MOON_NAMES, SUN_NAMES, Phenomenon
from weatherwright.rules.parts.rolls import Called, HazardRoll
from weatherwright.rules.parts.settings import GridRules, RolledWeather
from weatherwright.rules.parts.tracks import Count, Track, TrackLimits
from weatherwright.rules.parts.travel import Means, Slowing, SlowingInForce, Speed, TravelRules, Way
from weatherwright.rules.rules import Rules, builtin_rules, common_rules
from weatherwright.rules.run.levels import TIME_FACTS, LevelReader
from weatherwright.rules.run.notices import Notice, by_check
from weatherwright.rules.run.round_costs import MeanCost, RoundCost, round_costs, round_note
from weatherwright.rules.run.situation import Situation
from weatherwright.rules.run.sorted_hazards import sorted_hazards
from weatherwright.rules.run.standing import NEVER, Standing
from weatherwright.rules.run.state import NEW_DAY, State, fresh_state, state_from_data, state_to_data
from weatherwright.rules.source.layers import builtin_packs, builtin_text
from weatherwright.rules.source.mistakes import Mistakes
from weatherwright.rules.source.sentences.prose import prose_in
from weatherwright.rules.source.spec import Layer
from weatherwright.rules.source.vessels import VESSEL
from weatherwright.rules.spans import Span, Stay, odds_over, parse_span
from weatherwright.rules.tables.procedure import Procedure
from weatherwright.rules.tables.rolling import Rolled

__all__ = [
    "KEPT_DAMAGE",
    "MOON_NAMES",
    "NEVER",
    "NEW_DAY",
    "RAW_SKY",
    "SLEEP_HEALS",
    "SUN_NAMES",
    "TIME_FACTS",
    "VESSEL",
    "Activity",
    "Called",
    "Change",
    "Check",
    "Count",
    "Entry",
    "Env",
    "Fact",
    "Facts",
    "GridRules",
    "Hazard",
    "HazardRoll",
    "Layer",
    "LevelReader",
    "MeanCost",
    "Means",
    "MissingFact",
    "Mistakes",
    "Notice",
    "Option",
    "Pack",
    "Phenomenon",
    "Procedure",
    "Rolled",
    "RolledWeather",
    "RoundCost",
    "Rules",
    "Ruling",
    "Shelter",
    "Situation",
    "Slowing",
    "SlowingInForce",
    "Span",
    "Speed",
    "Standing",
    "State",
    "Stay",
    "Track",
    "TrackLimits",
    "TravelRules",
    "Usual",
    "Value",
    "Way",
    "asked_by",
    "builtin_packs",
    "builtin_rules",
    "builtin_text",
    "by_check",
    "common_rules",
    "essentials",
    "fresh_state",
    "odds_over",
    "parse_span",
    "prose_in",
    "round_costs",
    "round_note",
    "show_value",
    "sorted_hazards",
    "state_from_data",
    "state_to_data",
]
