"""How a cell comes to know an entity's banes."""

from dataclasses import replace

from maple_shade.rules import planning
from maple_shade.rules.limits import RESEARCH
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import counted
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Switches, System
from maple_shade.rules.pools import Pool
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tactics.abjuration import research_needed
from maple_shade.world import recording, rolls
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.kernel.hooks import Hook
from maple_shade.world.models import Cell, Entity, Lore, Sheet
from maple_shade.world.tactics import cells

researched: Hook[[Sheet, Sheet, int], None] = Hook()
"""A hunter has rolled a success on an entity, and their cell now has so many in all."""


def lore_of(cell: Cell, entity: Entity) -> Lore:
    found = Lore.objects.filter(cell=cell, subject=entity.sheet).first()
    return found or Lore(cell=cell, subject=entity.sheet)


def known_banes(cell: Cell, entity: Entity) -> list[str]:
    """Those that it still has."""
    return [bane for bane in lore_of(cell, entity).banes if bane in entity.banes]


def banes_of_kind(cell: Cell, kind: str) -> list[str]:
    alike = (lore for lore in cell.lore.order_by("id") if fold(lore.kind) == fold(kind))
    return list(dict.fromkeys(bane for lore in alike for bane in lore.banes))


def unknown_banes(cell: Cell, entity: Entity) -> list[str]:
    known = known_banes(cell, entity)
    if unknown := [bane for bane in entity.banes if bane not in known]:
        return unknown
    raise Refusal(f"{cell.name} has nothing more to learn of {entity.sheet.name}. See +banes.")


def reveal(cell: Cell, entity: Entity, bane: str) -> None:
    lore = lore_of(cell, entity)
    lore.change(kind=entity.kind, banes=[*lore.banes, bane], successes=0)
    cells.tell(
        cell,
        f"[Research] {cell.name} learns a bane of the {entity.kind} {entity.sheet.name}: {bane}. "
        f"To use it, one of you needs to: +buy sample of {bane}",
    )


def ready_to_study(sheet: Sheet, switches: Switches) -> RollRequest:
    """Asked before the entity is looked for, so that no refusal shows whether it exists."""
    cells.must_belong(sheet)
    who, now = sheet.character, recording.now()
    if sheet.fighting:
        raise Refusal("Research takes more than a turn, and a fight leaves no time for it.")
    if not RESEARCH.left(who, now):
        again = RESEARCH.next_use(who, now)
        raise Refusal(f"A hunter makes one Research roll in an IC hour. Your next comes {again}.")
    request = RollRequest(Pool.of("Intelligence", "Occult"), System.CHRONICLES, switches=switches)
    refuse_if_any(planning.objections(who, request, now))
    return replace(request, purpose="for Research")


def study(sheet: Sheet, entity: Entity, request: RollRequest) -> None:
    """It goes on after the last bane, or a refusal would say that there is no secret to find."""
    cell, now = cells.must_belong(sheet).cell, recording.now()
    made = rolls.roll_freely(sheet, request, Audience.everyone_in(sheet.room), alone=False)
    sheets.update(sheet, RESEARCH.use(sheet.character, now))
    lore = lore_of(cell, entity)
    lore.change(total=lore.total + made.successes)
    if set(entity.banes) - set(lore.banes):
        _work_toward_a_bane(sheet, entity, lore, made.successes)
    else:
        messages.tell(
            sheet,
            f"[Research] {cell.name} has no more banes of {entity.sheet.name} to find. Whether "
            "there is anything else to learn, only more research can tell.",
        )
    if made.successes:
        researched(sheet, entity.sheet, lore.total)


def _work_toward_a_bane(sheet: Sheet, entity: Entity, lore: Lore, successes: int) -> None:
    cell = lore.cell
    lore.change(successes=lore.successes + successes)
    if lore.successes >= research_needed(entity.sheet.character):
        reveal(cell, entity, unknown_banes(cell, entity)[0])
        return
    # The total that is needed would give its Rank away.
    messages.tell(
        sheet,
        f"[Research] {cell.name} has {counted(lore.successes, 'success')} toward a bane of "
        f"{entity.sheet.name}, and needs more. Each hunter can roll once in an IC hour.",
    )
