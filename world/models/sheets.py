"""A character's sheet, and what is kept for them."""

from dataclasses import fields
from typing import Any, get_type_hints

import msgspec
from django.conf import settings
from django.db import models
from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultObject

from maple_shade.rules.character import Character, Fate, Wounds
from maple_shade.rules.refusal import Refusal
from maple_shade.world import house_rules
from maple_shade.world.models.journaled import Journaled

_FROM_ELSEWHERE = {one.name for one in fields(Character) if not one.compare}
_KEPT = {
    name: hint
    for name, hint in get_type_hints(Character).items()
    if name not in ("book", "id", "name") and name not in _FROM_ELSEWHERE
}
_Kept = msgspec.defstruct("_Kept", list(_KEPT.items()))


def as_json(value: object) -> Any:
    """Just as the database will return it, so that equal values compare equal."""
    return msgspec.json.decode(msgspec.json.encode(value))


def unhurt() -> Any:
    return as_json(Wounds())


def thing(object_id: int | None) -> DefaultObject | None:
    if object_id is None:
        return None
    cached: DefaultObject | None = ObjectDB.get_cached_instance(object_id)
    return cached or ObjectDB.objects.filter(id=object_id).first()


def existing(found: DefaultObject | None) -> DefaultObject:
    """A body or room that an action cannot do without."""
    if found is None:
        raise Refusal("That needs someone who has left the game, or a room that is gone.")
    return found


class Timetable:
    """What a sheet's columns say of time. The payroll reads them without loading a Sheet."""

    approved: Any
    fate: Any
    payday_at: Any
    heals_at: Any
    willpower_at: Any
    stunned_until: Any
    conditions: Any
    powers: Any
    lasting: Any

    @property
    def is_dead(self) -> bool:
        return bool(self.fate == Fate.DEAD)

    @property
    def next_paycheck_at(self) -> int | None:
        """While they draw no pay, paydays still go by, so that none is owed afterwards."""
        # A reopened sheet is its player's to edit, so its Resources cannot be trusted.
        return self.payday_at if self.approved and not self.is_dead else None

    @property
    def upkeep_at(self) -> int | None:
        """When anything but a payday next falls due."""
        moments = [self.heals_at, self.willpower_at, self.stunned_until]
        moments += [timed["until"] for timed in (*self.conditions, *self.powers, *self.lasting)]
        return min(filter(None, moments), default=None)


