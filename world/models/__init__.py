from maple_shade.world.models.journal import Change, Entry
from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.rolls import DiceLoad, StoredRoll
from maple_shade.world.models.sheets import LedgerLine, Notice, Sheet
from maple_shade.world.models.time import Clock, Deadline

__all__ = [
    "Change",
    "Clock",
    "Deadline",
    "DiceLoad",
    "Entry",
    "Journaled",
    "LedgerLine",
    "Notice",
    "Sheet",
    "StoredRoll",
]
