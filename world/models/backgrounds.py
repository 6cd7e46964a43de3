"""The story that a player writes of their character."""

from django.db import models

from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.sheets import Sheet


class WrittenBackground(Journaled):
    """Apart from the sheet's own row, which every roll reads."""

    storytellers_read = True

    sheet = models.OneToOneField(Sheet, models.PROTECT, related_name="+")
    text = models.TextField()
