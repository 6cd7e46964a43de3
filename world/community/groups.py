"""Cells and factions alike: who is in which, and what each reader calls them.

Nothing is subscribed to a group's board or channel. Membership is asked each time, so both follow
an undo, a retirement and a change of character.
"""

from maple_shade.rules.names import told_apart
from maple_shade.world import tactics
from maple_shade.world.community import factions
from maple_shade.world.kernel import roles
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Cell, Sheet
from maple_shade.world.models.groups import Group


def joined_by(sheet: Sheet) -> list[Group]:
    cell = tactics.cell_of(sheet)
    return [*([cell] if cell else []), *factions.joined_by(sheet)]


def overseen_by(sheet: Sheet) -> list[Group]:
    """For a storyteller, all the rest."""
    if not roles.holds(sheet.puppet, Role.STORYTELLER):
        return []
    own = joined_by(sheet)
    every: list[Group] = [*Cell.objects.order_by("id"), *factions.standing()]
    return [group for group in every if group not in own]


def own_groups(sheet: Sheet) -> dict[str, Group]:
    return told_apart((group.name, group) for group in joined_by(sheet))


def other_groups(sheet: Sheet) -> dict[str, Group]:
    named = ((group.name, group) for group in overseen_by(sheet))
    return told_apart(named, taken=own_groups(sheet))


def members(group: Group) -> list[Sheet]:
    return tactics.members(group) if isinstance(group, Cell) else factions.members(group)


def kind_of(group: Group) -> str:
    if isinstance(group, Cell):
        return "cell"
    return "secret faction" if group.secret else "faction"
