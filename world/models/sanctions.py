"""What the staff have done about an account's conduct. No +undo reaches it."""

from django.db import models

from maple_shade.world.models.community import real_now


class Sanction(models.Model):
    """Rows are only ever added. An account's latest mute or lift says whether it is muted."""

    class Measure(models.TextChoices):
        WARNING = "warning"
        MUTE = "mute"
        LIFT = "lift"
        BOOT = "boot"

    real_times = ("ends",)

    account_id = models.BigIntegerField(db_index=True, help_text="The record outlasts the account.")
    name = models.TextField(help_text="The character or account that was named.")
    measure = models.CharField(max_length=10, choices=Measure)
    by = models.TextField()
    reason = models.TextField()
    made = models.BigIntegerField(default=real_now)
    ends = models.BigIntegerField(default=0, help_text="When a mute does, in real time.")
    told = models.BooleanField(default=False, help_text="Until so, it waits for their next login.")
