"""Players who have gone, but not yet for long enough to count as having left."""

from django.db import models

from maple_shade.world.models.sheets import Sheet


class Absence(models.Model):
    """It lasts from a logout until the return, or the end of the grace. Moments are real time."""

    real_times = ("ends_at", "notice_at")

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="+")
    ends_at = models.FloatField()
    notice_at = models.FloatField(null=True, help_text="When it stops being a blink. Then empty.")
    lingers = models.BooleanField(help_text="The body is still in its room.")
    while_down = models.BooleanField(help_text="It began, nobody knows when, with the game down.")
