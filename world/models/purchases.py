"""Purchases with experience that wait for a storyteller."""

from django.db import models

from maple_shade.world.models.journaled import Journaled
from maple_shade.world.models.sheets import Sheet


class Purchase(Journaled):
    """Its price has left the sheet already, so that nothing else can spend it."""

    storytellers_read = True

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="purchases")
    moment = models.BigIntegerField()
    trait = models.TextField(default="", help_text="Empty for a power that is written in.")
    written_in = models.JSONField(null=True)
    label = models.TextField(help_text="The step that was asked for, such as Occult 3.")
    price = models.IntegerField()
    note = models.TextField(default="")
