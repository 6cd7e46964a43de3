"""All that is running on the clock for one character."""

from collections.abc import Iterator

from django.db.models import Q

from maple_shade.rules.limits import RESEARCH
from maple_shade.wording.blood.lines import feeding_timers
from maple_shade.wording.kernel.time import Timer, sheet_timers
from maple_shade.world import tactics
from maple_shade.world.kernel import clock
from maple_shade.world.models import Attempt, Entity, Sheet


def timers_of(sheet: Sheet) -> list[Timer]:
    own = sheet_timers(sheet.character, sheet.next_paycheck_at)
    if sheet.character.kind.feeding.pool and not sheet.npc:
        own += feeding_timers(sheet.character, clock.read())
    if RESEARCH.name in sheet.uses and not RESEARCH.left(sheet.character, now := clock.read()):
        own.append((RESEARCH.free_at(sheet.character, now), "Research can be rolled again"))
    return own + [(moment, what) for moment, what in _of_tactics(sheet) if moment]


def _of_tactics(sheet: Sheet) -> Iterator[tuple[int | None, str]]:
    cell = tactics.cell_of(sheet)
    concerned = Q(sheet=sheet) | Q(banished_by=cell) if cell else Q(sheet=sheet)
    for entity in tactics.existing_entities().filter(concerned):
        yield entity.banished_until, f"The banishment of {entity.sheet.name} ends"
    for entity in Entity.linked_to(sheet.pk, Entity.living_banes):
        if not entity.sheet.retired:
            yield entity.living_banes[str(sheet.pk)], f"Being a bane of {entity.sheet.name} ends"
    if cell:
        yield cell.support_lapses_at, "Moral Support lapses"
        for ward in cell.wards.all():
            yield ward.until, f"The ward on {ward.place} ends"
        for attempt in Attempt.objects.filter(cell=cell):
            yield attempt.completes_at, f"The {attempt.tactic} is finished"
