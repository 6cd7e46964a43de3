"""Fights, ambushes, and the ground that they are fought on."""

import time

import msgspec
from django.db import models
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultObject

from maple_shade.rules.character import Lasting
from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.links import Ids, NumbersById
from maple_shade.world.models.sheets import Sheet, thing
from maple_shade.world.models.statements import Prepared


class Fight(Journaled):
    storytellers_read = True
    unjournaled = ("round_began",)
    real_times = ("round_began",)

    state = models.JSONField(help_text="A rules.combat.Fight.")
    fighter_ids = Ids(Sheet, "FightMember")
    departed_ids = Ids(Sheet, "FightDeparted")
    room_ids = Ids(ObjectDB, "FightRoom")  # Where it began, then a sniper's room.
    free_turns = NumbersById(Sheet, "FightFreeTurn")  # Owed before initiative.
    sniping = models.JSONField(null=True, help_text="A rules.ambush.stages.Sniping.")
    for_ending = Ids(Sheet, "FightEndVote")  # Who has agreed this round to stop.
    round_at = models.BigIntegerField(default=0, help_text="When this round began, in IC time.")
    # A fight that +undo brings back starts this afresh, or anyone could be skipped at once.
    round_began = models.FloatField(default=time.time, help_text="The same in real time.")

    @classmethod
    def across(cls, *rooms: DefaultObject) -> "Fight":
        """A new one, not yet saved."""
        fight = cls()
        fight.room_ids = list(dict.fromkeys(room.id for room in rooms))
        return fight

    @property
    def rooms(self) -> list[DefaultObject]:
        return [room for room in map(thing, self.room_ids) if room]


class Placeholder(Journaled):
    """What stands in a room for a hidden sniper."""

    storytellers_read = True
    unjournaled = ("expires_at",)

    sheet = models.OneToOneField(Sheet, models.PROTECT, related_name="+")
    room_id = models.BigIntegerField(db_index=True)
    expires_at = models.BigIntegerField(null=True, help_text="Unless its owner is online by then.")

    @property
    def name(self) -> str:
        return f"Sniper_{self.sheet_id}"

    @property
    def room(self) -> DefaultObject | None:
        return thing(self.room_id)

    def due_at(self) -> int | None:
        return self.expires_at


class Ambush(Journaled):
    """Kept for the scene, so that cancelling buys no new rolls."""

    storytellers_read = True

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    target = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    room_id = models.BigIntegerField(help_text="The target's.")
    stalk = models.JSONField(help_text="A rules.ambush.stages.Stalk.")
    until = models.BigIntegerField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint("sheet", "target", name="maple_one_ambush"),)

    def due_at(self) -> int | None:
        return self.until


class Sense(Journaled):
    """Where someone's Danger Sense stands, for the scene."""

    storytellers_read = True

    sheet = models.OneToOneField(Sheet, models.PROTECT, related_name="+")
    room_id = models.BigIntegerField()
    sensed = models.JSONField(null=True, help_text="The latest rules.ambush.danger_sense.Sensed.")
    free_turns = models.IntegerField(default=0, help_text="Unspent, against a narrated threat.")
    readied = models.JSONField(null=True, help_text="A rules.ambush.stages.Readiness.")
    vigilant = models.BooleanField(default=False)
    allowed = models.JSONField(default=list, help_text="The traits that a storyteller lets help.")
    adjustment = models.IntegerField(default=0)
    until = models.BigIntegerField(null=True)

    def due_at(self) -> int | None:
        return self.until


class Place(Journaled):
    """What staff have said of a room. One with no row is IC, clear and of no terrain."""

    storytellers_read = True

    room_id = models.BigIntegerField(unique=True)
    ooc = models.BooleanField(default=False)
    visibility = models.CharField(max_length=40, default="clear")
    obscurity = models.IntegerField(default=0, help_text="The difficulty that its visibility adds.")
    terrain = models.CharField(max_length=40, default="")
    hunting = models.IntegerField(null=True, help_text="The difficulty of +feed, if not the usual.")
    effects = models.JSONField(default=list, help_text="Each is a rules.character.Lasting.")

    @classmethod
    def of(cls, room: DefaultObject) -> "Place":
        return _place_of.first(room.id) or cls(room_id=room.id)

    @property
    def lasting(self) -> tuple[Lasting, ...]:
        return msgspec.convert(self.effects, tuple[Lasting, ...]) if self.effects else ()

    def due_at(self) -> int | None:
        return min(filter(None, (one["until"] for one in self.effects)), default=None)


_place_of = Prepared(lambda room_id: Place.objects.filter(room_id=room_id))


class Sightline(Journaled):
    storytellers_read = True

    from_id = models.BigIntegerField()
    to_id = models.BigIntegerField()
    yards = models.IntegerField()
    direction = models.CharField(max_length=40, help_text="The way that the shot goes.")

    class Meta:
        constraints = (models.UniqueConstraint("from_id", "to_id", name="maple_one_sightline"),)
