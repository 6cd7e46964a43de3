"""One player has one character in a fight, even taking turns."""

from collections.abc import Sequence

from maple_shade.rules.refusal import Refusal
from maple_shade.world import recording
from maple_shade.world.fights import departures
from maple_shade.world.kernel import alts, sheets
from maple_shade.world.kernel.actors import is_staff
from maple_shade.world.models import Fight, Sheet


def refuse_a_second(fight: Fight, newcomers: Sequence[Sheet]) -> None:
    present = {*fight.fighter_ids, *(sheet.pk for sheet in newcomers)}
    for sheet in newcomers:
        for mate in alts.others_of(sheet):
            was_in = mate.pk in present or mate.pk in fight.departed_ids
            if was_in or departures.lately_faced(mate) & present:
                raise Refusal(_why(sheet, mate))


def _why(sheet: Sheet, mate: Sheet) -> str:
    typist = recording.current().sheet_id
    if typist and (typist == sheet.pk or is_staff(sheets.by_id(typist).puppet)):
        return f"{sheet.name} and {mate.name} have one player, so cannot share a fight."
    return f"{sheet.shown_name} cannot be drawn into a fight just now."
