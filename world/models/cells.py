"""Hunter cells: their members, hunts and what they know."""

from django.db import models

from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.links import Ids
from maple_shade.world.models.sheets import Sheet


class Cell(Journaled):
    storytellers_read = True

    name = models.CharField(max_length=40)
    # Not unique, or a refusal of a name would tell that a cell has it.
    folded = models.CharField(max_length=255, db_index=True)
    leader = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    invited = Ids(Sheet, "CellInvitation")
    tactics = models.JSONField(default=dict, help_text="Each known Tactic's penalty for being new.")
    supported = models.BooleanField(default=False, help_text="For the present or coming hunt.")
    supported_at = models.BigIntegerField(null=True)
    support_lapses_at = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return self.name

    def due_at(self) -> int | None:
        return self.support_lapses_at


class Membership(Journaled):
    """One stay in a cell. It is kept afterwards, since a loss weighs on those who remain."""

    storytellers_read = True

    cell = models.ForeignKey(Cell, models.PROTECT, related_name="memberships")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="memberships")
    joined_at = models.BigIntegerField()
    left_at = models.BigIntegerField(null=True)
    died_at = models.BigIntegerField(null=True)
    betrayed_at = models.BigIntegerField(null=True)
    pledges = models.JSONField(default=dict, help_text="Experience put toward each Tactic.")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("sheet",), condition=models.Q(left_at=None), name="maple_one_cell"
            ),
        )


class Hunt(Journaled):
    storytellers_read = True

    cell = models.ForeignKey(Cell, models.PROTECT, related_name="hunts")
    title = models.TextField()
    started_at = models.BigIntegerField()
    ended_at = models.BigIntegerField(null=True)
    result = models.CharField(max_length=20, default="")


class Lore(Journaled):
    """What a cell has learnt of an entity."""

    storytellers_read = True

    cell = models.ForeignKey(Cell, models.PROTECT, related_name="lore")
    subject = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=40, default="")
    banes = models.JSONField(default=list)
    successes = models.IntegerField(default=0, help_text="Toward the next bane.")
    total = models.IntegerField(default=0, help_text="Every success so far.")

    class Meta:
        constraints = (models.UniqueConstraint("cell", "subject", name="maple_one_lore"),)
