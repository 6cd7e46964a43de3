"""All that is running on the clock for one character."""

from maple_shade.wording.time import Timer, sheet_timers
from maple_shade.world.models import Sheet


def running_for(sheet: Sheet) -> list[Timer]:
    return sheet_timers(sheet.character, sheet.payday_at if sheet.approved else None)
