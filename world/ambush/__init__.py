"""Ambushes, and the placeholders, sightlines and senses that they use."""

from maple_shade.world.ambush.events import register
from maple_shade.world.ambush.free_turns import spend_free_turn
from maple_shade.world.ambush.ground import sightlines_from
from maple_shade.world.ambush.openings import locate
from maple_shade.world.ambush.outlook import Outlook, outlook_of
from maple_shade.world.ambush.senses import sense_of

__all__ = [
    "Outlook",
    "locate",
    "outlook_of",
    "register",
    "sense_of",
    "sightlines_from",
    "spend_free_turn",
]