class Sheet(Timetable, Journaled):
    """It outlives its body, so that rolls and the journal keep their names."""

    storytellers_read = True
    unjournaled = ("body_id", "account_id", "name", "folded", "seen_at")
    real_times = ("seen_at",)

    body = models.OneToOneField(ObjectDB, models.SET_NULL, null=True, related_name="+")
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True, help_text="An NPC has none."
    )
    name = models.CharField(max_length=255)
    folded = models.CharField(max_length=255, db_index=True)
    seen_at = models.FloatField(null=True, help_text="When the player logged out, in real time.")
    npc = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    home_id = models.BigIntegerField(null=True, help_text="Where an NPC's body is put.")
    mask = models.CharField(max_length=40, default="", help_text="A hidden sniper's placeholder.")
    scene = models.ForeignKey(
        "Scene", models.PROTECT, "+", null=True, help_text="The one that a player made an NPC for."
    )
    submitted = models.BooleanField(default=False)
    approved = models.BooleanField(default=False)
    balance = models.BigIntegerField(default=0, help_text="In cents.")
    payday_at = models.BigIntegerField(null=True, help_text="Set from the first approval on.")

    # One field for each of rules.character.Character's.
    creature = models.CharField(max_length=40, default="human")
    form = models.CharField(max_length=40, default="")
    breed = models.CharField(max_length=40, default="")
    virtue = models.CharField(max_length=40, default="")
    vice = models.CharField(max_length=40, default="")
    choices = models.JSONField(default=dict)
    written_in = models.JSONField(default=list)
    ratings = models.JSONField(default=dict)
    specialties = models.JSONField(default=dict)
    spent = models.JSONField(default=dict)
    spent_this_turn = models.JSONField(default=dict)
    wounds = models.JSONField(default=unhurt)
    fate = models.CharField(max_length=40, default="alive")
    stabilized = models.BooleanField(default=False)
    staked = models.BooleanField(default=False)
    conditions = models.JSONField(default=list)
    beats = models.IntegerField(default=0)
    experience = models.IntegerField(default=0)
    powers = models.JSONField(default=list)
    lasting = models.JSONField(default=list)
    gear = models.JSONField(default=list)
    uses = models.JSONField(default=dict)
    heals_at = models.BigIntegerField(null=True)
    willpower_at = models.BigIntegerField(null=True)
    fighting = models.BooleanField(default=False)
    stunned_until = models.BigIntegerField(null=True)
    brief_stun = models.BooleanField(default=False)
    support = models.IntegerField(default=0)
    support_defends = models.BooleanField(default=False)
    guard = models.IntegerField(default=0)
    resists_with = models.IntegerField(default=0)

    _character: Character | None = None

    class Meta:
        constraints = (
            models.CheckConstraint(condition=models.Q(balance__gte=0), name="maple_no_debt"),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def character(self) -> Character:
        if self._character is None:
            kept = msgspec.structs.asdict(msgspec.convert(self, _Kept, from_attributes=True))
            self._character = Character(house_rules.book(), self.pk, self.name, **kept)
        return self._character

    def store(self, character: Character) -> None:
        """Use sheets.update, which also keeps the timers."""
        old = self.character
        changed = (name for name in _KEPT if getattr(character, name) != getattr(old, name))
        self.change(**{name: as_json(getattr(character, name)) for name in changed})

    def forget_character(self) -> None:
        self._character = None

    def save(self, *args: Any, **options: Any) -> None:
        self.forget_character()
        super().save(*args, **options)

    @property
    def shown_name(self) -> str:
        return self.mask or self.name

    @property
    def standing(self) -> str:
        if self.npc:
            return "NPC"
        return "retired" if self.retired else "approved" if self.approved else "not yet approved"

    @property
    def listed_name(self) -> str:
        """For a list that outlasts them."""
        return f"{self.name} (retired)" if self.retired else self.name

    @property
    def puppet(self) -> DefaultObject | None:
        return thing(self.body_id)

    @property
    def room(self) -> DefaultObject | None:
        """None while the player is logged out, unless they linger."""
        return self.puppet.location if self.puppet else None

    def due_at(self) -> int | None:
        return (
            None
            if self.retired
            else min(filter(None, (self.payday_at, self.upkeep_at)), default=None)
        )

    def about_sheet(self) -> int | None:
        return self.id

    def take_back(self) -> None:
        self.change(retired=True)


class LedgerLine(Journaled):
    """The lines that are not void sum to the sheet's balance."""

    storytellers_read = True

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="ledger")
    moment = models.BigIntegerField()
    cents = models.BigIntegerField()
    reason = models.TextField()
    void = models.BooleanField(default=False)

    def take_back(self) -> None:
        self.change(void=True)


class ExperienceLine(Journaled):
    """The lines that are not void sum to the sheet's experience and Beats, counted in Beats."""

    storytellers_read = True

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="experience_lines")
    moment = models.BigIntegerField()
    beats = models.IntegerField()
    reason = models.TextField()
    void = models.BooleanField(default=False)

    def take_back(self) -> None:
        self.change(void=True)


class Notice(models.Model):
    """News that waits for a player's next login; with no sheet, for any storyteller's."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, related_name="+")
    moment = models.BigIntegerField()
    text = models.TextField()


class Move(Journaled):
    """A body that the rules send elsewhere. Stored first, so that a crash or an undo is no loss."""

    storytellers_read = True
    unjournaled = ("done",)

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    from_id = models.BigIntegerField(null=True)
    to_id = models.BigIntegerField(null=True)
    done = models.BooleanField(default=False, db_index=True)

    def take_back(self) -> None:
        still_there = self.sheet.room is thing(self.to_id)
        self.change(from_id=self.to_id, to_id=self.from_id, done=not still_there)
