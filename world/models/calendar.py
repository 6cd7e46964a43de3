"""The calendar of real-world events. It is out of character, so no +undo reaches it."""

from secrets import token_urlsafe
from uuid import uuid4

from django.db import models

from maple_shade.world.models.community import real_now
from maple_shade.world.models.sheets import Sheet


class CalendarEvent(models.Model):
    real_times = ("starts", "ends")

    uid = models.UUIDField(default=uuid4, help_text="What a calendar program knows it by.")
    host = models.ForeignKey(Sheet, models.PROTECT, related_name="+")
    title = models.TextField()
    text = models.TextField(default="")
    starts = models.BigIntegerField()
    ends = models.BigIntegerField(db_index=True)
    seats = models.IntegerField(null=True, help_text="Apart from the host's.")
    cancelled = models.BooleanField(default=False)
    why_cancelled = models.TextField(default="")
    revision = models.IntegerField(default=0)
    changed = models.BigIntegerField(default=real_now)

    @property
    def is_over(self) -> bool:
        return self.ends <= real_now()


class SignUp(models.Model):
    """A character's place at an event. The host has one too. The earliest get the seats."""

    class News(models.TextChoices):
        MOVED = "moved"
        SEATED = "seated"
        CANCELLED = "cancelled"

    real_times = ("remind_at",)

    event = models.ForeignKey(CalendarEvent, models.CASCADE, related_name="sign_ups")
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    waiting = models.BooleanField(default=False)
    remind_at = models.BigIntegerField(null=True, db_index=True, help_text="The next reminder.")
    news = models.CharField(max_length=10, choices=News, default="", help_text="It goes with that.")

    class Meta:
        constraints = (models.UniqueConstraint("event", "sheet", name="maple_one_sign_up"),)


def new_feed_key() -> str:
    return token_urlsafe(24)


class FeedKey(models.Model):
    """The secret in the address of one character's feed. An account's would link its characters."""

    nobody_reads = True

    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32, unique=True, default=new_feed_key)
