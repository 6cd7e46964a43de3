from maple_shade.world.models import community
from maple_shade.world.models.absences import Absence
from maple_shade.world.models.amendments import RulesVersion
from maple_shade.world.models.backgrounds import WrittenBackground
from maple_shade.world.models.blood import Hunger, Temper
from maple_shade.world.models.calendar import CalendarEvent, FeedKey, SignUp
from maple_shade.world.models.cells import Cell, Hunt, Lore, Membership
from maple_shade.world.models.comings import Challenge, FightDeparture
from maple_shade.world.models.consents import Consent
from maple_shade.world.models.delivery import KeptLine, Receipt
from maple_shade.world.models.fights import Ambush, Fight, Place, Placeholder, Sense, Sightline
from maple_shade.world.models.groups import Allegiance, Faction
from maple_shade.world.models.journal import Change, Entry
from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.purchases import Purchase
from maple_shade.world.models.rolls import DiceLoad, StoredRoll
from maple_shade.world.models.sanctions import Sanction
from maple_shade.world.models.scenes import (
    LineKind,
    LoggedRoll,
    Scene,
    SceneLine,
    SceneMember,
    SentForm,
)
from maple_shade.world.models.secrets import Clue, Knowledge, Secret, StaffNote
from maple_shade.world.models.sheets import ExperienceLine, LedgerLine, Move, Notice, Sheet
from maple_shade.world.models.tactics import Area, Attempt, Entity, Ward
from maple_shade.world.models.time import Clock, Deadline

__all__ = [
    "Absence",
    "Allegiance",
    "Ambush",
    "Area",
    "Attempt",
    "CalendarEvent",
    "Cell",
    "Challenge",
    "Change",
    "Clock",
    "Clue",
    "Consent",
    "Deadline",
    "DiceLoad",
    "Entity",
    "Entry",
    "ExperienceLine",
    "Faction",
    "FeedKey",
    "Fight",
    "FightDeparture",
    "Hunger",
    "Hunt",
    "Journaled",
    "KeptLine",
    "Knowledge",
    "LedgerLine",
    "LineKind",
    "LoggedRoll",
    "Lore",
    "Membership",
    "Move",
    "Notice",
    "Place",
    "Placeholder",
    "Purchase",
    "Receipt",
    "RulesVersion",
    "Sanction",
    "Scene",
    "SceneLine",
    "SceneMember",
    "Secret",
    "Sense",
    "SentForm",
    "Sheet",
    "Sightline",
    "SignUp",
    "StaffNote",
    "StoredRoll",
    "Temper",
    "Ward",
    "WrittenBackground",
    "community",
]
