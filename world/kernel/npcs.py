"""Making NPCs, and the bounds on those that players make."""

from itertools import count, islice

import msgspec
from anyascii import anyascii
from evennia.objects.objects import DefaultObject

from maple_shade.rules import chargen, gear, templates
from maple_shade.rules.character import Character
from maple_shade.rules.creature_tables import Template
from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.names import unfit_name
from maple_shade.world import house_rules, recording
from maple_shade.world.kernel import bodies, sheets, unique_gear
from maple_shade.world.models import Scene, Sheet

MOST_AT_ONCE = 30


def name_taken(name: str) -> list[str]:
    # Nor one that a client without UTF-8 would show as another's.
    forms = {fold(name), fold(anyascii(name))}
    taken = Sheet.objects.filter(folded__in=forms, retired=False).exists()
    return [f"The name {name} is taken."] if taken else []


def numbered_names(name: str, how_many: int) -> list[str]:
    """Thug 1, Thug 2 and so on, without those that are taken."""
    alike = Sheet.objects.filter(folded__startswith=fold(name), retired=False)
    taken = set(alike.values_list("folded", flat=True))
    numbered = (f"{name} {number}" for number in count(1))
    return list(islice((one for one in numbered if fold(one) not in taken), how_many))


def create(
    name: str,
    room: DefaultObject,
    template: Template | None = None,
    scene: Scene | None = None,
    embody: bool = True,
) -> Sheet:
    """One that a player makes for a scene goes when that scene stops.

    Without `embody`, the caller runs bodies.embodying() after the commit.
    """
    if scene and Sheet.objects.filter(scene_id=scene.pk, retired=False).count() >= MOST_AT_ONCE:
        raise Refusal(f"A scene's runner can have at most {MOST_AT_ONCE} NPCs at once.")
    refuse_if_any(unfit_name(name) or name_taken(name))
    sheet = Sheet(name=name, folded=fold(name), npc=True, home_id=room.id)
    sheet.change(scene_id=scene.pk if scene else None)
    if template:
        if scene:
            common = gear.for_sale(house_rules.book())
            kit = tuple(item for item in template.gear if item in common)
            template = msgspec.structs.replace(template, gear=kit)
        unique_gear.refuse_second(template.gear)
        sheets.update(sheet, templates.made_from(sheet.character, template))
    if embody:
        recording.after_commit(bodies.reconcile)
    return sheet


def runner_of(sheet_id: int | None) -> int | None:
    """The id of the player who made them for a scene, if one did."""
    scene = None if sheet_id is None else sheets.by_id(sheet_id).scene
    return scene.runner_id if scene else None


def refuse_beyond_a_runner(npc: Sheet, changed: Character) -> None:
    """What a player may make of their NPC. A template needs no check until it is changed."""
    if npc.fighting:
        raise Refusal(f"{npc.name} is in a fight, so only a storyteller can change its sheet.")
    if breaches := chargen.spending_of(changed).breaches:
        raise Refusal(
            "A player's NPC is a template as it stands, or keeps within a new character's budget.",
            *breaches,
        )


def must_be_npc(sheet: Sheet) -> Sheet:
    if not sheet.npc:
        raise Refusal(f"{sheet.name} is a player's character, not an NPC.")
    return sheet
