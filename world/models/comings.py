"""Those who are waiting to fight, and those who have just stopped."""

from django.db import models

from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.sheets import Sheet


class Challenge(Journaled):
    """Someone has started a fight that has no opponent yet, and so is no fight."""

    storytellers_read = True

    sheet = models.OneToOneField(Sheet, models.PROTECT, related_name="+")
    room_id = models.BigIntegerField(db_index=True)
    side = models.CharField(max_length=300, default="")
    until = models.BigIntegerField()

    def due_at(self) -> int | None:
        return self.until


class FightDeparture(Journaled):
    """Kept apart from the fight, so that neither leaving it nor ending it sheds anything."""

    storytellers_read = True

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    record = models.JSONField(help_text="A rules.combat.departure.Departure.")
    until = models.BigIntegerField()

    def due_at(self) -> int | None:
        return self.until
