"""Making, storing and showing rolls."""

from maple_shade.world.rolls.called_rolls import roll_before
from maple_shade.world.rolls.dice import dice_for
from maple_shade.world.rolls.free_rolls import roll_freely
from maple_shade.world.rolls.rollers import imposed_on, is_veiled, placed, roller
from maple_shade.world.rolls.throwing import (
    RollDraft,
    as_known_to,
    numbered,
    read_elsewhere,
    roll_of,
    rooms_followed,
    seen_by,
    show,
    spending_willpower,
    store,
    store_all,
    stored_as,
    throw,
)

__all__ = [
    "RollDraft",
    "as_known_to",
    "dice_for",
    "imposed_on",
    "is_veiled",
    "numbered",
    "placed",
    "read_elsewhere",
    "roll_before",
    "roll_freely",
    "roll_of",
    "roller",
    "rooms_followed",
    "seen_by",
    "show",
    "spending_willpower",
    "store",
    "store_all",
    "stored_as",
    "throw",
]
