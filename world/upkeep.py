"""What falls due on a sheet."""

from maple_shade.rules import upkeep
from maple_shade.wording.time import what_passed
from maple_shade.world import messages, money, recording, sheets
from maple_shade.world.models import Sheet


def fall_due(sheet: Sheet) -> None:
    before = sheet.character
    sheets.update(sheet, upkeep.passed(before, recording.now()))
    messages.tell(sheet, *what_passed(before, sheet.character))
    money.pay_if_due(sheet)
