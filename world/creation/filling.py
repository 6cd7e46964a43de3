"""Setting what is on a sheet, from a command or from the site."""

from maple_shade.rules import eligibility, traits
from maple_shade.rules.refusal import refuse_if_any
from maple_shade.rules.traits import SheetValues
from maple_shade.world import rolls
from maple_shade.world.creation.review import mark_read
from maple_shade.world.kernel import npcs, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet


def must_be_editable(actor: Actor, sheet: Sheet) -> None:
    if sheet != actor.sheet and not actor.runs(sheet):
        actor.must_be(Role.STORYTELLER, "change someone else's sheet")
    if sheet.approved:
        actor.must_be(Role.STORYTELLER, "change a sheet once it is approved")


def set_values(actor: Actor, sheet: Sheet, values: SheetValues) -> list[str]:
    """Returns what a player would have been refused for, since a storyteller is only warned."""
    must_be_editable(actor, sheet)
    if set(values).intersection(traits.EARNED):
        actor.must_be(Role.STORYTELLER, "set Beats or experience")
    before = sheet.character
    after = traits.fill_in(before, values, settled=sheet.approved)
    # An entity is none of the creatures, so no trait is kept from it.
    barred = [] if rolls.roller(sheet).entity_kind else eligibility.newly_barred(before, after)
    if not actor.is_storyteller:
        refuse_if_any(barred)
        if sheet.scene_id:
            npcs.refuse_beyond_a_runner(sheet, after)
    sheets.update(sheet, after)
    mark_read(actor, sheet)
    return barred
