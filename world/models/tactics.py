"""Entities, attempts at Tactics, and wards."""

from django.db import models
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tactics.warding import EntityType
from maple_shade.world.models.cells import Cell
from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.links import Ids, NumbersById, Records
from maple_shade.world.models.sheets import Sheet, thing


class Entity(Journaled):
    """What an NPC has for being a ghost, spirit or the like. Its traits are on its sheet."""

    storytellers_read = True

    sheet = models.OneToOneField(Sheet, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=40)
    banes = models.JSONField(default=list)
    manifestations = models.JSONField(default=list)
    host = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    hosted_by = models.JSONField(default=list, help_text="The manifestations that hold the host.")
    banished_until = models.BigIntegerField(null=True)
    banished_by = models.ForeignKey(Cell, models.PROTECT, null=True, related_name="+")
    haunt_id = models.BigIntegerField(null=True, help_text="The room it was last driven from.")
    living_banes = NumbersById(Sheet, "LivingBane")  # Until when.
    enraged_by = models.CharField(max_length=40, default="")

    class Meta:
        verbose_name_plural = "entities"

    @classmethod
    def unseen(cls) -> "models.QuerySet[Entity]":
        """Those inside a host, or banished and not made to manifest by a storyteller."""
        banished = models.Q(banished_until__isnull=False, manifestations=[])
        return cls.objects.filter(models.Q(host__isnull=False) | banished)

    @property
    def room(self) -> DefaultObject | None:
        return (self.host or self.sheet).room

    def can_be_faced_in(self, room: DefaultObject) -> bool:
        return self.room is room or (self.haunt_id == room.id and not self.host_id)

    def due_at(self) -> int | None:
        return min(filter(None, [self.banished_until, *self.living_banes.values()]), default=None)

    def take_back(self) -> None:
        if attempt := Attempt.objects.filter(foe_id=self.sheet_id).first():
            raise Refusal(
                f"{attempt.cell.name} has {attempt.tactic} open against {self.sheet.name}. "
                f"Cancel that first, or type: +entity/delete {self.sheet.name}"
            )
        super().take_back()


class Attempt(Journaled):
    """A Tactic being gathered for, or a ward being laid."""

    storytellers_read = True

    room_id = models.BigIntegerField(unique=True)
    cell = models.ForeignKey(Cell, models.PROTECT, related_name="+")
    tactic = models.CharField(max_length=40)
    parts = Records(Sheet, "AttemptPart")  # Each actor's choices; the primary first.
    foe = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=40, default="", help_text="Of a general warding.")
    rank = models.IntegerField(null=True)
    bane = models.CharField(max_length=40, default="", help_text="If the primary chose one.")
    area = models.CharField(max_length=40, default="")
    completes_at = models.BigIntegerField(null=True)

    @property
    def room(self) -> DefaultObject | None:
        return thing(self.room_id)

    @property
    def actor_ids(self) -> list[int]:
        return [part["id"] for part in self.parts]

    def due_at(self) -> int | None:
        return self.completes_at


class Area(Journaled):
    """Rooms that are warded as one."""

    storytellers_read = True

    name = models.CharField(max_length=40)
    room_ids = Ids(ObjectDB, "AreaRoom")


class Ward(Journaled):
    storytellers_read = True

    cell = models.ForeignKey(Cell, models.PROTECT, related_name="wards")
    place = models.TextField()
    room_ids = Ids(ObjectDB, "WardRoom")
    circle = models.BooleanField(default=False)
    standing = Ids(Sheet, "WardOccupant")  # Those in the circle.
    against = models.TextField(help_text="As the cell named it.")
    kind = models.CharField(max_length=40)
    bane = models.CharField(max_length=40)
    bane_known = models.BooleanField(default=True, help_text="Not so if a living bane served.")
    highest_rank = models.IntegerField(null=True)
    until = models.BigIntegerField()

    @property
    def bars(self) -> EntityType:
        return EntityType(self.kind, self.bane, self.highest_rank)

    def due_at(self) -> int | None:
        return self.until
