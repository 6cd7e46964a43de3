"""Finding things in the journal and among the rolls, and what waits for a storyteller."""

from maple_shade.world.records.entries import entry_of_roll, find_entries, told_whole
from maple_shade.world.records.errands import errands_of, register
from maple_shade.world.records.finding import Findings, name_length, times_now
from maple_shade.world.records.past_rolls import PastRoll, find_rolls, past_roll
from maple_shade.world.records.room_scenes import scenes_there
from maple_shade.world.records.values import Namer

__all__ = [
    "Findings",
    "Namer",
    "PastRoll",
    "entry_of_roll",
    "errands_of",
    "find_entries",
    "find_rolls",
    "name_length",
    "past_roll",
    "register",
    "scenes_there",
    "times_now",
    "told_whole",
]
