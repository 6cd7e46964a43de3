"""The panel's account of what a hunter's cell is studying, and of their hour's wait."""

from maple_shade.rules import health
from maple_shade.rules.limits import RESEARCH
from maple_shade.wording.block_data import Data
from maple_shade.world import recording, tactics
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.audiences import occupants
from maple_shade.world.models import Entity, Lore
from maple_shade.world.panel import buttons
from maple_shade.world.panel.buttons import Button


def part(actor: Actor) -> Data:
    if not (cell := tactics.cell_of(actor.sheet)):
        return {"subjects": [], "next_at": None, "actions": []}
    who, now = actor.sheet.character, recording.now()
    studied = {lore.subject_id: lore for lore in cell.lore.order_by("id")}
    here = Entity.objects.filter(sheet__body_id__in=[one.id for one in occupants(actor.room)])
    known = here.exclude(pk__in=Entity.unseen()) | Entity.objects.filter(sheet_id__in=studied)
    subjects = [
        (entity, studied.get(entity.sheet_id) or Lore())
        for entity in known.filter(sheet__retired=False).select_related("sheet").order_by("id")
    ]
    waits = not RESEARCH.left(who, now)
    # The room sees the roll, which would tell it whose cell a sniper is in.
    able = not (waits or actor.sheet.mask or who.fighting or health.is_down(who))
    state = who.uses.get(RESEARCH.name, ())
    offered = [
        Button(f"Research {entity.sheet.name}", f"+research {entity.sheet.name}", state)
        for entity, _ in subjects
        if able
    ]
    return {
        "subjects": [
            {"name": entity.sheet.name, "banes": lore.banes, "successes": lore.successes}
            for entity, lore in subjects
        ],
        "next_at": RESEARCH.free_at(who, now) if waits else None,
        "actions": buttons.drawn(actor, offered),
    }
