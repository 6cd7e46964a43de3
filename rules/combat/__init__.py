"""Fights. A step takes a FightState and a Context, and gives a StepResult or raises Refusal."""

from maple_shade.rules.combat.actions import use_at_once
from maple_shade.rules.combat.applying import apart, apply_results, mark_wound
from maple_shade.rules.combat.declaring import declare, shift_at_once, use_willpower
from maple_shade.rules.combat.defaults import skip
from maple_shade.rules.combat.draft import Context, StepResult
from maple_shade.rules.combat.forecast import Forecast, chance_to_hit, chance_to_shift
from maple_shade.rules.combat.openings import free_turn, gather, opening_attack, roll_initiative
from maple_shade.rules.combat.opponents import waive
from maple_shade.rules.combat.positions import locate, set_behind, set_cover, set_range
from maple_shade.rules.combat.reactions import abort, retarget, set_reflex
from maple_shade.rules.combat.roster import end, join, leave, start
from maple_shade.rules.combat.rounds import after_slot, awaited, next_slot, resolve_round
from maple_shade.rules.combat.sides import take_sides
from maple_shade.rules.combat.state import Cover, Fighter, FightState, Gap, Kind

__all__ = [
    "Context",
    "Cover",
    "FightState",
    "Fighter",
    "Forecast",
    "Gap",
    "Kind",
    "StepResult",
    "abort",
    "after_slot",
    "apart",
    "apply_results",
    "awaited",
    "chance_to_hit",
    "chance_to_shift",
    "declare",
    "end",
    "free_turn",
    "gather",
    "join",
    "leave",
    "locate",
    "mark_wound",
    "next_slot",
    "opening_attack",
    "resolve_round",
    "retarget",
    "roll_initiative",
    "set_behind",
    "set_cover",
    "set_range",
    "set_reflex",
    "shift_at_once",
    "skip",
    "start",
    "take_sides",
    "use_at_once",
    "use_willpower",
    "waive",
]
