"""Leave to act on someone outside a fight."""

from django.db import models

from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.sheets import Sheet


class Consent(Journaled):
    storytellers_read = True

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    other = models.ForeignKey(Sheet, models.PROTECT, related_name="+", help_text="Who may act.")
    until = models.BigIntegerField(null=True, help_text="With none, until the scene ends.")

    def due_at(self) -> int | None:
        return self.until
