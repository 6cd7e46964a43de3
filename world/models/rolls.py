"""Every roll ever made."""

from functools import cache

from django.db import models
from evennia.objects.objects import DefaultObject

from maple_shade.rules.plans import Roll
from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.sheets import Sheet, thing
from maple_shade.world.models.statements import Prepared


class StoredRoll(Journaled):
    storytellers_read = True
    unjournaled = ("data", "witnesses")

    number = models.BigIntegerField()
    secret = models.BooleanField(default=False, help_text="Secret rolls are numbered apart.")
    private = models.BooleanField(default=False)
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    roller = models.TextField(help_text="The name that it was shown under.")
    masked = models.BooleanField(default=False, help_text="That name hides the roller's own.")
    aimed_at = models.TextField(default="")
    room_id = models.BigIntegerField(null=True, db_index=True)
    # Not links: it is only a record, and every +roll writes one.
    witnesses = models.TextField(help_text="The object ids of those who saw it, as ,3,5,")
    veiled = models.BooleanField(default=False, help_text="Only storytellers see its dice.")
    free_standing = models.BooleanField(default=False, help_text="Nothing else hangs on it.")
    moment = models.BigIntegerField()
    data = models.JSONField(help_text="A rules.plans.Roll.")
    void = models.BooleanField(default=False)

    as_thrown: Roll | None = None
    """In the action that made it, what `data` would be decoded to."""

    class Meta:
        constraints = (models.UniqueConstraint("secret", "number", name="maple_roll_number"),)
        indexes = (
            models.Index(fields=("id",), condition=models.Q(secret=True), name="maple_roll_secret"),
            models.Index(fields=("id",), condition=models.Q(void=True), name="maple_roll_void"),
            models.Index(
                fields=("id",),
                condition=models.Q(private=True, secret=False),
                name="maple_roll_private",
            ),
        )

    @staticmethod
    def next_number(secret: bool) -> int:
        return (_last_number(secret).first() or 0) + 1

    @property
    def label(self) -> str:
        return f"#S{self.number}" if self.secret else f"#{self.number}"

    @property
    def witnessing(self) -> list[DefaultObject]:
        found = (thing(int(body_id)) for body_id in self.witnesses.split(",") if body_id)
        return [body for body in found if body]

    def take_back(self) -> None:
        self.change(void=True)


@cache
def _last_number(secret: bool) -> Prepared[int]:
    # Django writes secret=False as NOT secret, for which SQLite would not use the index.
    alike = StoredRoll.objects.filter(secret__in=[secret]).order_by("-number")
    return Prepared(lambda: alike.values_list("number", flat=True)[:1])


class DiceLoad(models.Model):
    """In a rehearsal, the faces that someone's next dice will show."""

    storytellers_read = True

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="+")
    faces = models.JSONField(default=list)
    fair_thrown = models.IntegerField(default=0)
