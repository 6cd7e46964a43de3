"""The IC clock and what waits on it. Moments are IC seconds since 1970."""

from django.db import models


class Clock(models.Model):
    """One row. It read `anchor` at the real moment `anchored_at`."""

    storytellers_read = True
    real_times = ("anchored_at",)

    anchor = models.FloatField()
    anchored_at = models.FloatField()
    ratio = models.FloatField()
    paused = models.BooleanField()
    ratio_setting = models.FloatField(help_text="time_ratio as the house rules last gave it.")
    reached = models.BigIntegerField(
        help_text="The clock never reads less, whatever the machine's."
    )


class Deadline(models.Model):
    """The next moment at which a row needs attention. Saving the row keeps it true."""

    storytellers_read = True

    table = models.CharField(max_length=40)
    row_id = models.BigIntegerField()
    due = models.BigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint("table", "row_id", name="maple_one_deadline"),)
        indexes = (models.Index(fields=("due", "id"), name="maple_deadline_order"),)
