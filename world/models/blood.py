"""What is kept of a vampire's nights, and of a struggle against frenzy."""

import msgspec
from django.db import models

from maple_shade.rules.blood.frenzy import Provocation
from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.sheets import Sheet


class Hunger(Journaled):
    """The passing of nights cannot be undone, and so stands in the way of no undo."""

    storytellers_read = True
    unjournaled = ("paid_until", "look_at")

    sheet = models.OneToOneField(Sheet, models.PROTECT, related_name="+")
    paid_until = models.BigIntegerField(default=0, help_text="When the night last paid for ends.")
    look_at = models.BigIntegerField(null=True, help_text="Unset while the player is away.")

    def due_at(self) -> int | None:
        return self.look_at


class Temper(Journaled):
    """It has no deadline, so that nobody is rid of a provocation by waiting or by leaving."""

    storytellers_read = True

    sheet = models.OneToOneField(Sheet, models.PROTECT, related_name="+")
    provocation = models.JSONField(null=True, help_text="A rules.blood.frenzy.Provocation.")
    rolled_in = models.CharField(
        max_length=40, default="", help_text="The fight and the round of the last roll."
    )

    @property
    def pending(self) -> Provocation | None:
        return msgspec.convert(self.provocation, Provocation) if self.provocation else None
