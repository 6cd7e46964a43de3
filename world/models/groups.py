"""Factions, and the channel that each faction and cell has."""

from django.db import models

from maple_shade.world.models.cells import Cell
from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.sheets import Sheet


class Faction(Journaled):
    storytellers_read = True

    name = models.CharField(max_length=40)
    folded = models.TextField()
    description = models.TextField(default="")
    secret = models.BooleanField(default=False)
    disbanded = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("folded",), condition=models.Q(disbanded=False), name="maple_faction_name"
            ),
        )

    def __str__(self) -> str:
        return self.name


class Allegiance(Journaled):
    """One stay in a faction."""

    storytellers_read = True

    faction = models.ForeignKey(Faction, models.PROTECT, related_name="allegiances")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    joined_at = models.BigIntegerField()
    left_at = models.BigIntegerField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("faction", "sheet"),
                condition=models.Q(left_at=None),
                name="maple_one_allegiance",
            ),
        )


type Group = Cell | Faction


class OfAGroup(models.Model):
    """Talk that belongs to a cell or a faction. It goes only if the founding is undone."""

    cell = models.ForeignKey(Cell, models.CASCADE, null=True, related_name="+")
    faction = models.ForeignKey(Faction, models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def group(self) -> Group | None:
        return self.cell or self.faction


def owned_by(group: Group) -> dict[str, Group]:
    """The field that ties an OfAGroup to it."""
    return {group.table(): group}


class ChatLine(OfAGroup):
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    text = models.TextField(help_text="With the name of whoever said it.")
    made = models.BigIntegerField(help_text="In real time.")


class ChatMute(OfAGroup):
    """A member who has stopped listening."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
